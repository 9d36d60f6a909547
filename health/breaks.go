package health

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
)

// Break is the standing failures that began between the same two runs.
type Break struct {
	// Bad is the first run with the failures. Good is the last one without them, or nil if the history lacks it.
	Good, Bad *testdelta.PastRun
	// Commits lead from Good to Bad, newest first. [Of] does not ask git, and leaves them empty.
	Commits []Commit
	// Tests are inherited or quarantined. Their Since is Bad, and their Baseline is their latest result.
	Tests []*gate.Test
}

// Commit is a commit of the base branch.
type Commit struct{ ID, Subject, Author string }

// red returns the tests that are red now.
func (st *study) red() (breaks []*Break, flaking []*gate.Test) {
	type key struct {
		good *testdelta.PastRun
		bad  string
		back int
	}
	byRuns, cases := map[key]*Break{}, flaky.NewCases(nil, testdelta.Past{})
	for _, f := range st.failed {
		if f.gone || f.skipped || f.bySubtests || redStreak(f.base) == 0 {
			continue
		}
		test, shown := st.test(f.Timeline, f.ownerless)
		if !shown {
			continue
		}
		t := st.redTest(cases, f, test.Owners)
		if t.Verdict == gate.Flaky {
			flaking = append(flaking, t)
			continue
		}
		good := st.traceStart(t, f.base)
		st.quarantine(t)
		k := key{good, t.Since.ID, t.Since.Back}
		if byRuns[k] == nil {
			byRuns[k] = &Break{Good: good, Bad: t.Since}
			breaks = append(breaks, byRuns[k])
		}
		byRuns[k].Tests = append(byRuns[k].Tests, t)
	}
	slices.SortStableFunc(breaks, func(a, b *Break) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Bad.Back, never), cmp.Or(b.Bad.Back, never)), b.Bad.Recorded.Compare(a.Bad.Recorded))
	})
	return breaks, flaking
}

// redTest returns a test with its latest failure, which is flaky or else inherited.
func (st *study) redTest(cases *flaky.Cases, f *failedTest, owners []string) *gate.Test {
	now := finalFailure(&f.base[0])
	c := cases.Earlier(f.ID, f.base, now)
	c.Result.File, c.Result.Line, c.Result.Judgement = f.File, f.Line, now.Judgement
	t := &gate.Test{
		Change: &diff.Change{Result: c.Result, History: &testdelta.TestHistory{Samples: f.base[1:]}, Baseline: &f.base[0]},
		Env:    st.Env, Verdict: gate.Inherited,
	}
	t.SetOwners(owners...)
	switch j := now.Judgement; {
	case judgedFlaky(now):
		t.Verdict, t.Reason = gate.Flaky, "the gate found it to be a flake"
	case !now.Ownerless && (j == nil || j.Verdict == "" || j.Verdict == string(gate.Quarantined)):
		if why, ok := cmp.Or[flaky.Detector](st.Gate.Detector, flaky.Evidence{}).Excuse(c); ok {
			t.Verdict, t.Reason = gate.Flaky, why
		}
	}
	return t
}

func judgedFlaky(f *testdelta.Failure) bool {
	return f.Judgement != nil && f.Judgement.Verdict == string(gate.Flaky)
}

// traceStart sets a standing failure's Since and Reason, and returns the last run without it, if there is one.
func (st *study) traceStart(t *gate.Test, samples []testdelta.Sample) (good *testdelta.PastRun) {
	streak, now := redStreak(samples), finalFailure(&samples[0])
	first := firstAlike(now, samples[:streak])
	t.Since, t.Reason = samples[first].Run, "red in the last run"
	if streak > 1 {
		t.Reason = "red in the last " + words.Count(streak, "run")
	}
	if first < streak-1 {
		t.Reason += fmt.Sprintf(", the first %d of them in another way", streak-1-first)
		return samples[first+1].Run
	}
	// The run in which it began may have been pruned, or be too old to be read.
	if j := finalFailure(&samples[first]).Judgement; j != nil && j.Since != nil &&
		!slices.ContainsFunc(st.Runs, func(run *testdelta.PastRun) bool { return run.ID == j.Since.ID }) {
		t.Since, t.Reason = &testdelta.PastRun{Info: *j.Since}, t.Reason+" and before"
		return nil
	}
	if streak < len(samples) {
		return samples[streak].Run
	}
	for _, run := range st.Runs {
		if run.Back > t.Since.Back && run.Whole() {
			t.Reason += ", and has never passed"
			return run
		}
	}
	t.Older = st.More
	return nil
}

// firstAlike returns the position of the oldest of some red samples that has a failure, or 0.
func firstAlike(f *testdelta.Failure, reds []testdelta.Sample) int {
	var like *fingerprint.Print // costly, and of no use where the failure repeats exactly
	for i := len(reds) - 1; i > 0; i-- {
		old := finalFailure(&reds[i])
		if fingerprint.Identical(f, old) {
			return i
		}
		if like == nil {
			like = fingerprint.Of(f).Anywhere()
		}
		if like.Resembles(fingerprint.Of(old).Anywhere()) {
			return i
		}
	}
	return 0
}
