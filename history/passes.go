package history

import (
	"iter"
	"math/bits"

	"github.com/testdelta/testdelta"
)

// passes holds the plain passes of some timelines as a bit each, in place of their samples.
// Nearly all results are plain passes, even of a test that has failed. A nil *passes holds none.
type passes struct {
	runs    []testdelta.Sample // a plain pass in each run, by Back
	sets    [][]uint64         // for each test, the Backs of the runs that it passed in
	numbers map[*testdelta.Timeline]int32
}

// passed is a plain pass.
var passed = testdelta.Result{Status: testdelta.Passed, Duration: testdelta.NotTimed}

func newPasses(runs int) *passes {
	return &passes{runs: make([]testdelta.Sample, runs+1), numbers: map[*testdelta.Timeline]int32{}}
}

// take reports whether it has noted a result, which the test's timeline then needs no sample for.
func (p *passes) take(test int32, line *testdelta.Timeline, run *testdelta.PastRun, r *testdelta.Result) bool {
	if p == nil || r.Status != testdelta.Passed || r.Cached || r.Flaky || len(r.Retries) > 0 {
		return false
	}
	for int(test) >= len(p.sets) {
		p.sets = append(p.sets, nil)
	}
	if p.sets[test] == nil {
		p.sets[test], p.numbers[line] = make([]uint64, len(p.runs)/64+1), test
	}
	if p.runs[run.Back].Run == nil {
		p.runs[run.Back] = testdelta.AddSample(nil, run, &passed)[0]
	}
	p.sets[test][run.Back/64] |= 1 << (run.Back % 64)
	return true
}

// has reports whether take noted a pass.
func (p *passes) has(test int32, run *testdelta.PastRun) bool {
	return p != nil && int(test) < len(p.sets) && p.sets[test] != nil && p.sets[test][run.Back/64]&(1<<(run.Back%64)) != 0
}

// restore yields each timeline with its passes among its samples. The samples share one buffer.
func (p *passes) restore(lines []*testdelta.Timeline) iter.Seq[*testdelta.Timeline] {
	return func(yield func(*testdelta.Timeline) bool) {
		var samples []testdelta.Sample
		for _, line := range lines {
			whole := *line
			if test, ok := p.numbers[line]; ok {
				samples = p.merge(samples[:0], line.Samples, p.sets[test])
				whole.Samples = samples
			}
			if !yield(&whole) {
				return
			}
		}
	}
}

// merge appends some samples and a set of passes, in the order of their runs.
func (p *passes) merge(into, others []testdelta.Sample, set []uint64) []testdelta.Sample {
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			back := 64*i + bits.TrailingZeros64(word)
			for len(others) > 0 && others[0].Run.Back <= back {
				into, others = append(into, others[0]), others[1:]
			}
			if n := len(into); n > 0 && into[n-1].Run.Back == back { // the name repeats in the run
				into[n-1].Add(&passed)
			} else {
				into = append(into, p.runs[back])
			}
		}
	}
	return append(into, others...)
}
