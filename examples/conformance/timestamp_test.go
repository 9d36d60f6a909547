package conformance_test

import (
	"fmt"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/examples/conformance"
	"github.com/testdelta/testdelta/gate/gatetest"
)

// The grammar is in section 5.6 of RFC 3339, and its restrictions in 5.7.
var cases = []struct{ suite, name, text string }{
	{"valid", "utc", "1985-04-12T23:20:50Z"},
	{"valid", "fraction", "1985-04-12T23:20:50.52Z"},
	{"valid", "offset", "1996-12-19T16:39:57-08:00"},
	{"valid", "leap-day", "2000-02-29T00:00:00Z"},
	{"valid", "leap-second", "1990-12-31T23:59:60Z"},
	{"valid", "lower-case", "1985-04-12t23:20:50z"},
	{"invalid", "no-offset", "1985-04-12T23:20:50"},
	{"invalid", "no-leap-day", "1900-02-29T00:00:00Z"},
	{"invalid", "hour-24", "1985-04-12T24:00:00Z"},
	{"invalid", "one-digit-hour", "1985-04-12T3:20:50Z"},
	{"invalid", "decimal-comma", "1985-04-12T23:20:50,52Z"},
}

func TestRFC3339(t *testing.T) {
	var run testdelta.Run
	for _, c := range cases {
		result := testdelta.Result{ID: testdelta.ID{Suite: c.suite, Name: c.name}, Status: testdelta.Passed}
		if _, err := conformance.Parse(c.text); (err == nil) != (c.suite == "valid") {
			result.Status, result.Message = testdelta.Failed, fmt.Sprintf("Parse(%s): error is %v", c.text, err)
		}
		run.Results = append(run.Results, result)
	}
	gatetest.MatchBaseline(t, "testdata/expected.txt", &run)
}
