package testdelta_test

import (
	"fmt"

	"github.com/testdelta/testdelta"
)

func ExamplePastOf() {
	pay := testdelta.ID{Suite: "shop", Name: "pay"}
	run := func(id string, status testdelta.Status) *testdelta.Run {
		return &testdelta.Run{Info: testdelta.Info{ID: id}, Results: []testdelta.Result{{ID: pay, Status: status}}}
	}
	past := testdelta.PastOf(run("tuesday", testdelta.Skipped), run("monday", testdelta.Passed))

	latest := past.Of(pay).Latest()
	fmt.Println(latest.Status, "in", latest.Run.ID, "-", latest.Run.Back, "runs back")
	// Output: passed in monday - 2 runs back
}

func ExampleRun_Counts() {
	run := testdelta.Run{Results: []testdelta.Result{
		{Status: testdelta.Passed}, {Status: testdelta.Broken}, {Status: testdelta.Skipped},
	}}
	counts := run.Counts()
	fmt.Println(counts.Ran(), "ran; pass rate", counts.PassRate())
	// Output: 2 ran; pass rate 0.5
}
