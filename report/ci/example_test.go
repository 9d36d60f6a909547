package ci_test

import (
	"log"
	"os"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/ci"
)

// A program usually calls ci.Announce, which reads the real environment. This
// one gives the variables of GitHub Actions itself.
func ExampleOptions_Announce() {
	checkout := testdelta.ID{Suite: "shop", Name: "checkout"}
	before := &testdelta.Run{Results: []testdelta.Result{{ID: checkout, Status: testdelta.Passed}}}
	after := &testdelta.Run{Results: []testdelta.Result{
		{ID: checkout, Status: testdelta.Failed, Message: "total is 3, want 4", File: "cart_test.go", Line: 58},
	}}
	outcome, err := gate.Gate{}.Check(after, testdelta.PastOf(before))
	if err != nil {
		log.Fatal(err)
	}

	env := map[string]string{"GITHUB_ACTIONS": "true"}
	ci.Options{Getenv: func(name string) string { return env[name] }}.Announce(os.Stdout, outcome)
	// Output:
	// ::error file=cart_test.go,line=58,title=shop checkout::total is 3, want 4%0Aintroduced: passed in the baseline run%0Arun: go test shop
}
