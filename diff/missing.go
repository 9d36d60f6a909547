package diff

import (
	"slices"

	"github.com/testdelta/testdelta"
)

// findMissing fills in Removed, Stopped and Unreached. present is not zero for the run's tests.
func (d *Delta) findMissing(run *testdelta.Run, past testdelta.Past, present []int32) {
	missing := func(results []testdelta.Result) (gone []*testdelta.Result) {
		for i, at := range past.Locate(results) {
			if !results[i].Ownerless && (at < 0 || present[at] == 0) {
				gone = append(gone, &results[i])
			}
		}
		return gone
	}
	crashes := d.crashes()
	if len(crashes) > 0 && past.Baseline() != nil {
		d.findUnreached(run, past, crashes, missing)
	}
	if full := past.Full(); full != nil && run.Whole() {
		removed := slices.DeleteFunc(missing(full.Results), func(r *testdelta.Result) bool {
			_, crashed := crashes[r.Suite]
			return crashed
		})
		d.Removed = slices.Grow(d.Removed, len(removed))
		for _, r := range removed {
			last := &testdelta.Sample{Run: full}
			last.Add(r)
			d.Removed = append(d.Removed, Change{Result: r, Transition: Removed, Baseline: last, Was: r.Status})
		}
	}
}

// crashes returns the suites that crashed, and for each whether it did not when it last ran.
func (d *Delta) crashes() map[string]bool {
	isNew := map[string]bool{}
	for i := range d.Changes {
		if c := &d.Changes[i]; c.Status.Red() && c.StandsForSuite() {
			isNew[c.Suite] = isNew[c.Suite] || c.Prior == nil || c.Ownerless && !c.Prior.Ownerless
		}
	}
	return isNew
}

// findUnreached finds the missing tests of crashed suites that passed in the
// baseline run or, if that is partial and lacks them, in the last full run.
func (d *Delta) findUnreached(
	run *testdelta.Run, past testdelta.Past, crashes map[string]bool, missing func([]testdelta.Result) []*testdelta.Result,
) {
	d.Stopped = map[string]int{}
	seen := map[testdelta.ID]bool{}
	for i, earlier := range []*testdelta.PastRun{past.Baseline(), past.Full()} {
		if earlier == nil {
			break
		}
		for _, r := range missing(earlier.Results) {
			// A standing crash is not blamed for tests that either run was not meant to have.
			if isNew, crashed := crashes[r.Suite]; crashed && (isNew || i == 0 && run.Whole()) && !seen[r.ID] {
				if seen[r.ID] = true; r.Status == testdelta.Passed {
					d.Stopped[r.Suite]++
					d.Unreached = append(d.Unreached, Change{Result: r, Was: r.Status})
				}
			}
		}
	}
	var before []testdelta.Result
	for suite, isNew := range crashes {
		for _, id := range past.BeforeCrash(suite) {
			if !isNew && !seen[id] {
				before = append(before, testdelta.Result{ID: id, Status: testdelta.Passed})
			}
		}
	}
	for _, r := range missing(before) {
		d.Unreached = append(d.Unreached, Change{Result: r, Was: r.Status})
	}
}
