package testng_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/testdelta/testdelta/formats/testng"
)

func ExampleFormat_Read() {
	run, err := testng.Format{}.Read(strings.NewReader(`<testng-results><suite><test name="firefox"><class name="shop.CartTest">
  <test-method name="checkout" status="FAIL">
    <exception class="java.lang.AssertionError"><message>total is 41</message></exception>
  </test-method>
</class></test></suite></testng-results>`))
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range run.Results {
		fmt.Printf("%s %s: %s\n", r.ID, r.Status, r.Message)
	}
	// Output: shop.CartTest checkout [firefox] failed: java.lang.AssertionError: total is 41
}
