package listing

import (
	"io"
	"slices"
	"strconv"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Replay counts what a gate did with a series of builds. The zero value has seen none.
type Replay struct {
	Builds int
	// A red build counts in the first of these that fits: it was blocked, it
	// inherited a failure, or all its failures were flaky or quarantined.
	Blocked, Inherited, Excused int
	// BlockedWithoutFailure counts the builds that a rule blocked although no test was red.
	BlockedWithoutFailure int
}

// Add counts a build.
func (r *Replay) Add(o *gate.Outcome) {
	r.Builds++
	if count, _ := r.classify(o); count != nil {
		*count++
	}
}

// classify returns the counter that a build belongs to and its label, or nil for a green build.
func (r *Replay) classify(o *gate.Outcome) (count *int, name string) {
	switch red := o.Counts().Red() > 0; {
	case !red && o.Passed():
		return nil, ""
	case !red:
		return &r.BlockedWithoutFailure, "blocked"
	case !o.Passed():
		return &r.Blocked, "blocked"
	case slices.ContainsFunc(o.Tests, func(t *gate.Test) bool { return t.Verdict == gate.Inherited }):
		return &r.Inherited, "inherited"
	}
	return &r.Excused, "excused"
}

// Build writes one line about a build that is red or blocked, and nothing
// about any other unless [Console.All] is set.
func (c Console) Build(w io.Writer, o *gate.Outcome) error {
	count, label := new(Replay).classify(o)
	if count == nil && !c.All {
		return nil
	} else if count == nil {
		label = "green"
	}
	p, s := view.NewPrinter(w, c.All), view.SectionsOf(o)
	var names, rules []string
	for _, t := range slices.Concat(s.Introduced, s.Unproven) {
		names = append(names, view.TestName(t.ID, ""))
	}
	for _, v := range s.Violations {
		rules = append(rules, v.Message)
	}
	about := s.Summary()
	if len(names) > 0 {
		about = view.Join(": ", about, words.Some(names, 2))
	}
	current, _ := view.CurrentAndBaselines(o)
	p.Linef("%s  %-9s  %s", view.FirstID(current), label, p.Clip(view.Join("; ", about, view.Join("; ", rules...))))
	return p.Flush()
}

// Replay writes how many red builds would have been blocked, inherited or excused.
func (c Console) Replay(w io.Writer, r Replay) error {
	p, red := view.NewPrinter(w, c.All), r.Blocked+r.Inherited+r.Excused
	p.Linef("Replayed %s, %d of them red.", words.Count(r.Builds, "build"), red)
	if red > 0 {
		p.Table("  ", 1, [][]string{
			{"blocked", strconv.Itoa(r.Blocked)}, {"inherited", strconv.Itoa(r.Inherited)}, {"excused", strconv.Itoa(r.Excused)},
		})
	}
	if r.BlockedWithoutFailure > 0 {
		p.Linef("A rule would have blocked %s with no red test.", words.Count(r.BlockedWithoutFailure, "build"))
	}
	return p.Flush()
}
