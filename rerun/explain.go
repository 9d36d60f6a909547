package rerun

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/findings"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/realpath"
	"github.com/testdelta/testdelta/internal/secret"
	"github.com/testdelta/testdelta/runner"
)

// Past returns the past of a change that has no history: the results of all tests
// at the base, or nothing if those are nil.
func (b *Base) Past(whole *testdelta.Run) testdelta.Past {
	switch {
	case whole != nil:
		base := &testdelta.Run{Info: testdelta.Info{Commit: b.Commit}, Results: whole.Results}
		return b.Names.PastOf(base).From(testdelta.Origin{Why: b.Why})
	case b.tree != nil || b.usedCache:
		return testdelta.Past{}.From(testdelta.Origin{Why: "only what failed was run at " + b.name() + ", " + b.Why, Rerun: true})
	}
	return testdelta.Past{}.From(testdelta.Origin{Why: "no test was run at the base", Rerun: true})
}

// DropGuesses takes out of an outcome what one run of the base cannot show: changes
// of duration and, where the base was not asked, that a test is new.
func DropGuesses(o *gate.Outcome) {
	for _, t := range o.Tests {
		if t.Timing, t.Usual = "", 0; o.Comparisons[0].Past.Baseline() == nil {
			t.Transition = ""
		}
	}
}

// Explain gives each of the session's tests that blocks the command that shows its failure
// again, from the given folder. It cuts the command's own output down to what is new.
func (s *Session) Explain(tests []*gate.Test, from string) {
	secrets := secret.In(os.Environ())
	for _, t := range tests {
		if !t.Blocking || !t.Status.Red() {
			continue
		}
		repeat := s.Command
		if t.ID != s.First.CommandID {
			repeat = s.Runner.Repeat(s.Command, runner.TestOf(t.Result))
		} else if t.Reruns != nil {
			onlyNewLines(t)
		}
		t.Rerun = secrets.Text(inFolder(repeat, from))
	}
}

func inFolder(c runner.Command, from string) string {
	from, _ = realpath.Of(from) // without it, the folder is left out
	if dir, err := filepath.Rel(from, c.Dir); err == nil && dir != "." {
		return c.With("cd", dir).String() + " && " + c.String()
	}
	return c.String()
}

func onlyNewLines(t *gate.Test) {
	for _, try := range t.Reruns.Tries {
		if !try.AtBase || try.Message == "" {
			continue
		}
		if fresh := fingerprint.NewLines(findings.WithoutFallenCounts(t.Message, try.Message), try.Message); len(fresh) > 0 {
			shown := *t.Result
			shown.Message = strings.Join(fresh, "\n")
			counts, _, _ := strings.Cut(t.Reason, ";")
			t.Result, t.Reason = &shown, counts+"; the base has other findings, but not these"
		}
		return
	}
}
