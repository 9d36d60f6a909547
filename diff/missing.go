package diff

import "github.com/testdelta/testdelta"

// findMissing fills in Removed and Unreached. present is set for the records of the run's tests.
func (d *Delta) findMissing(run *testdelta.Run, past testdelta.Past, present []*Change) {
	missing := func(r *testdelta.Result) bool {
		at, ok := past.Index[r.Identity()]
		return !r.Ownerless && (!ok || present[at] == nil)
	}
	crashed := map[string]bool{}
	for i := range run.Results {
		if r := &run.Results[i]; r.Ownerless && r.Status.Red() {
			crashed[r.Suite] = true
		}
	}
	if len(crashed) > 0 && past.Baseline != nil {
		d.Unreached = map[string]int{}
		for i := range past.Baseline.Results {
			if r := &past.Baseline.Results[i]; crashed[r.Suite] && r.Status == testdelta.Passed && missing(r) {
				d.Unreached[r.Suite]++
			}
		}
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
