package testdelta

import (
	"slices"
	"time"
)

// Past is what was known before a run. The zero value is no history at all.
// [PastOf] makes one from runs at hand, and package history from a store.
type Past struct {
	origin      Origin
	runs        []*PastRun
	full        *PastRun
	pair        bool
	needs       Needs
	tests       *testIndex
	histories   []TestHistory // by test number
	beforeCrash map[string][]ID
	own, others map[int32][]Sample // by test number
}

// Origin says where a past came from.
type Origin struct {
	// Why says how the baseline was chosen or, if there is none, how to supply one.
	Why string
	// Untested are the base branch's commits after the baseline that the run
	// contains, nearest first. They have no run.
	Untested []string
	// LeftBy is a run of other code that was recorded from the very reports that
	// hold this run's failures, which have not been written since.
	LeftBy *Info
	// Rerun is set in an empty past where failures are run at the base instead, so that no baseline is missing.
	Rerun bool
}

// NoPast returns an empty past, with a reason that reports show.
func NoPast(why string) Past { return Past{origin: Origin{Why: why}} }

// PastOf returns the past made of the given runs, newest first. It holds every
// sample of every test.
func PastOf(runs ...*Run) Past { return Names{}.PastOf(runs...) }

// Origin returns where the past came from.
func (p Past) Origin() Origin { return p.origin }

// From returns the past with another origin.
func (p Past) From(origin Origin) Past {
	p.origin = origin
	return p
}

// Baseline returns the nearest earlier run, or nil if there is none.
func (p Past) Baseline() *PastRun {
	if len(p.runs) == 0 {
		return nil
	}
	return p.runs[0]
}

// Full returns the nearest earlier run that held every test, or nil.
func (p Past) Full() *PastRun { return p.full }

// Runs returns the runs of the base branch that were read, newest first.
func (p Past) Runs() []*PastRun { return p.runs }

// Pair reports whether the baseline was given alone, not drawn from a history.
func (p Past) Pair() bool { return p.pair }

// Meets reports whether the past was built to hold the samples, runs and durations that some needs ask for.
func (p Past) Meets(n Needs) bool {
	held := p.needs.With(Needs{Samples: 1, Runs: recentRuns, Streaks: true}) // TestHistory.More tells of a cut streak
	return len(p.runs) == 0 || held.With(n) == held
}

// Of returns a test's history, or nil if it has none.
func (p Past) Of(id ID) *TestHistory {
	if test := p.tests.only(&id, -1); test >= 0 && len(p.histories[test].Samples) > 0 {
		return &p.histories[test]
	}
	return nil
}

// Histories returns the histories of all tests. Those of new tests have no samples.
func (p Past) Histories() []TestHistory { return p.histories }

// Locate returns the position of each result's test in [Past.Histories], or -1.
// It is quicker than calling [Past.Of] for each.
func (p Past) Locate(results []Result) []int32 {
	positions, last := make([]int32, len(results)), int32(-1)
	for i := range results {
		if positions[i] = p.tests.only(&results[i].ID, last+1); positions[i] >= 0 {
			last = positions[i]
		}
	}
	return positions
}

// Renamed reports whether one of the [Names] in use renames a test, or gave it its name.
func (p Past) Renamed(id ID) bool {
	return p.tests != nil && slices.ContainsFunc(p.tests.names.Renames, func(r Rename) bool {
		return fits(id, r.From) || fits(id, renamed(r.From, r.To))
	})
}

// BeforeCrash returns the tests of a suite that passed in the last run before a
// failure that stands for the suite began; see [Result.StandsForSuite].
func (p Past) BeforeCrash(suite string) []ID { return p.beforeCrash[suite] }

// OwnRuns returns a red test's results in earlier runs of the same commit or
// branch, newest first. They are never a baseline.
func (p Past) OwnRuns(id ID) []Sample { return p.own[p.tests.only(&id, -1)] }

// OtherBranches returns a red test's results on branches that share no commit
// with the change, newest first.
func (p Past) OtherBranches(id ID) []Sample { return p.others[p.tests.only(&id, -1)] }

// PastRun is a run in a [Past]. One from further back than [Needs] asks for may have only the ID,
// Env, Commit, Committed, Branch, Base, Partial, Imported and Recorded of its Info.
type PastRun struct {
	Info
	Counts Counts
	// Back is 1 for the baseline run, 2 for the run before it, and so on.
	Back int
	// Failures are its red results, whichever tests they belong to. They are read
	// for the latest 216 runs, and only if three or more tests are red now.
	Failures []PastFailure

	// The other fields are set for [Past.Baseline] and [Past.Full] alone.

	// Results include those of every test that the run being judged lacks.
	Results []Result
	// Duration is the sum of all results' durations.
	Duration time.Duration
	// Config and Sources are those of [Run].
	Config  string
	Sources []string
}

// PastFailure is a red result in a [PastRun], and what became of it.
type PastFailure struct {
	Failure
	// Next is the test's status in the run after, or Unknown if it was not run there.
	Next Status
}
