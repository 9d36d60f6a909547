// Package workload generates the runs and reports that benchmarks work on.
package workload

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
)

// Suite is a project's tests as they change from run to run. In each run about
// one test in a hundred is red from a standing failure or a flake, and two are
// skipped. Durations span 1 ms to 10 s with 20% of noise, and one test gets a
// new name in every other run.
type Suite struct {
	random *rand.Rand
	tests  []test
	named  int
}

type test struct {
	id     testdelta.ID
	ms     float64
	flaky  bool
	broken int // runs to go
}

// NewSuite returns a suite of n tests, which is the same each time.
func NewSuite(n int) *Suite {
	s := &Suite{random: rand.New(rand.NewPCG(1, 2)), tests: make([]test, n)}
	for i := range s.tests {
		s.tests[i] = test{
			id:    testdelta.ID{Suite: fmt.Sprintf("com.example.shop.module%d.Cart%dTest", i/1000, i/50), Name: s.name()},
			ms:    math.Pow(10, 4*math.Pow(s.random.Float64(), 2)),
			flaky: s.random.IntN(20) == 0,
		}
		if s.random.IntN(200) == 0 {
			s.tests[i].broken = s.random.IntN(50)
		}
	}
	return s
}

func (s *Suite) name() string {
	verbs, nouns := []string{"adds", "rejects", "rounds", "ships", "refunds"}, []string{"Item", "Coupon", "Parcel", "Invoice", "Tax"}
	s.named++
	return fmt.Sprintf("%s%sWhenThe%sIsDue%d", verbs[s.random.IntN(5)], nouns[s.random.IntN(5)], nouns[s.random.IntN(5)], s.named)
}

// Next returns the suite's next run.
func (s *Suite) Next() *testdelta.Run {
	if s.random.IntN(2) == 0 {
		s.tests[s.random.IntN(len(s.tests))].id.Name = s.name()
	}
	run := &testdelta.Run{Results: make([]testdelta.Result, len(s.tests))}
	for i := range s.tests {
		t, r := &s.tests[i], &run.Results[i]
		r.ID, r.Status = t.id, testdelta.Passed
		r.Duration = time.Duration(math.Round(t.ms*math.Exp(0.2*s.random.NormFloat64()))) * time.Millisecond
		if t.broken == 0 && s.random.IntN(5000) == 0 {
			t.broken = s.random.IntN(50)
		}
		switch {
		case i%50 == 49:
			r.Status, r.Duration = testdelta.Skipped, 0
		case t.broken > 0:
			t.broken--
			r.Status, r.Message = testdelta.Failed, fmt.Sprintf("expected: <%d> but was: <%d>", i, i+1)
		case t.flaky && s.random.IntN(10) == 0:
			r.Status, r.Message = testdelta.Broken, fmt.Sprintf("connect to 127.0.0.1:%d failed: Connection refused", 32768+s.random.IntN(28000))
		}
		if r.Status.Red() {
			r.Trace = r.Message + strings.Repeat(fmt.Sprintf("\n\tat %s.%s(CartTest.java:%d)", r.Suite, r.Name, 20+i%400), 9)
		}
	}
	return run
}
