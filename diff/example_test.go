package diff_test

import (
	"fmt"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
)

func ExampleCompare() {
	before := &testdelta.Run{Results: []testdelta.Result{
		{ID: testdelta.ID{Name: "pay"}, Status: testdelta.Passed},
		{ID: testdelta.ID{Name: "ship"}, Status: testdelta.Passed},
	}}
	after := &testdelta.Run{Results: []testdelta.Result{
		{ID: testdelta.ID{Name: "pay"}, Status: testdelta.Failed},
		{ID: testdelta.ID{Name: "refund"}, Status: testdelta.Passed},
	}}

	delta := diff.Compare(after, testdelta.PastOf(before))
	for _, c := range append(delta.Changes, delta.Removed...) {
		fmt.Println(c.Name, c.Transition)
	}
	// Output:
	// pay regressed
	// refund new
	// ship removed
}
