package flaky_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
)

func ExampleSignature() {
	fmt.Println(flaky.Signature("dial tcp 127.0.0.1:40517: timed out after 2.5s"))
	// Output: dial tcp #: timed out after #
}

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
