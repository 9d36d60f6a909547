package listing_test

import (
	"log"
	"os"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report/listing"
)

func ExampleConsole_Run() {
	run := &testdelta.Run{Results: []testdelta.Result{
		{ID: testdelta.ID{Suite: "shop", Name: "login"}, Status: testdelta.Passed},
		{ID: testdelta.ID{Suite: "shop", Name: "checkout"}, Status: testdelta.Failed, Message: "total is 3, want 4"},
	}}
	if err := (listing.Console{}).Run(os.Stdout, run); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 2 tests: 1 passed, 1 failed
	//
	//   ✗ shop checkout
	//       total is 3, want 4
	//
	//   ✓ shop login
}

func ExampleJSON_History() {
	runs := []testdelta.Summary{{Info: testdelta.Info{ID: "41", Branch: "main"}, Counts: testdelta.Counts{Total: 2, Passed: 2}}}
	if err := (listing.JSON{}).History(os.Stdout, runs); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "schema":1,
	//   "runs":[
	//     {"id":"41","branch":"main","counts":{"total":2,"passed":2,"failed":0,"broken":0,"skipped":0,"unknown":0}}
	//   ]
	// }
}
