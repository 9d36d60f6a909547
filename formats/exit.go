package formats

import (
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// addExitStatus records the runner's exit status. It adds a broken result if the run's red tests
// do not explain that status.
func addExitStatus(run *testdelta.Run, code int) {
	if run.ExitCode = code; code == 0 {
		return
	}
	if why := Unexplained(code, run.Counts().Red()); why != "" {
		run.Results = append(run.Results, testdelta.Result{
			ID: testdelta.ID{Name: failtext.ExitStatus}, Status: testdelta.Broken, Ownerless: true, Trace: why,
		})
	}
}

// Unexplained says why a count of red tests does not explain a runner's exit status, or returns
// "" if it does.
func Unexplained(code, red int) string {
	switch {
	case code != 0 && red == 0:
		return fmt.Sprintf("the test runner exited with status %d, but its reports show no failure", code)
	case killed(code) && code != red: // Mocha's status is the number of failures
		return fmt.Sprintf("the test runner exited with status %d, which means that it was killed, crashed or ran out of time", code)
	}
	return ""
}

// killed reports whether an exit status is that of timeout(1), of a process that a signal ended,
// or of a crash on Windows.
func killed(code int) bool {
	return code == 124 || code > 128 && code <= 128+64 || code < 0 || code > 0xffff
}

// maxRedReports limits the digests kept for a run, in which thousands of files may hold failures.
const maxRedReports = 32

// setRedReports fills in the run's RedReports and Written.
func setRedReports(run *testdelta.Run, reports []report) {
	known, collected := true, uint64(0)
	for _, r := range reports {
		switch {
		case !r.found:
			continue
		case r.run == nil: // the files of a Collector count as one
			collected += r.digest
		case slices.ContainsFunc(r.run.Results, func(r testdelta.Result) bool { return r.Status.Red() }):
			run.RedReports = append(run.RedReports, r.digest)
		default:
			continue
		}
		if known = known && !r.written.IsZero(); r.written.After(run.Written) {
			run.Written = r.written
		}
	}
	if collected != 0 {
		run.RedReports = append(run.RedReports, collected)
	}
	slices.Sort(run.RedReports)
	if run.RedReports = run.RedReports[:min(len(run.RedReports), maxRedReports)]; !known {
		run.Written = time.Time{}
	}
}
