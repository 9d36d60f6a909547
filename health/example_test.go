package health_test

import (
	"context"
	"fmt"
	"log"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/history"
)

func Example() {
	ctx, h := context.Background(), history.New(new(history.Memory))
	for i, status := range []testdelta.Status{testdelta.Passed, testdelta.Failed, testdelta.Failed} {
		run := &testdelta.Run{
			Info:    testdelta.Info{ID: fmt.Sprint(41 + i)},
			Results: []testdelta.Result{{ID: testdelta.ID{Suite: "cart", Name: "pays"}, Status: status}},
		}
		if _, err := h.Record(ctx, run); err != nil {
			log.Fatal(err)
		}
	}
	surveys, err := h.Survey(ctx, history.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range health.Of(surveys, health.Options{}).Environments[0].Breaks {
		fmt.Printf("%s broke between runs %s and %s\n", b.Tests[0], b.Good.ID, b.Bad.ID)
	}
	// Output: cart pays broke between runs 41 and 42
}
