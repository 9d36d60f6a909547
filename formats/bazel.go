package formats

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/trace"
)

// foldBazelAttempts moves the results of each test_attempts/attempt_N.xml into the test.xml beside
// that folder, which is where Bazel leaves a target's last attempt.
func foldBazelAttempts(files []file, reports []report) {
	type attempt struct {
		number int
		run    *testdelta.Run
	}
	attempts := map[string][]attempt{} // by the path of the last one
	for i, f := range files {
		if last, number := bazelAttempt(f.path); number > 0 && reports[i].run != nil {
			attempts[last] = append(attempts[last], attempt{number, reports[i].run})
		}
	}
	for i := 0; i < len(files) && len(attempts) > 0; i++ {
		earlier := attempts[filepath.Clean(files[i].path)]
		if earlier == nil || reports[i].run == nil {
			continue
		}
		slices.SortFunc(earlier, func(a, b attempt) int { return cmp.Compare(b.number, a.number) })
		for _, a := range earlier {
			addEarlier(reports[i].run, a.run.Results)
			a.run.Results = nil
		}
	}
}

// bazelAttempt returns the number of an earlier attempt's report, or 0, and the path of the last one's.
func bazelAttempt(path string) (last string, number int) {
	folder, name := filepath.Split(path)
	digits, ok := strings.CutPrefix(name, "attempt_")
	if !ok || filepath.Base(folder) != "test_attempts" {
		return "", 0
	}
	number, _ = strconv.Atoi(strings.TrimSuffix(digits, ".xml")) // zero for any other file
	return filepath.Join(folder, "..", "test.xml"), number
}

// addEarlier adds the failures of an attempt that came before all those that run has.
func addEarlier(run *testdelta.Run, earlier []testdelta.Result) {
	healthy := run.Counts().Ran() > 0 && !slices.ContainsFunc(run.Results, isCrash)
	at := make(map[testdelta.ID]int, len(run.Results))
	for i, r := range slices.Backward(run.Results) {
		at[r.Identity()] = i
	}
	for _, r := range earlier {
		if !r.Status.Red() {
			continue
		}
		if i, ok := at[r.Identity()]; ok {
			run.Results[i].Retries = slices.Concat(r.Retries, []testdelta.Attempt{trace.Attempt(&r)}, run.Results[i].Retries)
			continue
		}
		// A target that crashed is listed only then, so the later attempt's tests show that it is over.
		if r.StandsForSuite() && healthy {
			r = recovered(&r)
		}
		at[r.Identity()], run.Results = len(run.Results), append(run.Results, r)
	}
}

func isCrash(r testdelta.Result) bool { return r.Status.Red() && r.StandsForSuite() }
