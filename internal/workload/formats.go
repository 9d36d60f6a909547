package workload

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/testdelta/testdelta"
)

// Format writes runs as one kind of report. Suites and names must need no
// escaping, and a suite's results must be adjacent, as in the runs of a [Suite].
type Format struct {
	Name   string
	encode func(*testdelta.Run) []byte // nil for Allure, which has a file for each result
}

// Formats returns a Format for each built-in reader.
func Formats() []Format {
	return []Format{
		{"junit", JUnit}, {"gotest", goTest}, {"tap", tap}, {"ctrf", ctrf}, {"hitspec", hitspec},
		{"trx", trx}, {"nunit", nunit}, {"xunit", xunit}, {"testng", testNG}, {"allure", nil},
		{"jest", jest}, {"mocha", mocha}, {"playwright", playwright}, {"rspec", rspec},
		{"pytest", pytest}, {"googletest", googletest}, {"libtest", libtest},
		{"cucumber", cucumber}, {"cucumber-messages", cucumberMessages}, {"opentest", openTest},
	}
}

// Write writes a run to path, which becomes a file or, for Allure, a folder.
func (f Format) Write(path string, run *testdelta.Run) error {
	if f.encode != nil {
		return os.WriteFile(path, f.encode(run), 0o600)
	}
	if err := os.MkdirAll(path, 0o750); err != nil {
		return err
	}
	for i, r := range run.Results {
		if err := os.WriteFile(filepath.Join(path, guid(i)+"-result.json"), allure(i, r), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func guid(i int) string { return fmt.Sprintf("%08x-0000-4000-8000-%012x", uint32(i)*2654435761, i) }

// word picks what a format calls a result's status.
func word(r testdelta.Result, passed, failed, broken, skipped string) string {
	return [...]string{
		testdelta.Passed: passed, testdelta.Failed: failed, testdelta.Broken: broken, testdelta.Skipped: skipped,
	}[r.Status]
}

// suites splits a run where the suite changes.
func suites(run *testdelta.Run) (all [][]testdelta.Result) {
	start := 0
	for i, r := range run.Results {
		if i+1 == len(run.Results) || run.Results[i+1].Suite != r.Suite {
			all, start = append(all, run.Results[start:i+1]), i+1
		}
	}
	return all
}
