package testdelta

import (
	"slices"
	"time"

	"github.com/testdelta/testdelta/internal/timed"
)

// finishRun counts the samples of the run that was begun last.
func (b *PastBuilder) finishRun() {
	if b.run == nil {
		return
	}
	b.finishSuites()
	if b.relation == OnBase && len(b.past.runs) == 1 && !b.past.pair {
		b.chooseTimed()
	}
	for _, test := range b.touched {
		if b.tests[test].unscoped {
			b.dropSharedFailures(test)
		}
		b.count(&b.tests[test], &b.past.histories[test])
	}
	b.run, b.touched = nil, b.touched[:0]
}

// count updates how many samples a test still wants, after it got one more.
func (b *PastBuilder) count(t *testState, h *TestHistory) {
	n := len(h.Samples)
	status := h.Samples[n-1].Status
	t.passed = t.passed || status == Passed
	switch last := t.samplesWanted == 1; {
	case last && t.status == Skipped && !t.unknown: // it only has to be known not to be new
		t.samplesWanted = 0
	case last && n == 1 && status.Red(): // it was just fixed: show how long it was red
		t.samplesWanted = recentRuns - 1
	case last && t.status.Red() && !t.passed && b.past.needs.Streaks: // read on to the streak's start
	case status.Significant():
		t.samplesWanted--
	case n > recentRuns: // older skips add nothing
		h.Samples = slices.Delete(h.Samples, n-1, n)
	}
	if t.samplesWanted == 0 {
		h.More = true
		b.open--
	}
}

// chooseTimed makes room for the durations of the tests that are long enough to
// compare, now or in the baseline run, and notes those of the baseline run.
func (b *PastBuilder) chooseTimed() {
	inBaseline := func(test int) time.Duration {
		if s := b.past.histories[test].Samples; len(s) > 0 && s[0].Status == Passed && !s[0].Cached {
			return s[0].duration
		}
		return 0
	}
	for i := range b.tests {
		if t := &b.tests[i]; t.slow || t.ran && inBaseline(i) >= timed.Floor {
			t.timed = true
			b.timed++
		}
	}
	room := make([]time.Duration, b.timed*recentRuns)
	for i := range b.tests {
		if b.tests[i].timed {
			room[0] = inBaseline(i)
			b.past.histories[i].Durations, room = room[:1:recentRuns], room[recentRuns:]
		}
	}
}

// dropSharedFailures looks at a sample that a test shares with its namesakes, as their run had
// no scopes. If more of them are red now than were then, it may be the one that passed.
func (b *PastBuilder) dropSharedFailures(test int32) {
	samples, x := b.past.histories[test].Samples, b.past.tests
	s := &samples[len(samples)-1]
	if !s.Passed || !s.Status.Red() {
		return
	}
	first, _, _ := x.first(x.ids[test])
	more := 0
	for _, namesake := range append([]int32{first}, x.namesakes[first]...) {
		if b.tests[namesake].status.Red() {
			more++
		}
	}
	for i := range s.Failures {
		if !s.Failures[i].Retried {
			more--
		}
	}
	if more > 0 {
		s.Status, s.Failures = Passed, nil
	}
}
