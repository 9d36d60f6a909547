package rerun_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/rerun"
)

func anyCase(t *rapid.T) rerun.Case {
	is := func(name string) bool { return rapid.IntRange(0, 3).Draw(t, name) == 3 }
	c := rerun.Case{
		Failure:    outcomes[rapid.SampledFrom([]byte("FFFL_")).Draw(t, "failure")],
		KnownFlake: is("known"), New: is("new"), MayHaveMoved: is("moved"), WholeBase: is("whole"), Isolated: is("isolated"), Hurry: is("hurry"),
		Tests:     rapid.SampledFrom([]int{1, 500, 501, 5000}).Draw(t, "tests"),
		Narrowest: new(testdelta.Extent(2 - rapid.IntRange(0, 2).Draw(t, "wider"))),
	}
	if is("no base") {
		c.NoBase = "there is no base"
	}
	if is("wrote") {
		c.Wrote = "a.snap"
	}
	return c
}

// anyTries gives each side and extent a few outcomes of its own, so that steady ones are common.
func anyTries(t *rapid.T) func(rerun.Step) testdelta.Failure {
	kinds := rapid.SampledFrom([]string{"F", ".", "F.", "F.......", "FFFFFFF.", "L", "L.", "_", "?", "FVX", "FVXLM_.s?"})
	byStep := map[rerun.Step]string{}
	return func(s rerun.Step) testdelta.Failure {
		if byStep[s] == "" {
			byStep[s] = kinds.Draw(t, fmt.Sprint(s))
		}
		return outcomes[rapid.SampledFrom([]byte(byStep[s])).Draw(t, "try")]
	}
}

func has(c rerun.Case, atBase bool, is func(testdelta.Status) bool) bool {
	return slices.ContainsFunc(c.Tries, func(try testdelta.Try) bool { return try.AtBase == atBase && is(try.Status) })
}

func passed(s testdelta.Status) bool { return s == testdelta.Passed }

func TestEachVerdictHasItsEvidence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, c := play(t, anyCase(t), anyTries(t))
		passedAmongOthers := slices.ContainsFunc(c.Tries, func(try testdelta.Try) bool {
			return !try.AtBase && passed(try.Status) && try.Extent != testdelta.Alone
		})
		switch {
		case d.Verdict == gate.Flaky && !passedAmongOthers:
			t.Fatal("flaky with no pass here among its neighbours")
		case d.Verdict == gate.Inherited && (!has(c, true, testdelta.Status.Red) || has(c, true, passed)):
			t.Fatal("inherited, though the base did not always fail")
		case d.Verdict == gate.Inherited && c.Failure.Message == "":
			t.Fatal("inherited with no text to compare")
		case d.Verdict == gate.Introduced && !c.New && !has(c, true, func(testdelta.Status) bool { return true }):
			t.Fatal("introduced, though the base was not asked")
		}
	})
}

func TestASpentBudgetNeverPasses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, c := play(t, anyCase(t), anyTries(t))
		c.OutOfTime = true
		for n := range len(c.Tries) { // each point at which it wanted another try
			early := c
			early.Tries = c.Tries[:n]
			if d := rerun.Decide(early); d.Verdict != gate.Introduced && d.Verdict != gate.Unproven || !strings.Contains(d.Reason, "budget") {
				t.Fatalf("after %s: %s: %s", spell(early.Tries), d.Verdict, d.Reason)
			}
		}
	})
}

func TestASteadyFailureThatTheBaseLacksBlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCase(t)
		needs := testdelta.Extent(rapid.IntRange(1, 2).Draw(t, "needs"))
		if !c.KnownFlake && rapid.Bool().Draw(t, "all") { // a known flake needs only one pass with its group
			needs = testdelta.WithAll
		}
		d, _ := play(t, c, func(s rerun.Step) testdelta.Failure {
			if s.AtBase {
				return outcomes[rapid.SampledFrom([]byte(".s?XM")).Draw(t, "at the base")]
			} else if s.Extent > needs {
				return outcomes['.']
			}
			return c.Failure
		})
		if d.Verdict != gate.Introduced && d.Verdict != gate.Unproven {
			t.Fatalf("%s: %s", d.Verdict, d.Reason)
		}
	})
}
