package jsonl_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/jsonl"
)

// Take over a history of Allure's, and export it.
func Example() {
	const allure = `{"uuid":"r1","timestamp":1700000000000,"testResults":{"a.b":{"fullName":"Cart#pays","status":"passed"}}}`

	ctx, h := context.Background(), history.New(new(history.Memory))
	if _, err := jsonl.Import(ctx, h, strings.NewReader(allure), jsonl.Options{Env: "linux"}); err != nil {
		log.Fatal(err)
	}
	if err := jsonl.Export(ctx, os.Stdout, h); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"schema":2,"id":"r1","env":"linux","attempt":1,"imported":true,"recorded":"2023-11-14T22:13:20Z","results":[{"suite":"Cart","name":"pays","key":"a.b","status":"passed"}]}
}
