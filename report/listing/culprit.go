package listing

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Culprit writes where a test began to fail, and how sure that is.
func (c Console) Culprit(w io.Writer, found *testdelta.Culprit) error {
	p, name := view.NewPrinter(w, c.All), view.TestName(found.ID, "")
	sure := fmt.Sprintf("%.0f%% sure, after %s", math.Floor(100*found.Confidence), words.Count(found.Runs, "run"))
	switch {
	case found.Commit != "" && found.Rate < 0.8:
		p.Line(p.Clip(fmt.Sprintf("%s became flaky at %s (%s)", name, words.Commit(found.Commit), sure)))
	case found.Commit != "":
		p.Line(p.Clip(fmt.Sprintf("%s broke at %s (%s)", name, words.Commit(found.Commit), sure)))
	case found.Flake:
		p.Line(p.Clip(fmt.Sprintf("%s: %s (%s)", name, found.Why, sure)))
	default:
		p.Line(p.Clip(fmt.Sprintf("%s: no clear answer after %s: %s", name, words.Count(found.Runs, "run"), found.Why)))
	}
	if len(found.Owners) > 0 {
		p.Line(p.Clip("  owners: " + strings.Join(found.Owners, " ")))
	}
	view.List(p, found.Suspects, view.MaxDetailed, func(s testdelta.Suspect) {
		line := fmt.Sprintf("  %3.0f%%  %s %s (%s)", math.Floor(100*s.Chance), words.Commit(s.ID), s.Subject, s.Author)
		if tries := s.Failed + s.Passed; tries > 0 {
			line += fmt.Sprintf(": failed %d of %d", s.Failed, tries)
		}
		p.Line(p.Clip(line))
		if url := found.Forge.CommitURL(s.ID); url != "" {
			p.Styled(view.Dim, "        "+url)
		}
	})
	return p.Flush()
}

// Culprit is [Console.Culprit] as a JSON document. Chances are from 0 to 1.
func (j JSON) Culprit(w io.Writer, found *testdelta.Culprit) error {
	e := view.NewEncoder(w, j.OneLine)
	chance := func(key string, c float64) { e.Float(key, math.Floor(c*1e4)/1e4) }
	e.Int("schema", view.Schema)
	e.TestID(found.ID, "")
	e.OptStrings("owners", found.Owners)
	e.OptString("commit", found.Commit)
	chance("confidence", found.Confidence)
	e.Bool("flake", found.Flake)
	e.OptString("why", found.Why)
	e.Int("runs", found.Runs)
	e.Open("suspects", '[')
	for _, s := range found.Suspects {
		e.Open("", '{')
		e.String("commit", s.ID)
		e.String("subject", s.Subject)
		e.String("author", s.Author)
		e.OptString("url", found.Forge.CommitURL(s.ID))
		chance("chance", s.Chance)
		e.Int("failed", s.Failed)
		e.Int("passed", s.Passed)
		e.Close('}')
	}
	e.Close(']')
	return e.Finish()
}
