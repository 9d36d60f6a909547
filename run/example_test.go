package run_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/testdelta/testdelta/run"
)

// This is "testdelta run -- go test ./...".
func ExampleJob_Settle() {
	job := run.Job{Stdout: os.Stdout, Stderr: os.Stderr}
	job.Command.Argv = []string{"go", "test", "./..."}
	outcome, err := job.Settle(context.Background())
	if job.Close(); err != nil {
		log.Fatal(err)
	}
	for _, test := range outcome.Tests {
		if test.Blocking {
			fmt.Println(test.ID, test.Verdict, test.Reason)
		}
	}
}
