package html_test

import (
	"fmt"
	"log"
	"regexp"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/html"
)

func ExampleOutcome() {
	checkout := testdelta.ID{Suite: "shop", Name: "checkout"}
	before := &testdelta.Run{Results: []testdelta.Result{{ID: checkout, Status: testdelta.Passed}}}
	after := &testdelta.Run{Results: []testdelta.Result{
		{ID: checkout, Status: testdelta.Failed, Message: "total is 3, want 4", File: "cart_test.go", Line: 58},
	}}
	outcome, err := gate.Gate{}.Check(after, testdelta.PastOf(before))
	if err != nil {
		log.Fatal(err)
	}

	var page strings.Builder // usually a file
	if err := html.Outcome(&page, outcome); err != nil {
		log.Fatal(err)
	}
	fmt.Println(regexp.MustCompile(`<title>.*</title>`).FindString(page.String()))
	// Output: <title>FAILED: 1 test failed because of this change · testdelta</title>
}
