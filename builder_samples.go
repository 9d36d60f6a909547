package testdelta

import (
	"cmp"
	"slices"
	"strings"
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
	for test, own := range b.own {
		samples := b.past.histories[test].Samples
		samples[len(samples)-1] = own[0]
	}
	clear(b.own)
	for _, test := range b.touched {
		if b.tests[test].unscoped {
			b.dropSharedFailures(test)
		}
		if b.run.Back > outageRuns && b.tests[test].failing && b.seenEnough(test) {
			b.tests[test].samplesWanted = 1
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
	var column []time.Duration
	b.durations = &durationTable{}
	for i := range b.tests {
		if t, h := &b.tests[i], &b.past.histories[i]; t.slow || t.ran && inBaseline(i) >= timed.Floor {
			t.timed, t.row = true, int32(len(column))
			h.durations, h.row, column = b.durations, t.row, append(column, inBaseline(i))
		}
	}
	b.timed, b.durations.byRun = len(column), [][]time.Duration{column}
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

// enoughRepeats is how many samples with a test's present failure settle what it is.
const enoughRepeats = 8

// seenEnough reports whether a failing test's samples have its present failure so often
// that older ones would change no verdict. A flake's streak is read to its start.
func (b *PastBuilder) seenEnough(test int32) bool {
	r, samples := b.repeats[test], b.past.histories[test].Samples
	if r == nil {
		return false
	}
	for ; r.counted < len(samples) && r.seen < enoughRepeats; r.counted++ {
		if slices.ContainsFunc(samples[r.counted].Failures, r.isRepeatedBy) {
			r.seen++
		}
	}
	return r.seen == enoughRepeats && (samples[len(samples)-1].Status == Passed || !b.tests[test].passed)
}

// repeats counts the samples that have a test's present failure.
type repeats struct {
	Failure
	counted, seen int
}

// isRepeatedBy is stricter than the comparison that decides verdicts, and much quicker:
// only numbers of four digits or more may differ, as ports and times do.
func (r *repeats) isRepeatedBy(f Failure) bool {
	now, was := cmp.Or(r.Fingerprint, &Fingerprint{}), cmp.Or(f.Fingerprint, &Fingerprint{})
	if now.Kind != was.Kind || !slices.Equal(now.Places, was.Places) {
		return false
	}
	for a, b := r.Message, f.Message; a != b; a, b = a[1:], b[1:] {
		restA, restB := strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		if len(a)-len(restA) >= 4 && len(b)-len(restB) >= 4 {
			a, b = restA, restB
		}
		if a == "" || b == "" || a[0] != b[0] {
			return a == b
		}
	}
	return true
}
