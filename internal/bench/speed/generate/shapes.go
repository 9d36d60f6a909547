package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/history"
)

func readBack(format string, run *testdelta.Run) (*testdelta.Run, error) {
	if err := write(format, "report", run); err != nil {
		return nil, err
	}
	return formats.Load(context.Background(), "report")
}

func fail(r *testdelta.Result, i, frames int) {
	r.Status, r.Message = testdelta.Failed, fmt.Sprintf("expected: <%d> but was: <%d>", i, i+1)
	r.Trace = r.Message + strings.Repeat(fmt.Sprintf("\n\tat %s.%s(CartTest.java:%d)", r.Suite, r.Name, 20+i%400), frames)
}

// failing fails every test of a run, if now.
func failing(run *testdelta.Run, now bool) *testdelta.Run {
	for i := 0; now && i < len(run.Results); i++ {
		fail(&run.Results[i], i, 2)
	}
	return run
}

// namesakes gives all tests one name, and fails each with a message of its own.
func namesakes(run *testdelta.Run) *testdelta.Run {
	for i := range run.Results {
		run.Results[i].ID = run.Results[0].ID
	}
	return failing(run, true)
}

// renamed gives every test of the n-th run a name that no other run has.
func renamed(run *testdelta.Run, n int) *testdelta.Run {
	for i := range run.Results {
		run.Results[i].Name += fmt.Sprintf("Take%d", n)
	}
	return run
}

// standing makes 3% of a run failed, 1% broken and 2% skipped, with traces of nine lines.
func standing(run *testdelta.Run) *testdelta.Run {
	for i := range run.Results {
		switch r := &run.Results[i]; {
		case i%25 == 0:
			if fail(r, i, 8); i%100 == 0 {
				r.Status = testdelta.Broken
			}
		case r.Status.Red():
			r.Status, r.Message, r.Trace = testdelta.Passed, "", ""
		}
	}
	return run
}

// piece returns the i-th of n pieces of a run, from 0.
func piece(run *testdelta.Run, i, n int) *testdelta.Run {
	return &testdelta.Run{Results: run.Results[i*len(run.Results)/n : (i+1)*len(run.Results)/n]}
}

// split writes a run as n files in the folder "report".
func split(run *testdelta.Run, n int) error {
	for i := range n {
		if err := write("junit", filepath.Join("report", fmt.Sprintf("%d.xml", i+1)), piece(run, i, n)); err != nil {
			return err
		}
	}
	return nil
}

// sharded records each run as 64 shards, and writes the next as 64 files.
func sharded(runs int, next func(int) *testdelta.Run) error {
	const shards = 64
	h := history.New(history.Folder("history"))
	for i := range runs {
		run := next(i)
		for s := range shards {
			shard := piece(run, s, shards)
			shard.Shard = testdelta.Shard{Index: s + 1, Total: shards}
			if err := record(h, "junit", i, shard); err != nil {
				return err
			}
		}
	}
	return split(next(runs), shards)
}

// repository is a project in git, with a run for each commit of main and a branch checked out.
func repository(runs int, next func(int) *testdelta.Run) (err error) {
	git := func(args ...string) string {
		out, gitErr := exec.Command("git", append([]string{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false"}, args...)...).Output()
		if gitErr != nil {
			err = errors.Join(err, fmt.Errorf("git %s: %w", args[0], gitErr))
		}
		return strings.TrimSpace(string(out))
	}
	err = os.WriteFile(".gitignore", []byte("*\n"), 0o600)
	git("init", "-b", "main")
	projectErr := project("junit", runs, func(i int) *testdelta.Run {
		if i == runs {
			git("switch", "-c", "change")
		}
		git("commit", "--allow-empty", "-m", fmt.Sprint("Change ", i))
		run := next(i)
		run.Commit, run.Branch = git("rev-parse", "HEAD"), "main"
		return run
	})
	return errors.Join(err, projectErr)
}
