package flaky_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
)

// A detector of one's own can add to the default one.
func ExampleFunc() {
	detector := flaky.Func(func(c flaky.Case) (string, bool) {
		if strings.Contains(c.Result.Message, "rate limit") {
			return "the sandbox throttles us", true
		}
		return flaky.Evidence{}.Excuse(c)
	})

	pay := testdelta.ID{Name: "pay"}
	before := &testdelta.Run{Results: []testdelta.Result{{ID: pay, Status: testdelta.Passed}}}
	now := &testdelta.Run{Results: []testdelta.Result{{ID: pay, Status: testdelta.Failed, Message: "rate limit hit"}}}
	outcome, err := gate.Gate{Detector: detector}.Check(now, testdelta.PastOf(before))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Tests[0].Verdict, "-", outcome.Tests[0].Reason)
	// Output: flaky - the sandbox throttles us
}
