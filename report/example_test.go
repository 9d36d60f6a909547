package report_test

import (
	"log"
	"os"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
)

func Example() {
	checkout := testdelta.ID{Suite: "shop", Name: "checkout"}
	before := &testdelta.Run{Results: []testdelta.Result{{ID: checkout, Status: testdelta.Passed}}}
	after := &testdelta.Run{Results: []testdelta.Result{
		{ID: checkout, Status: testdelta.Failed, Message: "total is 3, want 4", File: "cart_test.go", Line: 58},
	}}

	outcome, err := gate.Gate{}.Check(after, testdelta.PastOf(before))
	if err != nil {
		log.Fatal(err)
	}
	if err := report.Console(os.Stdout, outcome); err != nil {
		log.Fatal(err)
	}
	// Output:
	// FAILED: 1 test failed because of this change
	// 1 introduced
	//
	//              baseline  current
	//   pass rate    100.0%     0.0%
	//   passed            1        0
	//   failed            0        1
	//
	// Baseline: given as the baseline
	//
	// Introduced (1)
	//   ✗ shop checkout
	//       total is 3, want 4
	//     at cart_test.go:58
	//     why: passed in the baseline run
	//     run: go test shop
}
