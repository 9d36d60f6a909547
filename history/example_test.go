package history_test

import (
	"context"
	"fmt"
	"log"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
)

func Example() {
	ctx := context.Background()
	h := history.New(&history.Memory{}) // or history.Folder(".testdelta/history")
	pay := testdelta.ID{Suite: "shop", Name: "pay"}

	monday := &testdelta.Run{Info: testdelta.Info{ID: "monday"}, Results: []testdelta.Result{{ID: pay, Status: testdelta.Passed}}}
	if _, err := h.Record(ctx, monday); err != nil {
		log.Fatal(err)
	}

	tuesday := &testdelta.Run{Results: []testdelta.Result{{ID: pay, Status: testdelta.Failed}}}
	past, err := h.Before(ctx, tuesday)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(past.Baseline().ID, past.Of(pay).Latest().Status)
	// Output: monday passed
}
