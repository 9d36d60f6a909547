package view_test

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta/report/internal/view"
)

func TestSortFirstStartsAsAWholeSortDoesAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, n := rapid.SliceOf(rapid.IntRange(0, 20)).Draw(t, "items"), rapid.IntRange(0, 12).Draw(t, "n")
		want := slices.Sorted(slices.Values(items))
		got := view.SortFirst(items, n, cmp.Compare[int])
		if slices.Sort(got[min(n, len(got)):]); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
