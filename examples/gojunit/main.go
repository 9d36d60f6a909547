// Gojunit compares two JUnit reports that github.com/joshdk/go-junit has read.
//
//	gojunit BASE.xml CURRENT.xml
package main

import (
	"errors"
	"log"
	"os"

	gojunit "github.com/joshdk/go-junit"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/junit"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
)

func main() {
	if len(os.Args) != 3 {
		check(errors.New("usage: gojunit BASE.xml CURRENT.xml"))
	}
	base, err := gojunit.IngestFile(os.Args[1])
	check(err)
	current, err := gojunit.IngestFile(os.Args[2])
	check(err)
	outcome, err := gate.Gate{}.Check(junit.FromSuites(current), testdelta.PastOf(junit.FromSuites(base)))
	check(err)
	check(report.Console(os.Stdout, outcome))
	if !outcome.Passed() {
		os.Exit(1)
	}
}

// check exits with status 2 if the run cannot be judged.
func check(err error) {
	if err != nil {
		log.Print(err)
		os.Exit(2)
	}
}
