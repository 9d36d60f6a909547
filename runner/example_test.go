package runner_test

import (
	"context"
	"fmt"
	"log"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/gotest"
)

// A command that reports no test is one result.
func ExampleRun() {
	command := runner.Command{Name: "git works", Argv: []string{"git", "version"}}
	outcome, err := runner.Run(context.Background(), runner.Script{}, command, runner.Request{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Results[0].Name, outcome.Results[0].Status)
	// Output: git works passed
}

func ExampleDetect() {
	command := runner.Command{Shell: "go test -race ./..."}
	r := runner.Detect(command, gotest.Runner{})
	fmt.Println(r.Name(), r.Repeat(command, runner.Test{ID: testdelta.ID{Suite: "shop/cart", Name: "TestPays"}}).Argv)
	fmt.Println(runner.Detect(runner.Command{Shell: "make test"}, gotest.Runner{}).Name())
	// Output:
	// go [go test -race -run=^TestPays$ shop/cart]
	// script
}
