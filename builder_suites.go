package testdelta

// suiteWatch follows the suites that failed as a whole, such as in their set-up. A runner
// lists such a failure only when it happens, so a run of the suite's tests counts as its pass.
type suiteWatch struct {
	all     []watchedSuite
	byName  map[string]int32 // positions in all
	touched []int32          // the suites that the run being added has results of
}

type watchedSuite struct {
	name     string
	tests    []int32 // those that stand for it
	mayFlake bool    // one of them is not ownerless, so that all its samples count
	healthy  bool    // a run without the failure has been read

	// In the run being added:
	status Status // Passed if a test ran, and otherwise Skipped
	passed []ID
}

func (s *watchedSuite) wanted() bool { return s.mayFlake || !s.healthy }

func (w *suiteWatch) watch(suite string, test int32, ownerless bool) {
	n, ok := w.byName[suite]
	if !ok {
		if w.byName == nil {
			w.byName = map[string]int32{}
		}
		n = int32(len(w.all))
		w.byName[suite], w.all = n, append(w.all, watchedSuite{name: suite})
	}
	s := &w.all[n]
	s.tests, s.mayFlake = append(s.tests, test), s.mayFlake || !ownerless
}

func (w *suiteWatch) add(n int32, r *Result) {
	s := &w.all[n]
	if r.StandsForSuite() {
		return
	}
	if s.status == Unknown {
		w.touched = append(w.touched, n)
	}
	if s.status = max(s.status, min(r.Status, Passed), Skipped); r.Status == Passed && !s.healthy {
		s.passed = append(s.passed, r.ID)
	}
}

// finishSuites gives a sample to each watched test that the run lacks, though it has its suite.
func (b *PastBuilder) finishSuites() {
	for _, n := range b.suites.touched {
		s, red := &b.suites.all[n], false
		for _, test := range s.tests {
			if samples := b.past.histories[test].Samples; len(samples) == 0 || samples[len(samples)-1].Run != b.run {
				b.AddResult(test, &Result{Status: s.status})
			} else {
				red = red || samples[len(samples)-1].Status.Red()
			}
		}
		if !red && !s.healthy && s.status == Passed {
			if b.past.beforeCrash == nil {
				b.past.beforeCrash = map[string][]ID{}
			}
			s.healthy, b.past.beforeCrash[s.name], s.passed = true, s.passed, nil
		}
		s.status, s.passed = Unknown, s.passed[:0]
	}
	b.suites.touched = b.suites.touched[:0]
}
