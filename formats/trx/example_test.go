package trx_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/testdelta/testdelta/formats/trx"
)

func ExampleFormat_Read() {
	run, err := trx.Format{}.Read(strings.NewReader(`<TestRun><Results>
  <UnitTestResult testName="Shop.CartTests.Checkout" outcome="Failed">
    <Output><ErrorInfo><Message>total is 41</Message></ErrorInfo></Output>
  </UnitTestResult>
</Results></TestRun>`))
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range run.Results {
		fmt.Printf("%s %s: %s\n", r.ID, r.Status, r.Message)
	}
	// Output: Shop.CartTests Checkout failed: total is 41
}
