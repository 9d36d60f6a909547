package gate_test

import (
	"fmt"
	"log"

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
