package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/signature"
	"github.com/testdelta/testdelta/internal/words"
)

// Verdict says whose a failure is. Results that are not red have none.
type Verdict string

// The verdicts. The default gate blocks on Introduced and Unproven.
const (
	Introduced  Verdict = "introduced"  // the baseline did not have this failure
	Unproven    Verdict = "unproven"    // there is nothing to compare it with
	Inherited   Verdict = "inherited"   // the baseline was red too
	Flaky       Verdict = "flaky"       // the history shows this failure to come and go
	Quarantined Verdict = "quarantined" // a quarantine entry covers it
)

// judge gives verdicts in one environment.
type judge struct {
	past      testdelta.Past
	branched  bool
	unreached map[string]int
	detector  flaky.Detector
	scene     *flaky.Scene
}

// decide gives a red result its verdict.
// A red test that now crashes, and stops no test that passed, is judged as itself.
func (j *judge) decide(t *Test) {
	t.stopsOthers = t.Ownerless && j.unreached[t.Suite] > 0
	switch {
	case j.past.Baseline == nil:
		t.rule(Unproven, cmp.Or(j.past.Why, "there is no baseline run: record one, or use verify"))
	case t.stopsOthers || t.Ownerless && (t.Prior == nil || t.Prior.Ownerless):
		j.decideOwnerless(t)
	case t.Prior == nil:
		j.introduce(t, whyNew(t))
	case t.Baseline.Run.Back > 1 && !signature.Same(t.Message, t.Prior.Message):
		j.introduce(t, fmt.Sprintf("failed in another way when it last ran, %s back", words.Count(t.Baseline.Run.Back, "run")))
	case j.unanswered(t):
		j.introduce(t, "the baseline's failure was a flake, and this is not one")
		if t.Verdict == Introduced && j.branched && basesOwn(t) {
			t.inherit()
		}
	default:
		t.inherit()
		t.Changed = !signature.Same(t.Message, t.Prior.Message)
	}
}

// decideOwnerless judges a failure that stands for many. It is held to the
// baseline run itself, since a run that lacks it may well have been free of it.
func (j *judge) decideOwnerless(t *Test) {
	if n := j.unreached[t.Suite]; n > 0 {
		t.rule(Introduced, words.Count(n, "test")+" that passed in the baseline run did not get to run")
		return
	}
	if strings.TrimSpace(t.Message) == "" && t.Was != testdelta.Passed {
		t.rule(Unproven, "the failure has no text to compare with the baseline's: see the runner's log")
		return
	}
	if t.Baseline == nil || !t.Baseline.Status.Red() || j.mayHaveHealed(t) {
		t.rule(Introduced, "the baseline run did not have this failure")
		return
	}
	if t.Prior == nil {
		t.rule(Introduced, whyNew(t))
		return
	}
	switch fresh := signature.NewLines(t.Message, t.Prior.Message); {
	case len(fresh) > 0:
		t.rule(Introduced, fmt.Sprintf("%s that the baseline lacked: %s",
			words.Count(len(fresh), "error line"), failtext.Clip(fresh[0], 200)))
	case strings.HasSuffix(t.Message, failtext.Mark):
		t.rule(Unproven, "the failure's text is too long to compare with the baseline's in full")
	default:
		t.inherit()
	}
}

// mayHaveHealed reports whether a run since an ownerless failure was last seen may
// have been free of it. A partial run that left out its whole suite was not, but
// only a Go package and a real test are sure to share their suite with the tests.
func (j *judge) mayHaveHealed(t *Test) bool {
	gap := t.Baseline.Run.Back - 1
	if gap <= 0 {
		return false
	}
	ran := func(s testdelta.Sample) bool { return s.Passed }
	if t.Name != failtext.Package && !slices.ContainsFunc(t.Record.Samples, ran) || len(j.past.Runs) < gap {
		return true
	}
	return slices.ContainsFunc(j.past.Runs[:gap], func(r *testdelta.Earlier) bool {
		return r.Back > gap || r.Suites == nil || r.Suites[t.Suite]
	})
}

func (t *Test) rule(v Verdict, reason string) { t.Verdict, t.Reason = v, reason }

// inherit traces a failure back to the start of its red streak.
func (t *Test) inherit() {
	runs := 0
	t.Older = t.Record.More
	for _, s := range t.Record.Samples {
		if s.Status == testdelta.Passed {
			t.Older = false
			break
		}
		if s.Status.Red() {
			t.Since = s.Run
			runs++
		}
	}
	reason := "red in the baseline run too"
	if runs > 1 {
		reason = fmt.Sprintf("red in the last %d runs", runs)
	}
	if t.Since.ID != "" {
		reason += ", since run " + t.Since.ID
	}
	if t.Older {
		reason += " or before"
	}
	t.rule(Inherited, reason)
}

// whyNew explains a failure that has no counterpart in the baseline.
func whyNew(t *Test) string {
	switch {
	case t.Record == nil:
		return "the test is new"
	case t.Baseline == nil:
		return "the test has never run before"
	case t.Baseline.Status.Red():
		return "this name repeats, and the baseline did not have this failure of it"
	}
	passes := 0
	for _, s := range t.Record.Samples {
		if s.Status.Red() {
			break
		}
		if s.Status == testdelta.Passed {
			passes++
		}
	}
	switch back := t.Baseline.Run.Back; {
	case back > 1:
		return fmt.Sprintf("passed when it last ran, %d runs back", back)
	case passes > 1:
		return fmt.Sprintf("passed in the last %d runs", passes)
	}
	return "passed in the baseline run"
}
