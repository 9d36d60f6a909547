// Package testgen makes runs for this module's tests: short ones spelled out,
// and random ones for properties.
package testgen

import (
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
)

// Run returns a run of the suite "shop" with results such as "pay passed" or
// "pay failed: got 3". A name that ends in "!" is an ownerless failure.
func Run(results ...string) *testdelta.Run {
	run := &testdelta.Run{}
	for _, text := range results {
		head, message, _ := strings.Cut(text, ": ")
		name, status, _ := strings.Cut(head, " ")
		r := testdelta.Result{ID: testdelta.ID{Suite: "shop"}, Message: message}
		r.Name, r.Ownerless = strings.CutSuffix(name, "!")
		if err := r.Status.UnmarshalText([]byte(status)); err != nil {
			panic(err)
		}
		run.Results = append(run.Results, r)
	}
	return run
}

// Result generates results from few enough names and messages that they meet again.
func Result() *rapid.Generator[testdelta.Result] {
	messages := rapid.SampledFrom([]string{"", "got 3", "got 4", "timed out", "no such table"})
	return rapid.Custom(func(t *rapid.T) testdelta.Result {
		r := testdelta.Result{
			ID: testdelta.ID{
				Suite: rapid.SampledFrom([]string{"cart", "till"}).Draw(t, "suite"),
				Name:  rapid.SampledFrom([]string{"add", "pay", "ship", "tax"}).Draw(t, "name"),
			},
			Status: rapid.SampledFrom([]testdelta.Status{
				testdelta.Passed, testdelta.Passed, testdelta.Failed, testdelta.Broken, testdelta.Skipped, testdelta.Unknown,
			}).Draw(t, "status"),
			Duration: time.Duration(rapid.IntRange(0, 300).Draw(t, "ms")) * time.Millisecond,
		}
		if r.Status.Red() {
			r.Message = messages.Draw(t, "message")
		}
		if r.Status.Significant() && rapid.IntRange(0, 5).Draw(t, "retried") == 5 {
			r.Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: messages.Draw(t, "attempt")}}
		}
		return r
	})
}

// AnyRun generates runs in which names may repeat.
func AnyRun() *rapid.Generator[*testdelta.Run] { return runOf(rapid.SliceOfN(Result(), 1, 10)) }

// DistinctRun generates runs in which no name repeats.
func DistinctRun() *rapid.Generator[*testdelta.Run] {
	return runOf(rapid.SliceOfNDistinct(Result(), 1, 8, func(r testdelta.Result) testdelta.ID { return r.ID }))
}

func runOf(results *rapid.Generator[[]testdelta.Result]) *rapid.Generator[*testdelta.Run] {
	return rapid.Map(results, func(r []testdelta.Result) *testdelta.Run { return &testdelta.Run{Results: r} })
}
