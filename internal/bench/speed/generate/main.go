// Generate writes one input of the speed benchmark into the current folder. It is
// a process of its own because a child's peak memory starts from its parent's.
//
//	generate KIND TESTS RUNS [ALLURE]
//	generate postgres check|load|clear URL
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/jsonl"
	"github.com/testdelta/testdelta/internal/workload"
)

func main() {
	if err := generate(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func generate(args []string) error {
	if len(args) < 3 {
		return errors.New("usage: generate KIND TESTS RUNS [ALLURE]")
	}
	kind := args[0]
	if kind == "postgres" {
		return database(context.Background(), args[1], args[2])
	}
	tests, testsErr := strconv.Atoi(args[1])
	runs, runsErr := strconv.Atoi(args[2])
	if err := errors.Join(testsErr, runsErr); err != nil {
		return err
	}
	suite := workload.NewSuite(tests)
	next := func(int) *testdelta.Run {
		run := suite.Next()
		run.Results[0].Name = "checksOut" // a name to ask the history for
		return run
	}
	switch kind {
	case "files":
		return split(next(0), max(tests/5, 1))
	case "builds":
		for i := range runs {
			if err := write("junit", filepath.Join("builds", fmt.Sprintf("%04d.xml", i)), next(i)); err != nil {
				return err
			}
		}
		return nil
	case "shards":
		return sharded(runs, next)
	case "git":
		return repository(runs, next)
	case "failing":
		return project("junit", runs, func(i int) *testdelta.Run { return failing(next(i), i >= runs/2) })
	case "namesakes":
		return project("junit", runs, func(i int) *testdelta.Run { return namesakes(next(i)) })
	case "long":
		return errors.Join(project("junit", runs, next), export())
	case "renamed":
		return project("junit", runs, func(i int) *testdelta.Run { return renamed(next(i), i) })
	case "hitspec-pair":
		return errors.Join(write("hitspec", "before", next(0)), write("hitspec", "report", next(1)))
	case "allure-gate":
		run := standing(next(0))
		return project("allure", runs, func(int) *testdelta.Run { return run })
	case "allure-peer":
		return allurePeer(args[len(args)-1], runs, standing(next(0)))
	}
	return project(kind, runs, next)
}

// project writes "history" with some runs, "before" with the last of them, and "report" with the next.
func project(format string, runs int, next func(int) *testdelta.Run) error {
	h := history.New(history.Folder("history"))
	for i := range runs {
		run := next(i)
		if err := record(h, format, i, run); err != nil {
			return err
		}
		if i == runs-1 && format == "junit" {
			if err := write(format, "before", run); err != nil {
				return err
			}
		}
	}
	return write(format, "report", next(runs))
}

// export writes "export" from "history".
func export() error {
	file, err := os.Create("export")
	if err != nil {
		return err
	}
	return errors.Join(jsonl.Export(context.Background(), file, history.New(history.Folder("history"))), file.Close())
}

// record stores the i-th run, with the identities that the format's reader gives its tests.
func record(h *history.History, format string, i int, run *testdelta.Run) (err error) {
	if format == "junit" {
		run = workload.AsRead(&testdelta.Run{Info: run.Info, Results: slices.Clone(run.Results)})
	} else if run, err = readBack(format, run); err != nil {
		return err
	}
	run.ID = strconv.Itoa(i + 1)
	_, err = h.Record(context.Background(), run)
	return err
}

func write(format, path string, run *testdelta.Run) error {
	all := workload.Formats()
	i := slices.IndexFunc(all, func(f workload.Format) bool { return f.Name == format })
	if i < 0 {
		return fmt.Errorf("unknown kind of input %q", format)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return all[i].Write(path, run)
}
