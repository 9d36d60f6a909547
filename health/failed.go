package health

import (
	"iter"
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

// keptSamples is how many of a test's latest samples a report shows.
const keptSamples = 30

// failedTest is a test that has failed on some branch, or is in quarantine. To save memory, read
// drops its Samples, and keeps only the latest of base unless it is red now.
type failedTest struct {
	*testdelta.Timeline
	tally flaky.Tally
	// base has its passes and failures on the base branch, newest first.
	base []testdelta.Sample
	// gone marks a test that the latest runs lack, and skipped one that they do not run.
	gone, skipped bool
	// bySubtests marks a test that has failed only through its subtests, which stand in its place.
	bySubtests bool
	// forSuite marks a failure that stands for its suite; see [testdelta.Result.StandsForSuite].
	forSuite, ownerless bool
	// redChange and flakeChange have no Kind unless the last week brought one.
	redChange, flakeChange Change
	passes                 int // in a row, since it last failed on the base branch or flaked on any
}

func (st *study) readFailed() {
	type key struct{ suite, name string }
	parents := map[key]bool{}
	st.timed = map[testdelta.ID]*testdelta.Timeline{}
	for t := range st.Failed {
		st.timed[t.ID] = nil
		st.failed = append(st.failed, st.read(t))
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
	for _, f := range st.failed {
		f.bySubtests = f.bySubtests && parents[key{f.Suite, f.Name}]
	}
	slices.SortFunc(st.failed, func(a, b *failedTest) int { return compareIDs(a.ID, b.ID) })
}

// read works out all that needs a test's whole timeline.
func (st *study) read(t *testdelta.Timeline) *failedTest {
	f := &failedTest{Timeline: new(*t), tally: flaky.Count(t.ID, st.Env, t.Samples), ownerless: ownerless(t)}
	// Some reporters give every test its name as its suite, but those list passes too.
	f.forSuite = f.ownerless || t.Name == t.Suite && !slices.ContainsFunc(t.Samples, func(s testdelta.Sample) bool { return s.Passed })
	f.base = st.onBase(t, f.forSuite)
	f.bySubtests = saysNothing(t) // readFailed unsets it if there are no subtests
	latest := slices.IndexFunc(t.Samples, func(s testdelta.Sample) bool { return s.Run.OnBase() })
	f.gone = !f.forSuite && (latest < 0 || t.Samples[latest].Run.Back > st.lastWhole)
	f.skipped = !f.gone && latest >= 0 && (len(f.base) == 0 || t.Samples[latest].Run.Back < f.base[0].Run.Back)
	f.redChange, f.flakeChange, f.passes = st.redChange(f), st.flakeChange(f), f.passesInARow()

	if redStreak(f.base) == 0 {
		f.base = f.base[:min(len(f.base), 1)]
	}
	f.base, f.Samples, f.tally.Samples = slices.Clone(f.base), nil, nil
	if f.tally.Flakes > 0 {
		f.tally.Samples = slices.Clone(t.Samples[:min(len(t.Samples), keptSamples)])
	}
	return f
}

// onBase returns a test's passes and failures on the base branch. A runner lists a suite's
// own failure only when it happens, so there a whole run without it counts as a pass.
func (st *study) onBase(t *testdelta.Timeline, forSuite bool) []testdelta.Sample {
	base, other := t.Samples, func(s testdelta.Sample) bool { return !s.Run.OnBase() || !s.Status.Significant() }
	if slices.ContainsFunc(base, other) {
		base = slices.DeleteFunc(slices.Clone(base), other)
	}
	if !forSuite {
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

// ownerless reports whether no test owns the timeline's latest failure.
func ownerless(t *testdelta.Timeline) (is bool) {
	for f := range failures(t) {
		if is = f.Ownerless; !f.Retried {
			break
		}
	}
	return is
}

// saysNothing reports whether none of the timeline's failures has a message of its own.
func saysNothing(t *testdelta.Timeline) bool {
	for f := range failures(t) {
		if !fingerprint.Mute(f) {
			return false
		}
	}
	return true
}

func failures(t *testdelta.Timeline) iter.Seq[*testdelta.Failure] {
	return func(yield func(*testdelta.Failure) bool) {
		for i := range t.Samples {
			for j := range t.Samples[i].Failures {
				if !yield(&t.Samples[i].Failures[j]) {
					return
				}
			}
		}
	}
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
