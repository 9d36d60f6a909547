// Customgate judges the reports named on its command line with the default gate
// and a rule of its own, and records the run.
package main

import (
	"context"
	"log"
	"os"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/report"
)

var noNewSkips = gate.Forbid("noNewSkips", "went from passed to skipped", func(t *gate.Test) bool {
	return t.Was == testdelta.Passed && t.Status == testdelta.Skipped
})

func main() {
	ctx, runs := context.Background(), history.New(history.Folder(".testdelta/history"))
	run, err := formats.Load(ctx, os.Args[1:]...)
	check(err)
	check(origin.Fill(ctx, run))
	past, err := runs.Before(ctx, run)
	check(err)
	outcome, err := gate.Gate{Rules: []gate.Rule{noNewSkips}}.Check(run, past)
	check(err)
	_, err = runs.Record(ctx, run)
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
