package view

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/repeat"
)

// maxCommandBytes is the longest command that is shown. A command is never cut, as it would then do something else.
const maxCommandBytes = 2000

// Guide names an outcome's tests, and says where to look and what to do about each.
type Guide struct {
	names *Names
	envs  map[string]guidedRun
}

type guidedRun struct {
	gate.Comparison
	commands repeat.Commands
}

// GuideTo returns the guide to an outcome.
func GuideTo(o *gate.Outcome) Guide {
	g := Guide{OutcomeNames(o), map[string]guidedRun{}}
	for _, c := range o.Comparisons {
		g.envs[c.Run.Env] = guidedRun{c, repeat.For(c.Run.Sources)}
	}
	return g
}

// Names returns the names of the outcome's tests.
func (g Guide) Names() *Names { return g.names }

// Name returns a test's full name; see [Names.Of].
func (g Guide) Name(t *gate.Test) string { return g.names.Of(t.ID, t.Env) }

// Command returns the command that shows a blocking failure again, or "" if none is known.
func (g Guide) Command(t *gate.Test) string {
	if t.Rerun != "" || !t.Blocking || !t.Status.Red() {
		return t.Rerun
	}
	return g.envs[t.Env].commands.Of(t.Result)
}

// Step is what to do about a failure: a command, and a few words that go before it.
type Step struct{ Label, Command string }

// String returns the step as one line.
func (s Step) String() string { return Join(": ", s.Label, s.Command) }

// Next returns what to do about a test that blocks with a verdict. For any other it is the zero Step.
func (g Guide) Next(t *gate.Test) Step {
	if command := g.Command(t); command != "" && len(command) <= maxCommandBytes {
		return Step{"run", command}
	}
	if !t.Blocking || t.Verdict == "" {
		return Step{}
	}
	if t.History != nil && !g.envs[t.Env].Past.Pair() {
		if command := repeat.History(TestName(t.ID, "")); command != "" {
			return Step{"see its history", command}
		}
	}
	return Step{"run it here and at the base", "testdelta run -- YOUR_TEST_COMMAND"}
}

// Forge returns what makes the links of a test's run.
func (g Guide) Forge(t *gate.Test) testdelta.Forge {
	if run := g.envs[t.Env].Run; run != nil {
		return run.Forge
	}
	return testdelta.Forge{}
}

// SourceURL returns the address of a failure's line, or "" unless the commit is known to have that line.
func (g Guide) SourceURL(t *gate.Test) string { return sourceURL(g.envs[t.Env].Run, t.Result) }

func sourceURL(run *testdelta.Run, t *testdelta.Result) string {
	f := t.Fingerprint
	// A place has a hash only if its file was found in the checkout, and File is then its path there.
	if run == nil || f == nil || len(f.Places) == 0 || f.Places[0].Text == 0 || f.Places[0].Line != t.Line || !fs.ValidPath(t.File) {
		return ""
	}
	if slices.ContainsFunc(run.Edits, func(edit string) bool {
		return edit == t.File || strings.HasSuffix(edit, "/") && strings.HasPrefix(t.File, edit)
	}) {
		return ""
	}
	return run.Forge.FileURL(run.Commit, t.File, t.Line)
}

// NextLines returns a test's owners, next step and source as lines of plain text.
func (g Guide) NextLines(t *gate.Test) (lines []string) {
	if len(t.Owners()) > 0 {
		lines = append(lines, "owners: "+strings.Join(t.Owners(), " "))
	}
	if next := g.Next(t); next.Command != "" {
		lines = append(lines, next.String())
	}
	if source := g.SourceURL(t); source != "" && t.Blocking {
		lines = append(lines, "source: "+source)
	}
	return lines
}
