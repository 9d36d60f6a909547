package formats

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
)

// separateNamesakes adds a group's scope to those of its tests that have a namesake in another
// group. Other tests stay as they are, since a suite's name is less stable than a test's.
func separateNamesakes(reports []report) {
	classes := sharedClasses(reports)
	if len(classes) == 0 {
		return
	}
	var (
		first  = map[testdelta.ID]string{} // the scope of each test's first group
		shared = map[testdelta.ID]bool{}
	)
	for scope, results := range groupsOf(reports) {
		if !slices.ContainsFunc(results, func(r testdelta.Result) bool { return classes[r.Suite] }) || isVarying(scope) {
			continue
		}
		for i := range results {
			if id := results[i].ID; first[id] == "" {
				first[id] = scope
			} else if first[id] != scope {
				shared[id] = true
			}
		}
	}
	for scope, results := range groupsOf(reports) {
		if !slices.ContainsFunc(results, func(r testdelta.Result) bool { return shared[r.ID] }) || isVarying(scope) {
			continue
		}
		for i := range results {
			if r := &results[i]; shared[r.ID] {
				r.Scope = strings.TrimSuffix(scope+"/"+r.Scope, "/")
			}
		}
	}
}

// sharedClasses returns the suites of tests that may be in several groups. Most reports
// have none, which hashes show much sooner than the tests' names.
func sharedClasses(reports []report) map[string]bool {
	n := 0
	for _, results := range groupsOf(reports) {
		if n++; len(results) > 0 && results[0].Suite != results[len(results)-1].Suite {
			n += len(results)
		}
	}
	first, shared := make(map[uint64]uint64, n), map[string]bool{}
	for scope, results := range groupsOf(reports) {
		group := xxhash.Sum64String(scope)
		for i := range results {
			if i > 0 && results[i].Suite == results[i-1].Suite {
				continue
			}
			class := xxhash.Sum64String(results[i].Suite)
			if in, ok := first[class]; !ok {
				first[class] = group
			} else if in != group {
				shared[results[i].Suite] = true
			}
		}
	}
	return shared
}

func isVarying(scope string) bool {
	suite, ok := strings.CutPrefix(scope, readtext.SuiteScope)
	return ok && readtext.Varies(strings.ReplaceAll(suite, "%2F", "/"))
}

// groupsOf yields each group's scope and results. It yields nothing if all have one scope.
func groupsOf(reports []report) func(yield func(string, []testdelta.Result) bool) {
	first, several := "", false
	for _, r := range reports {
		for _, g := range r.groups {
			if first == "" {
				first = g.Scope
			}
			several = several || g.Scope != first && g.Scope != ""
		}
	}
	return func(yield func(string, []testdelta.Result) bool) {
		for i := 0; several && i < len(reports); i++ {
			for _, g := range reports[i].groups {
				if g.Scope != "" && !yield(g.Scope, reports[i].run.Results[g.From:g.To]) {
					return
				}
			}
		}
	}
}
