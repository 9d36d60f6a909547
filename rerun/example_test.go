package rerun_test

import (
	"fmt"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/rerun"
)

// This drives the policy by hand, for a test that fails on the change and passes at the base.
func ExampleDecide() {
	failure := testdelta.Failure{Status: testdelta.Failed, Message: "the total is 3"}
	c := rerun.Case{Failure: failure, Base: "9f2c1ab0"}
	d := rerun.Decide(c)
	for ; d.Verdict == ""; d = rerun.Decide(c) {
		try := testdelta.Try{AtBase: d.Next.AtBase, Extent: d.Next.Extent, Failure: failure}
		if try.AtBase {
			try.Failure = testdelta.Failure{Status: testdelta.Passed}
		}
		c.Tries = append(c.Tries, try)
	}
	fmt.Printf("%s: %s\n", d.Verdict, d.Reason)
	// Output: introduced: failed 6 of 6 here, 0 of 3 at 9f2c1ab0
}
