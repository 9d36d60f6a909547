package health

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// never is the Back of a run that there is none of.
const never = math.MaxInt

// backAt returns the Back of the run that was the latest at some time.
func backAt(runs []*testdelta.PastRun, t time.Time) int {
	if i := slices.IndexFunc(runs, func(run *testdelta.PastRun) bool { return !run.Recorded.After(t) }); i >= 0 {
		return runs[i].Back
	}
	return never
}

// failedTest is a test that has failed on some branch.
type failedTest struct {
	*testdelta.Timeline
	tally flaky.Tally
	// base has its passes and failures on the base branch, newest first.
	base []testdelta.Sample
	// gone marks a test that the latest runs lack, and skipped one that they do not run.
	gone, skipped bool
	// folded marks a test that has failed only through its subtests, which stand in its place.
	folded bool
}

func (st *study) readFailed() {
	type key struct{ suite, name string }
	parents := map[key]bool{}
	st.timed = map[testdelta.ID]*testdelta.Timeline{}
	for _, t := range st.Failed {
		st.timed[t.ID] = nil
		for name := t.Name; strings.Contains(name, "/"); {
			if name = name[:strings.LastIndexByte(name, '/')]; parents[key{t.Suite, name}] {
				break
			}
			parents[key{t.Suite, name}] = true
		}
	}
	for _, t := range st.Timed {
		if _, failed := st.timed[t.ID]; failed {
			st.timed[t.ID] = t
		}
	}
	for _, t := range st.Failed {
		f := &failedTest{Timeline: t, tally: flaky.Count(t.ID, st.Env, t.Samples), base: st.onBase(t)}
		f.folded = parents[key{t.Suite, t.Name}] && !hasFailure(t, func(f *testdelta.Failure) bool { return !fingerprint.Mute(f) })
		latest := slices.IndexFunc(t.Samples, func(s testdelta.Sample) bool { return s.Run.OnBase() })
		f.gone = !forSuite(t) && (latest < 0 || t.Samples[latest].Run.Back > st.full)
		f.skipped = !f.gone && len(f.base) > 0 && latest >= 0 && t.Samples[latest].Run.Back < f.base[0].Run.Back
		st.failed = append(st.failed, f)
	}
	slices.SortFunc(st.failed, func(a, b *failedTest) int { return compareIDs(a.ID, b.ID) })
}

// onBase returns a test's passes and failures on the base branch. A runner lists a suite's
// own failure only when it happens, so there a whole run without it counts as a pass.
func (st *study) onBase(t *testdelta.Timeline) []testdelta.Sample {
	base, other := t.Samples, func(s testdelta.Sample) bool { return !s.Run.OnBase() || !s.Status.Significant() }
	if slices.ContainsFunc(base, other) {
		base = slices.DeleteFunc(slices.Clone(base), other)
	}
	if !forSuite(t) {
		return base
	}
	var filled []testdelta.Sample
	listed := t.Samples
	for _, run := range st.Runs {
		for len(listed) > 0 && listed[0].Run.Back < run.Back {
			listed = listed[1:]
		}
		if len(base) > 0 && base[0].Run == run {
			filled, base = append(filled, base[0]), base[1:]
		} else if run.Whole() && (len(listed) == 0 || listed[0].Run != run) {
			filled = append(filled, testdelta.Sample{Run: run, Status: testdelta.Passed, Passed: true})
		}
	}
	return filled
}

func forSuite(t *testdelta.Timeline) bool { return t.Name == t.Suite || ownerless(t) }

// ownerless reports whether no test owns the timeline's latest failure.
func ownerless(t *testdelta.Timeline) (is bool) {
	hasFailure(t, func(f *testdelta.Failure) bool {
		is = f.Ownerless
		return !f.Retried
	})
	return is
}

func hasFailure(t *testdelta.Timeline, fits func(*testdelta.Failure) bool) bool {
	for i := range t.Samples {
		for j := range t.Samples[i].Failures {
			if fits(&t.Samples[i].Failures[j]) {
				return true
			}
		}
	}
	return false
}

// redStreak counts the red samples at the start.
func redStreak(samples []testdelta.Sample) (n int) {
	for n < len(samples) && samples[n].Status.Red() {
		n++
	}
	return n
}

// finalFailure returns a red sample's result. Where its name repeats, that is the first that is red.
func finalFailure(s *testdelta.Sample) *testdelta.Failure {
	for i := range s.Failures {
		if !s.Failures[i].Retried {
			return &s.Failures[i]
		}
	}
	return &testdelta.Failure{Status: s.Status}
}
