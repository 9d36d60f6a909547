package formats

import (
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/trace"
)

// repeatsToRetries merges the results of one test: the last is its result, and the earlier ones
// become its retries. A repeat that did not run, such as a skip, does not replace one that did.
func repeatsToRetries(results []testdelta.Result) []testdelta.Result {
	at := make(map[testdelta.ID]int, len(results))
	folded := results[:0]
	for _, r := range results {
		i, repeated := at[r.Identity()]
		switch {
		case !repeated:
			at[r.Identity()] = len(folded)
			folded = append(folded, r)
		case r.Status.Significant() || !folded[i].Status.Significant():
			last := &folded[i]
			r.Retries = append(append(last.Retries, trace.Attempt(last)), r.Retries...)
			*last = r
		}
	}
	return slices.Clip(folded)
}

// noteRepeats adds a note if a test fails and then passes, which suggests a rerun that the runner
// did not mark.
func noteRepeats(run *testdelta.Run) {
	red := map[testdelta.ID]bool{}
	for i := range run.Results {
		switch r := &run.Results[i]; {
		case r.Status.Red():
			red[r.Identity()] = true
		case r.Status == testdelta.Passed && red[r.Identity()]:
			run.Notes = append(run.Notes, fmt.Sprintf(
				"%s failed and then passed. Each result counts; if the runner reran it, use --repeats retries", r.ID))
			return
		}
	}
}
