package view_test

import (
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report/internal/view"
)

func TestWholeFailureHasTheMessageOnce(t *testing.T) {
	for _, c := range []struct{ message, trace, want string }{
		{"got 3", "got 3\n at a", "got 3\n at a"},
		{"got 3", "org.junit.AssertionError: got 3\n at a", "org.junit.AssertionError: got 3\n at a"},
		{"got 3", "AssertionError [ERR_ASSERTION]: got 3\n at a", "AssertionError [ERR_ASSERTION]: got 3\n at a"},
		{"got 3 want 4", "Error: got 3\nwant 4\n at a", "Error: got 3 want 4\n at a"},
		{"got 3", " at a", "got 3\n at a"},
		// Source code that has the message is no exception's name.
		{"assert 1 == 2", ">   def test(): assert 1 == 2\nE   assert 1 == 2", "assert 1 == 2\n>   def test(): assert 1 == 2\nE   assert 1 == 2"},
	} {
		if got := view.WholeFailure(&testdelta.Result{Message: c.message, Trace: c.trace}); got != c.want {
			t.Errorf("%q with %q = %q, want %q", c.message, c.trace, got, c.want)
		}
	}
}

func TestNamesAreNeitherDoubledNorAmbiguous(t *testing.T) {
	ids := []testdelta.ID{
		{Suite: "cart checks out", Name: "cart checks out"},
		{Suite: "checks out", Name: "cart checks out"},
		{Suite: "shop.Cart", Name: "shop.Cart.Adds"},
		{Suite: "cart", Name: "cartridges fit"},
		{Suite: "till", Name: "opens", Scope: "a.js"},
		{Suite: "till", Name: "opens", Scope: "b.js"},
		{Suite: "till", Name: "closes", Scope: "a.js"},
	}
	names := view.NamesOf(func(id *testdelta.ID) *testdelta.ID { return id }, ids)
	for i, want := range []string{
		"cart checks out", "cart checks out", "shop.Cart.Adds", "cart cartridges fit", "till opens (a.js)", "till opens (b.js)", "till closes",
	} {
		if got := names.Of(ids[i], ""); got != want {
			t.Errorf("%+v is named %q, want %q", ids[i], got, want)
		}
	}
}
