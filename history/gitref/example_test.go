package gitref_test

import (
	"context"
	"fmt"
	"log"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/gitref"
)

func Example() {
	ctx := context.Background()
	folder := history.Folder(".testdelta/history")
	var ref gitref.Ref
	if _, err := ref.Pull(ctx, folder); err != nil {
		log.Fatal(err)
	}
	// Judge and record a run with history.New(folder), then share it.
	files, err := ref.Push(ctx, folder)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("pushed", files, "files to", ref)
}
