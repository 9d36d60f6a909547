// Gojunit reads a JUnit file with go-junit, and prints how many tests it has.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/joshdk/go-junit"
)

func main() {
	suites, err := junit.IngestFiles(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	tests := 0
	for _, suite := range suites {
		tests += suite.Totals.Tests
	}
	fmt.Println(tests, "tests")
}
