package formatstest_test

import (
	"fmt"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/junit"
)

var sample = formatstest.Sample{
	Name:   "a pass and a failure",
	Report: "<testsuite>\n<testcase name='a'/>\n<testcase name='b'><failure/></testcase>\n</testsuite>\n",
	Counts: testdelta.Counts{Total: 2, Passed: 1, Failed: 1},
}

func TestRun(t *testing.T) { formatstest.Run(t, junit.Format{}, sample) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, junit.Format{}, sample) }

// A format's test file declares its samples, and hands them to Run in a test
// and to Fuzz in a fuzz target, as this file does.
func Example() {
	fmt.Println(junit.Format{}.Detect([]byte(sample.Report)), sample.Counts.Red())
	// Output: true 1
}
