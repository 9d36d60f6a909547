package xunit_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/testdelta/testdelta/formats/xunit"
)

func ExampleFormat_Read() {
	run, err := xunit.Format{}.Read(strings.NewReader(`<assembly><collection>
  <test name="Shop.CartTests.Checkout" type="Shop.CartTests" result="Fail">
    <failure><message>total is 41</message></failure>
  </test>
</collection></assembly>`))
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range run.Results {
		fmt.Printf("%s %s: %s\n", r.ID, r.Status, r.Message)
	}
	// Output: Shop.CartTests Checkout failed: total is 41
}
