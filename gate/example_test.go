package gate_test

import (
	"fmt"
	"log"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

func Example() {
	main := &testdelta.Run{Results: []testdelta.Result{
		{ID: testdelta.ID{Name: "pay"}, Status: testdelta.Passed},
		{ID: testdelta.ID{Name: "export"}, Status: testdelta.Failed},
	}}
	change := &testdelta.Run{Results: []testdelta.Result{
		{ID: testdelta.ID{Name: "pay"}, Status: testdelta.Failed},
		{ID: testdelta.ID{Name: "export"}, Status: testdelta.Failed},
	}}

	outcome, err := gate.Gate{}.Check(change, testdelta.PastOf(main))
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range outcome.Tests {
		fmt.Printf("%s is %s: %s\n", t.Name, t.Verdict, t.Reason)
	}
	fmt.Println("passed:", outcome.Passed())
	// Output:
	// pay is introduced: passed in the baseline run
	// export is inherited: red in the baseline run too
	// passed: false
}

func ExampleOnly() {
	run := &testdelta.Run{Results: []testdelta.Result{
		{ID: testdelta.ID{Suite: "unit.Cart", Name: "add"}, Status: testdelta.Passed, Duration: 3 * time.Second},
		{ID: testdelta.ID{Suite: "e2e.Shop", Name: "buy"}, Status: testdelta.Passed, Duration: time.Minute},
	}}
	g := gate.Gate{Rules: []gate.Rule{
		gate.Only(gate.InSuite("unit.*"), gate.MaxDuration(time.Second)),
		gate.Warn(gate.MinTestsCount(100)),
		gate.Forbid("noSkips", "were skipped", gate.WithStatus(testdelta.Skipped)),
	}}

	outcome, err := g.Check(run, testdelta.Past{})
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range outcome.Violations {
		fmt.Printf("%s: %s (warning: %t)\n", v.Rule, v.Message, v.Warning)
	}
	// Output:
	// maxDuration: 1 test took longer than 1s (warning: false)
	// minTestsCount: the number of tests is 2, under the minimum of 100 (warning: true)
}

func ExampleForbidRemoved() {
	pay := testdelta.Result{ID: testdelta.ID{Suite: "unit.Cart", Name: "pay"}, Status: testdelta.Passed}
	audit := testdelta.Result{ID: testdelta.ID{Suite: "security.Log", Name: "audit"}, Status: testdelta.Passed}
	before := &testdelta.Run{Results: []testdelta.Result{pay, audit}}
	now := &testdelta.Run{Results: []testdelta.Result{pay}}

	g := gate.Gate{Rules: []gate.Rule{gate.ForbidRemoved("keepSecurityTests", gate.InSuite("security.*"))}}
	outcome, err := g.Check(now, testdelta.PastOf(before))
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range outcome.Violations {
		fmt.Printf("%s: %s: %s\n", v.Rule, v.Message, v.Tests[0])
	}
	// Output: keepSecurityTests: 1 test removed: security.Log audit
}

// A rule says what history it reads, and the gate passes that on to whatever makes the past.
func ExampleGate_Needs() {
	proven := gate.Forbid("proven", "have fewer than 3 earlier results", func(t *gate.Test) bool {
		return t.History == nil || len(t.History.Samples) < 3
	})
	proven.Needs = testdelta.Needs{Samples: 3}
	g := gate.Gate{Rules: []gate.Rule{proven}}

	run := &testdelta.Run{Results: []testdelta.Result{{ID: testdelta.ID{Name: "pay"}, Status: testdelta.Passed}}}
	builder := testdelta.NewPastBuilder(run, testdelta.Names{}, g.Needs())
	for range 10 {
		builder.Add(run)
	}
	outcome, err := g.Check(run, builder.Past())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("samples:", len(outcome.Tests[0].History.Samples), "passed:", outcome.Passed())
	// Output: samples: 3 passed: true
}
