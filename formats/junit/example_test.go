package junit_test

import (
	"fmt"
	"log"
	"strings"

	gojunit "github.com/joshdk/go-junit"

	"github.com/testdelta/testdelta/formats/junit"
)

const report = `<testsuite>
  <testcase classname="shop.CartTest" name="checkout"><failure>total is 41, not 42</failure></testcase>
</testsuite>`

func ExampleFormat_Read() {
	run, err := junit.Format{}.Read(strings.NewReader(report))
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range run.Results {
		fmt.Printf("%s %s: %s\n", r.ID, r.Status, r.Message)
	}
	// Output: shop.CartTest checkout failed: total is 41, not 42
}

func ExampleFromSuites() {
	suites, err := gojunit.Ingest([]byte(report))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(junit.FromSuites(suites).Counts().Failed, "failed")
	// Output: 1 failed
}
