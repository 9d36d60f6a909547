package formats

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/trace"
)

// maxNamesakes is how many tests of one name are searched for a scope that fits.
const maxNamesakes = 64

// repeatsToRetries merges the results of one test: the last is its result, and the earlier ones
// become its retries. A repeat that did not run, such as a skip, does not replace one that did.
// The results are those of the reports, in order.
func repeatsToRetries(results []testdelta.Result, reports []report) []testdelta.Result {
	var (
		folded    = results[:0]
		at        = make(map[testdelta.ID]int, len(results))
		namesakes = map[testdelta.ID][]int{} // of the tests that have a scope
		classes   = classFailuresIn(results)
		earlier   int // how many of folded are from earlier reports
		end       int // of the current report's results
	)
	for n, r := range results {
		for ; n == end && len(reports) > 0; reports = reports[1:] {
			if earlier = len(folded); reports[0].run != nil {
				end += len(reports[0].run.Results)
			}
		}
		i, repeated := at[r.Identity()]
		if !repeated {
			i, repeated = onlyFit(r.ID, folded, at, namesakes)
			repeated = repeated && i < earlier // one report spells a file in one way
		}
		switch {
		case !repeated:
			if i = len(folded); r.Scope != "" {
				namesakes[r.Unscoped()] = append(namesakes[r.Unscoped()], i)
			}
			at[r.Identity()], folded = i, append(folded, r)
		case r.Status.Significant() || !folded[i].Status.Significant():
			last := &folded[i]
			r.Retries = append(append(last.Retries, trace.Attempt(last)), r.Retries...)
			*last = r
		}
		classes.see(&r, i)
	}
	classes.clear(folded)
	return slices.Clip(folded)
}

// onlyFit finds the one test that id may be. The report of a rerun may give less of a file's path, or none.
func onlyFit(id testdelta.ID, tests []testdelta.Result, at map[testdelta.ID]int, namesakes map[testdelta.ID][]int) (found int, ok bool) {
	if id.Scope == "" && len(namesakes) == 0 {
		return 0, false
	}
	others, fits := namesakes[id.Unscoped()], 0
	if i, ok := at[id.Unscoped()]; ok {
		others = append(slices.Clip(others), i)
	}
	for i := 0; i < len(others) && len(others) <= maxNamesakes; i++ {
		if tests[others[i]].Matches(id) {
			found, fits = others[i], fits+1
		}
	}
	return found, fits == 1
}

// recovered returns a pass that has a failure as its last retry.
func recovered(r *testdelta.Result) testdelta.Result {
	return testdelta.Result{ID: r.ID, Status: testdelta.Passed, Retries: append(r.Retries, trace.Attempt(r))}
}

// keepFailureBeforeSkip makes a test red if it failed, and was then only skipped.
func keepFailureBeforeSkip(r *testdelta.Result) {
	if len(r.Retries) == 0 || r.Status.Significant() {
		return
	}
	n := len(r.Retries) - 1
	for n > 0 && !r.Retries[n].Status.Significant() {
		n--
	}
	if a := r.Retries[n]; a.Status.Red() {
		r.Trace = "this attempt failed, and the one after it was " + r.Status.String()
		r.Status, r.Duration, r.Message, r.Fingerprint, r.Retries = a.Status, a.Duration, a.Message, a.Fingerprint, r.Retries[:n]
		if a.Fingerprint != nil && len(a.Fingerprint.Places) > 0 {
			r.File, r.Line = a.Fingerprint.Places[0].File, a.Fingerprint.Places[0].Line
		}
	}
}

// dropEchoes keeps one of the equal failures of a Python module, which each worker or shard
// that loads it reports. Other runners may give two failures one name and text, so theirs all count.
func dropEchoes(results []testdelta.Result) []testdelta.Result {
	type failure struct {
		id                     testdelta.ID
		message, lines, places string
	}
	seen, kept := map[failure]bool{}, 0
	for i := range results {
		if r := &results[i]; r.Ownerless && r.Message != "" && r.Fingerprint != nil && strings.Contains(r.Message+r.File, ".py") {
			f := failure{r.ID, r.Message, r.Fingerprint.Lines, fmt.Sprint(r.Fingerprint.Places)}
			if seen[f] {
				continue
			}
			seen[f] = true
		}
		if kept != i {
			results[kept] = results[i]
		}
		kept++
	}
	return results[:kept]
}

// noteRepeats adds a note if a test fails and then passes, which suggests a rerun that the runner
// did not mark.
func noteRepeats(run *testdelta.Run) {
	var (
		seed      = maphash.MakeSeed()
		red       = map[uint64]struct{}{} // hashes of ids
		redSuites = map[string]bool{}     // most suites have no failure to look up
		suite     string
		inRed     bool
	)
	isRed := func(r *testdelta.Result) bool {
		_, ok := red[maphash.Comparable(seed, r.Identity())]
		return ok
	}
	for i := range run.Results {
		r := &run.Results[i]
		if r.Suite != suite {
			suite, inRed = r.Suite, redSuites[r.Suite]
		}
		switch {
		case r.Status.Red():
			red[maphash.Comparable(seed, r.Identity())], redSuites[suite], inRed = struct{}{}, true, true
		case r.Status == testdelta.Passed && inRed && isRed(r):
			run.Notes = append(run.Notes, fmt.Sprintf(
				"%s failed and then passed. Each result counts; if the runner reran it, use --repeats retries", r.ID))
			return
		}
	}
}
