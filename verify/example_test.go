package verify_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/testdelta/testdelta/verify"
)

func ExampleJob_Verify() {
	dir, err := os.MkdirTemp("", "shop")
	if err != nil {
		log.Fatal(err)
	}
	for _, args := range [][]string{{"init", "-b", "main"}, {"commit", "--allow-empty", "-m", "one"}, {"commit", "--allow-empty", "-m", "two"}} {
		identity := []string{"-C", dir, "-c", "user.name=shop", "-c", "user.email=shop@example.com", "-c", "commit.gpgsign=false"}
		if err := exec.Command("git", append(identity, args...)...).Run(); err != nil {
			log.Fatal(err)
		}
	}

	// This command fails in the same way on both commits.
	outcome, err := verify.Job{Dir: dir, Base: "HEAD~1", Command: []string{"git", "show", "absent"}}.Verify(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Tests[0].Verdict, outcome.Passed(), os.RemoveAll(dir))
	// Output: inherited true <nil>
}
