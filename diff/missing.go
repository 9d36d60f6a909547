package diff

import "github.com/testdelta/testdelta"

// findMissing fills in Removed and Unreached. present is set for the records of the run's tests.
func (d *Delta) findMissing(run *testdelta.Run, past testdelta.Past, present []*Change) {
	missing := func(r *testdelta.Result) bool {
		at, ok := past.Index[r.Identity()]
		return !r.Ownerless && (!ok || present[at] == nil)
	}
	crashed := map[string]bool{} // by suite
	anew := map[string]bool{}    // those of them that did not crash when they last ran
	for i := range d.Changes {
		if c := &d.Changes[i]; c.Ownerless && c.Status.Red() {
			crashed[c.Suite] = true
			anew[c.Suite] = anew[c.Suite] || c.Prior == nil || !c.Prior.Ownerless
		}
	}
	if len(crashed) > 0 && past.Baseline != nil {
		d.Unreached = unreached(past, func(r *testdelta.Result, inBaseline bool) bool {
			// A standing crash is not blamed for tests that either run was not meant to have.
			return crashed[r.Suite] && (anew[r.Suite] || inBaseline && run.Whole()) && missing(r)
		})
	}
	if past.Full == nil || !run.Whole() {
		return
	}
	full := &testdelta.Earlier{Info: past.Full.Info}
	for _, earlier := range past.Runs {
		if earlier.Whole() {
			full = earlier
			break
		}
	}
	for i := range past.Full.Results {
		r := &past.Full.Results[i]
		if i < len(run.Results) && run.Results[i].ID == r.ID {
			continue // runs mostly keep their order, which saves a look-up
		}
		if missing(r) && !crashed[r.Suite] {
			last := &testdelta.Sample{Run: full}
			last.Add(r)
			d.Removed = append(d.Removed, Change{Result: r, Transition: Removed, Baseline: last, Was: r.Status})
		}
	}
}

// unreached counts, by suite, the stopped tests that passed in the baseline run
// or, if it is partial and lacks them, in the last full run.
func unreached(past testdelta.Past, stopped func(r *testdelta.Result, inBaseline bool) bool) map[string]int {
	counts, seen := map[string]int{}, map[testdelta.ID]bool{}
	for i, run := range []*testdelta.Run{past.Baseline, past.Full} {
		if run == nil {
			break
		}
		for j := range run.Results {
			if r := &run.Results[j]; stopped(r, i == 0) && (i == 0 || !seen[r.ID]) {
				if seen[r.ID] = true; r.Status == testdelta.Passed {
					counts[r.Suite]++
				}
			}
		}
	}
	return counts
}
