package config_test

import (
	"fmt"
	"log"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate/config"
)

func ExampleParse() {
	c, err := config.Parse([]byte("rules:\n  minTestsCount: 2\n")) // or config.Load("")
	if err != nil {
		log.Fatal(err)
	}
	outcome, err := c.Gate.Check(&testdelta.Run{Results: []testdelta.Result{{Status: testdelta.Passed}}}, testdelta.Past{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Violations[0].Message)
	// Output: the number of tests is 1, under the minimum of 2
}
