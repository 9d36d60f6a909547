package nunit_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/testdelta/testdelta/formats/nunit"
)

func ExampleFormat_Read() {
	run, err := nunit.Format{}.Read(strings.NewReader(`<test-run>
  <test-case name="Checkout" fullname="Shop.CartTests.Checkout" result="Failed">
    <failure><message>total is 41</message></failure>
  </test-case>
</test-run>`))
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range run.Results {
		fmt.Printf("%s %s: %s\n", r.ID, r.Status, r.Message)
	}
	// Output: Shop.CartTests Checkout failed: total is 41
}
