package gatetest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/gatetest"
)

// printer stands in for a test's *testing.T, and prints its failures.
type printer struct{ testing.TB }

func (printer) Helper() {}

func (printer) Errorf(format string, args ...any) {
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		fmt.Println(strings.Join(strings.Fields(line), " ")) // go-cmp varies its spaces
	}
}

func ExampleNoRegressions() {
	t := printer{}
	baseline := gatetest.Run(t, "passed cart checkout", "failed cart refund # no gateway")
	current := gatetest.Run(t, "failed cart checkout # want 3, got 4", "failed cart refund # no gateway")

	gatetest.NoRegressions(t, baseline, current)
	// Output:
	// noIntroduced: 1 test failed because of this change
	// (-baseline +current):
	// map[string]string{
	// - "cart checkout": "passed",
	// + "cart checkout": "failed: want 3, got 4",
	// }
}

func ExampleBreaks() {
	t := printer{}
	rule := gate.Forbid("payments", "failed in payments", gate.InSuite("pay*").And(gate.WithVerdict(gate.Inherited)))
	run := gatetest.Run(t, "failed payments refund", "failed search typo")

	gatetest.Breaks(t, rule, run, run, "payments refund") // as expected, so silent
	gatetest.Breaks(t, rule, run, gatetest.Run(t, "passed payments refund"))
	// Output: rule "payments" holds, but should block
}
