package testdelta_test

import (
	"fmt"
	"time"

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

// A builder keeps only what judging reads: all of a red test's results, and the latest of any other's.
func ExamplePastBuilder() {
	pay, ship := testdelta.ID{Name: "pay"}, testdelta.ID{Name: "ship"}
	run := func(payStatus testdelta.Status) *testdelta.Run {
		return &testdelta.Run{Results: []testdelta.Result{{ID: pay, Status: payStatus}, {ID: ship, Status: testdelta.Passed}}}
	}
	builder := testdelta.NewPastBuilder(run(testdelta.Failed), testdelta.Names{}, testdelta.Needs{})
	for range 5 { // the earlier runs, newest first
		builder.Add(run(testdelta.Passed))
	}
	past := builder.Past()
	fmt.Println("pay:", len(past.Of(pay).Samples), "ship:", len(past.Of(ship).Samples))
	// Output: pay: 5 ship: 1
}

func ExampleNeeds() {
	pay := testdelta.ID{Name: "pay"}
	run := &testdelta.Run{Results: []testdelta.Result{{ID: pay, Status: testdelta.Passed, Duration: time.Second}}}
	needs := testdelta.Needs{Samples: 40}.With(testdelta.Needs{Durations: true})

	builder := testdelta.NewPastBuilder(run, testdelta.Names{}, needs)
	for range 100 {
		builder.Add(run)
	}
	history := builder.Past().Of(pay)
	oldest, known := history.Samples[39].Duration()
	fmt.Println(len(history.Samples), history.More, oldest, known)
	// Output: 40 true 1s true
}
