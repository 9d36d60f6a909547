package gitref_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/gitref"
)

// One machine pushes a run and another pulls it. Here a scratch repository is its own remote.
func ExampleRef_Push() {
	check := func(_ any, err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	dir, err := os.MkdirTemp("", "gitref")
	check(dir, err)
	defer func() { _ = os.RemoveAll(dir) }()
	check(exec.Command("git", "init", dir).Output())

	ctx, ref := context.Background(), gitref.Ref{Dir: dir, Remote: dir}
	var here, there history.Memory
	run := &testdelta.Run{
		Info:    testdelta.Info{ID: "1042"},
		Results: []testdelta.Result{{ID: testdelta.ID{Name: "checkout"}, Status: testdelta.Passed}},
	}
	check(history.New(&here).Record(ctx, run))
	check(ref.Push(ctx, &here))
	check(ref.Pull(ctx, &there))

	runs, err := history.New(&there).Load(ctx, "1042")
	check(runs, err)
	fmt.Println(runs[0].Results[0].Name, runs[0].Results[0].Status)
	// Output: checkout passed
}
