package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
)

// trace follows the tests that match through one environment's runs, newest first.
func (h *History) trace(ctx context.Context, x archive.Index, timed bool, match func(testdelta.ID) bool) ([]*testdelta.Timeline, error) {
	lines, err := h.follow(ctx, x, tracing{timed: timed, match: match, runOf: pastRunOf})
	for _, line := range lines {
		slices.SortStableFunc(line.Samples, func(a, b testdelta.Sample) int { return b.Run.When().Compare(a.Run.When()) })
	}
	return lines, err
}

func pastRunOf(stored *archive.Run) *testdelta.PastRun {
	return &testdelta.PastRun{Info: stored.Info, Counts: stored.Counts, Back: stored.Position + 1}
}

// tracing says what follow reads.
type tracing struct {
	timed bool
	match func(testdelta.ID) bool
	runOf func(*archive.Run) *testdelta.PastRun
	// passes, if set, takes the plain passes. The runs' Back must then follow the order of x.
	passes *passes
}

// follow is trace with the samples in the order of x.
func (h *History) follow(ctx context.Context, x archive.Index, t tracing) ([]*testdelta.Timeline, error) {
	var (
		lines   []*testdelta.Timeline
		numbers testNumbers
		placed  []bool // the test has been red on the base branch
	)
	reader := h.archive.NewReader(func(found []int32, stored *testdelta.ID) []int32 {
		if id := h.Names.Of(*stored); t.match(id) {
			if found = numbers.find(found, id); len(numbers.ids) > len(lines) {
				lines, placed = append(lines, &testdelta.Timeline{ID: id}), append(placed, false)
			}
		}
		return found
	}, func(int32) bool { return true })
	reader.Nameless = true
	for stored, err := range h.archive.Scan(ctx, x, func(i int) bool { return reader.MayHold(x[i]) }) {
		if err != nil {
			return nil, err
		}
		if stored.Conflicting {
			continue
		}
		run := t.runOf(stored)
		_, err := reader.Read(ctx, stored, stored.Current, testdelta.Reading{Durations: t.timed}, func(n int32, r *testdelta.Result) {
			line := lines[n]
			if t.passes.take(n, line, run, r) {
				return
			}
			line.Env, line.Samples = run.Env, testdelta.AddSample(line.Samples, run, r)
			if (r.Status.Red() || r.File != "" && line.File == "") && !placed[n] {
				line.File, line.Line, placed[n] = r.File, r.Line, r.Status.Red() && run.OnBase()
			}
		})
		if err == nil {
			_, err = reader.Read(ctx, stored, stored.Replaced, testdelta.Reading{}, func(n int32, r *testdelta.Result) {
				if t.passes.has(n, run) {
					lines[n].Samples = testdelta.AddSample(lines[n].Samples, run, &passed)
				}
				addAttempt(lines[n], run, r)
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(lines, func(t *testdelta.Timeline) bool { return len(t.Samples) == 0 }), nil
}

// addAttempt adds the failures of an earlier attempt to the run's sample, as retried
// ones. It drops them if the last attempt lacks the test.
func addAttempt(line *testdelta.Timeline, run *testdelta.PastRun, r *testdelta.Result) {
	n := len(line.Samples)
	if n == 0 || line.Samples[n-1].Run != run {
		return
	}
	var attempt testdelta.Sample
	attempt.Add(r)
	for i := range attempt.Failures {
		attempt.Failures[i].Retried = true
	}
	last := &line.Samples[n-1]
	last.Failures, last.RedBefore = append(attempt.Failures, last.Failures...), last.RedBefore || r.Status.Red()
}
