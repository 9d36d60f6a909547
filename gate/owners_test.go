package gate_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

func ownedBySuite(r *testdelta.Result) []string { return []string{"@Shop/" + r.Suite} }

func ExampleOwnedBy() {
	run := &testdelta.Run{Results: []testdelta.Result{
		{ID: testdelta.ID{Suite: "pay", Name: "refund"}, Status: testdelta.Skipped},
		{ID: testdelta.ID{Suite: "web", Name: "menu"}, Status: testdelta.Skipped},
		{ID: testdelta.ID{Suite: "web", Name: "home"}, Status: testdelta.Passed},
	}}
	rule := gate.Forbid("paySkips", "skipped", gate.OwnedBy("shop/pay").And(gate.WithStatus(testdelta.Skipped)))
	// Package owners has a function that goes by CODEOWNERS.
	o, _ := gate.Gate{Owners: ownedBySuite, Rules: []gate.Rule{rule}}.Check(run, testdelta.PastOf(run))
	fmt.Println(o.Violations[0].Message, o.Violations[0].Tests[0].Owners())

	o, _ = gate.Gate{Rules: []gate.Rule{rule}}.Check(run, testdelta.PastOf(run))
	fmt.Println(o.Passed(), o.Violations[0].Message)
	// Output:
	// 1 test skipped [@Shop/pay]
	// false a rule picks tests by their owner, but there is no CODEOWNERS file to read
}

func TestAGreenRunAsksForNoOwner(t *testing.T) {
	run, asked := &testdelta.Run{Results: []testdelta.Result{{ID: testdelta.ID{Name: "a"}, Status: testdelta.Passed}}}, 0
	g := gate.Gate{Rules: []gate.Rule{gate.MinTestsCount(1)}, Owners: func(r *testdelta.Result) []string {
		asked++
		return ownedBySuite(r)
	}}
	o, err := g.Check(run, testdelta.PastOf(run))
	if err != nil || asked > 0 {
		t.Fatalf("asked %d times: %v", asked, err)
	}
	if o.Tests[0].Owners() == nil {
		t.Error("a test that passes has no owner")
	}
}

func TestShowingSomeOwnersNeverChangesTheResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func() *testdelta.Run {
			run := new(testdelta.Run)
			for _, suite := range []string{"a", "b", "c"}[:rapid.IntRange(1, 3).Draw(t, "tests")] {
				status := testdelta.Status(rapid.IntRange(0, 4).Draw(t, "status"))
				run.Results = append(run.Results, testdelta.Result{ID: testdelta.ID{Suite: suite, Name: "x"}, Status: status})
			}
			return run
		}
		o, err := gate.Gate{Owners: ownedBySuite, Rules: []gate.Rule{gate.NoRemoved()}}.Check(draw(), testdelta.PastOf(draw()))
		if err != nil {
			t.Fatal(err)
		}
		some := o.ForOwners("@shop/b")
		others := slices.ContainsFunc(slices.Concat(some.Tests, some.Removed), func(t *gate.Test) bool { return t.Suite != "b" })
		if some.Passed() != o.Passed() || others || len(o.Comparisons[0].Run.Notes) > 0 {
			t.Errorf("passed %v, then %v; other owners' tests: %v", o.Passed(), some.Passed(), others)
		}
	})
}
