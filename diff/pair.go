package diff

import (
	"cmp"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// pair finds the baseline's counterpart of each result of one test, and so its
// transition. Results that share a name have no order, so a red one continues
// only a failure like it, unless nothing of that name passes: otherwise a fix
// and a break could cancel out.
func pair(results []*Change) {
	baseline := results[0].Baseline
	switch {
	case baseline == nil:
		for _, c := range results {
			c.set(testdelta.Unknown, nil)
		}
	case !baseline.Status.Red():
		for _, c := range results {
			c.set(testdelta.Passed, nil)
		}
	default:
		pairWithFailures(results, baseline)
	}
}

func pairWithFailures(results []*Change, baseline *testdelta.Sample) {
	var open []*testdelta.Failure
	for i := range baseline.Failures {
		if !baseline.Failures[i].Retried {
			open = append(open, &baseline.Failures[i])
		}
	}
	alone := len(open) == 1 && len(results) == 1
	if alone && !baseline.Passed {
		results[0].set(open[0].Status, open[0])
		return
	}
	slices.SortFunc(open, func(a, b *testdelta.Failure) int {
		return cmp.Or(cmp.Compare(b.Status, a.Status), cmp.Compare(a.Message, b.Message), cmp.Compare(firstLine(a.Fingerprint), firstLine(b.Fingerprint)))
	})
	slices.SortFunc(results, func(a, b *Change) int {
		return cmp.Or(cmp.Compare(b.Status, a.Status), cmp.Compare(a.Message, b.Message),
			cmp.Compare(firstLine(a.Fingerprint), firstLine(b.Fingerprint)), cmp.Compare(a.Duration, b.Duration))
	})
	files := fingerprint.Files{}
	for _, c := range results {
		files.Learn(c.Fingerprint)
	}
	for _, key := range []func(*fingerprint.Print) uint64{
		func(p *fingerprint.Print) uint64 { return p.Cause() ^ files.Of(p) },
		func(p *fingerprint.Print) uint64 { return p.Wording() ^ files.Of(p) },
		(*fingerprint.Print).Cause, (*fingerprint.Print).Wording,
	} {
		results, open = pairBy(results, open, key)
	}
	passed := baseline.Passed || slices.ContainsFunc(results, func(c *Change) bool { return c.Status == testdelta.Passed })
	for _, c := range results {
		switch {
		case len(open) > 0 && (!c.Status.Red() || !passed):
			c.set(open[0].Status, open[0])
			open = open[1:]
		case baseline.Passed:
			c.set(testdelta.Passed, nil)
		default:
			c.set(testdelta.Unknown, nil)
		}
	}
}

// firstLine orders failures of one message by their place, as edits keep the order of lines.
func firstLine(f *testdelta.Fingerprint) int {
	if f == nil || len(f.Places) == 0 {
		return 0
	}
	return f.Places[0].Line
}

// pairBy pairs red results with failures of the same key, and returns what is left of both.
func pairBy(results []*Change, open []*testdelta.Failure, key func(*fingerprint.Print) uint64) ([]*Change, []*testdelta.Failure) {
	waiting := map[uint64][]*testdelta.Failure{}
	for _, f := range open {
		k := key(fingerprint.Of(f))
		waiting[k] = append(waiting[k], f)
	}
	taken := map[*testdelta.Failure]bool{}
	results = slices.DeleteFunc(results, func(c *Change) bool {
		if !c.Status.Red() {
			return false
		}
		k := key(fingerprint.OfResult(c.Result))
		if len(waiting[k]) == 0 {
			return false
		}
		f := waiting[k][0]
		waiting[k], taken[f] = waiting[k][1:], true
		c.set(f.Status, f)
		return true
	})
	return results, slices.DeleteFunc(open, func(f *testdelta.Failure) bool { return taken[f] })
}

func (c *Change) set(was testdelta.Status, prior *testdelta.Failure) {
	c.Was, c.Prior, c.Transition = was, prior, transition(was, c.Status)
}
