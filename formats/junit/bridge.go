package junit

import (
	"errors"
	"strconv"

	gojunit "github.com/joshdk/go-junit"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
)

// FromSuites converts what github.com/joshdk/go-junit has read. Tests get the
// identities and messages that [Format.Read] gives them. Prefer that where the
// XML is at hand: go-junit drops retries, a suite's own errors and cases outside
// a suite, and keeps only the last outcome of a case.
func FromSuites(suites []gojunit.Suite) *testdelta.Run {
	var (
		in      scope
		results readtext.Pile
		walk    func([]gojunit.Suite)
	)
	walk = func(suites []gojunit.Suite) {
		for _, suite := range suites {
			leave := in.enter(readtext.Clean(suite.Name), suite.Properties["file"])
			for _, test := range suite.Tests {
				results.Add(fromTest(test).result(&in))
			}
			walk(suite.Suites)
			leave()
		}
	}
	walk(suites)
	return &testdelta.Run{Results: results.All()}
}

func fromTest(test gojunit.Test) *testCase {
	c := &testCase{
		class: readtext.Clean(test.Classname), name: readtext.Clean(test.Name), duration: max(test.Duration, 0),
		file: readtext.Clean(test.Properties["file"]),
	}
	_, named := test.Properties["name"]
	c.nameless = !named && test.Name == "" && test.Properties != nil
	c.declared.read([]byte(test.Properties["status"]))
	c.declared.read([]byte(test.Properties["result"]))
	c.line, _ = strconv.Atoi(test.Properties["line"]) // zero if unknown

	o := outcome{message: readtext.Clean(test.Message)}
	if detail, ok := errors.AsType[gojunit.Error](test.Error); ok {
		o.kind, o.body = readtext.Clean(detail.Type), readtext.Clean(detail.Body)
	} else if test.Error != nil {
		o.body = readtext.Clean(test.Error.Error())
	}
	switch test.Status {
	case gojunit.StatusPassed:
		return c
	case gojunit.StatusSkipped:
		o.status = testdelta.Skipped
	case gojunit.StatusFailed:
		o.status = testdelta.Failed
	default:
		o.status = testdelta.Broken
	}
	c.outcomes = []outcome{o}
	return c
}
