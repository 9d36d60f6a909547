package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/ci"
)

// The exit statuses of the command, and of [Main].
const (
	ExitPassed      = 0
	ExitBlocked     = 1
	ExitCannotJudge = 2
)

// Main is the whole of a custom gate. It does what "testdelta gate --record"
// does with the reports on the command line, with some more rules, and exits.
func Main(rules ...gate.Rule) {
	switch outcome, err := checkArguments(rules); {
	case err != nil:
		_ = report.Message(os.Stderr, err.Error()) // there is nowhere else to say it
		os.Exit(ExitCannotJudge)
	case !outcome.Passed():
		os.Exit(ExitBlocked)
	}
	os.Exit(ExitPassed)
}

func checkArguments(rules []gate.Rule) (*gate.Outcome, error) {
	if len(os.Args) < 2 || os.Args[1] == "-h" || os.Args[1] == "--help" {
		return nil, fmt.Errorf("usage: %s REPORT...; each is a file, a folder or a glob", filepath.Base(os.Args[0]))
	}
	c, err := config.Load("")
	if err != nil {
		return nil, err
	}
	job := &Job{Config: c, Record: true}
	defer job.Close()
	job.Gate.Rules = append(job.Gate.Rules, rules...)
	outcome, err := job.Check(context.Background(), os.Args[1:]...)
	if err != nil {
		return nil, err
	}
	defer ci.Announce(os.Stderr, outcome)
	return outcome, report.Console(os.Stdout, outcome)
}
