package config_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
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

func ExampleAddQuarantine() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, config.DefaultFile)
	if _, err := config.AddQuarantine(path, gate.QuarantineEntry{Test: "shop/e2e *", Reason: "the sandbox is down"}); err != nil {
		fmt.Println(err)
	}
	text, _ := os.ReadFile(path)
	fmt.Print(string(text))
	// Output:
	// quarantine:
	//   - test: shop/e2e *
	//     reason: the sandbox is down
}
