package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// SortedTests returns tests in the order of every report: by environment,
// suite and name, and then by outcome.
func SortedTests(tests []*gate.Test) []*gate.Test {
	return sorted(len(tests),
		func(i int) (*gate.Test, group, string) {
			return tests[i], group{tests[i].Env, tests[i].Suite}, tests[i].Name
		}, compareNamesakes)
}

func compareNamesakes(a, b *gate.Test) int {
	return cmp.Or(compareSameName(a.Result, b.Result), cmp.Compare(a.Transition, b.Transition),
		cmp.Compare(a.Verdict, b.Verdict), cmp.Compare(a.Was, b.Was), cmp.Compare(a.Usual, b.Usual))
}

// LargestFirst is [SortFirst] for tests whose durations changed, by the size of the change.
func LargestFirst(tests []*gate.Test, n int) []*gate.Test {
	return SortFirst(tests, n, func(a, b *gate.Test) int {
		if order := cmp.Compare((b.Duration - b.Usual).Abs(), (a.Duration - a.Usual).Abs()); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Env, b.Env), strings.Compare(a.Suite, b.Suite), strings.Compare(a.Name, b.Name), compareNamesakes(a, b))
	})
}

// SortFirst moves the n items that sort first to the front, in order, and returns items.
// It takes no time to sort the rest.
func SortFirst[T any](items []T, n int, compare func(a, b T) int) []T {
	first := items[:min(n, len(items))]
	slices.SortFunc(first, compare)
	for i := len(first); i < len(items) && n > 0; i++ {
		if item := items[i]; compare(item, first[n-1]) < 0 {
			at, _ := slices.BinarySearchFunc(first, item, compare)
			items[i] = first[n-1]
			copy(first[at+1:], first[at:])
			first[at] = item
		}
	}
	return items
}

// SortedResults is [SortedTests] for a run that was not judged.
func SortedResults(run *testdelta.Run) []*testdelta.Result {
	return sorted(len(run.Results), func(i int) (*testdelta.Result, group, string) {
		r := &run.Results[i]
		return r, group{suite: r.Suite}, r.Name
	}, compareSameName)
}

// SortedRuns returns runs ordered by environment.
func SortedRuns(runs []*testdelta.Run) []*testdelta.Run {
	return slices.SortedStableFunc(slices.Values(runs), func(a, b *testdelta.Run) int { return cmp.Compare(a.Env, b.Env) })
}

// CompareResults orders results as [SortedResults] does.
func CompareResults(a, b *testdelta.Result) int {
	if order := strings.Compare(a.Suite, b.Suite); order != 0 {
		return order
	}
	if order := strings.Compare(a.Name, b.Name); order != 0 {
		return order
	}
	return compareSameName(a, b)
}

// compareSameName orders results that share a name by their other fields, so that the order of
// the input does not show.
func compareSameName(a, b *testdelta.Result) int {
	return cmp.Or(cmp.Compare(a.Status, b.Status), cmp.Compare(a.Message, b.Message),
		cmp.Compare(a.Duration, b.Duration), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
		cmp.Compare(len(a.Retries), len(b.Retries)), cmp.Compare(a.Trace, b.Trace), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Scope, b.Scope))
}

type group struct{ env, suite string }

// sorted orders n items by group, then by name, then by tie. It sorts each group on its own,
// which is faster than one large sort: suite names are long and similar, and so slow to compare.
func sorted[T any](n int, at func(int) (item T, in group, name string), tie func(a, b T) int) []T {
	type named struct {
		name string
		item T
	}
	type bucket struct {
		group
		items []named
	}
	var (
		buckets []*bucket
		last    *bucket
		byGroup = map[group]*bucket{}
	)
	for i := range n {
		item, in, name := at(i)
		if last == nil || last.group != in {
			if last = byGroup[in]; last == nil {
				last = &bucket{group: in}
				byGroup[in], buckets = last, append(buckets, last)
			}
		}
		last.items = append(last.items, named{name, item})
	}
	slices.SortFunc(buckets, func(a, b *bucket) int {
		return cmp.Or(strings.Compare(a.env, b.env), strings.Compare(a.suite, b.suite))
	})
	items := make([]T, 0, n)
	for _, each := range buckets {
		slices.SortFunc(each.items, func(a, b named) int {
			if order := strings.Compare(a.name, b.name); order != 0 {
				return order
			}
			return tie(a.item, b.item)
		})
		for _, n := range each.items {
			items = append(items, n.item)
		}
	}
	return items
}
