package html_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/workload"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

// noisy has more standing failures than fit, as their text does not compress, and one
// introduced failure, which sorts last.
var noisy = sync.OnceValue(func() *gate.Outcome {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func() string { return fmt.Sprintf("%x %x", random.Uint64(), random.Uint64()) }
	before, after := reporttest.Run("1", reporttest.Result("zz", testdelta.Passed, 1, "")), reporttest.Run("2", reporttest.Result("zz", testdelta.Failed, 1, "mine"))
	for range 100_000 {
		r := reporttest.Result(noise(), testdelta.Failed, 1, noise())
		r.Trace = noise()
		before.Results, after.Results = append(before.Results, r), append(after.Results, r)
	}
	o, err := gate.Gate{}.Check(after, testdelta.PastOf(before))
	if err != nil {
		panic(err)
	}
	return o
})

func largeOutcome(t reporttest.T, n int) *gate.Outcome {
	suite := workload.NewSuite(n)
	oldest, older := suite.Next(), suite.Next()
	return reporttest.Judge(t, reporttest.Against(suite.Next(), older, oldest))
}

func TestPageOf100000TestsFitsIn5MB(t *testing.T) {
	for name, c := range map[string]struct {
		outcome *gate.Outcome
		whole   bool
	}{
		"few fail":      {largeOutcome(t, 100_000), true},
		"all inherited": {noisy(), false},
		"all block":     {reporttest.Judge(t, reporttest.Against(noisy().Comparisons[0].Run, reporttest.Run("0", reporttest.Result("zz", testdelta.Passed, 1, "")))), false},
	} {
		page := reporttest.Render(t, html.Outcome, c.outcome)
		if len(page) >= 5_000_000 {
			t.Errorf("%s: the page has %d bytes", name, len(page))
		}
		if whole := !strings.Contains(page, "Left out to keep this file small"); whole != c.whole {
			t.Errorf("%s: whole = %v, want %v", name, whole, c.whole)
		}
	}
}

func TestPageBoundsLongText(t *testing.T) {
	long := strings.Repeat(`"`, 10_000)
	run := reporttest.Run(long)
	for i := range 300 {
		r := reporttest.Result(fmt.Sprint(i, long), testdelta.Failed, 1, strings.Repeat("x", i%30)+" is "+long)
		r.Suite, r.File, r.Trace = long, long, long
		run.Results, run.Notes = append(run.Results, r), append(run.Notes, r.Name)
	}
	if page := reporttest.Render(t, html.Outcome, reporttest.Judge(t, reporttest.Against(run))); len(page) >= 5_000_000 {
		t.Errorf("the page has %d bytes", len(page))
	}
}

func BenchmarkHTML(b *testing.B) {
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			o, size := largeOutcome(b, n), 0
			for b.Loop() {
				size = len(reporttest.Render(b, html.Outcome, o))
			}
			b.ReportMetric(float64(size), "page-bytes")
		})
	}
}

// BenchmarkPageInChromium measures what a reader waits for on a page of 100,000 tests.
func BenchmarkPageInChromium(b *testing.B) {
	const slowestKey = `Math.max(...["c", "ca", "cart", "cart.none", ""].map(value => {
		const start = performance.now();
		Object.assign(q, {value}).dispatchEvent(new Event("input"));
		document.body.offsetHeight;
		return performance.now() - start;
	}))`
	tab, page := newBrowserTab(b), reporttest.Render(b, html.Outcome, largeOutcome(b, 100_000))
	sums := map[string]float64{}
	for b.Loop() {
		tab.open(page)
		for _, m := range []struct{ unit, expression string }{
			{"ms-to-first-rows", "performance.getEntriesByName('drawn')[0].startTime"},
			{"ms-to-all-rows", "performance.getEntriesByName('drawn').at(-1).startTime"},
			{"ms-per-key", slowestKey},
		} {
			ms, err := strconv.ParseFloat(tab.eval(m.expression), 64)
			tab.must(err)
			sums[m.unit] += ms
		}
	}
	for unit, sum := range sums {
		b.ReportMetric(sum/float64(b.N), unit)
	}
}
