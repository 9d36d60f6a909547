package rspec

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/runner"
)

// The keys of [runner.Outcome.Memo]: the seed, and the files that the run wrote for the user, each ended by a NUL.
const seedMemo, outputsMemo = "seed", "outputs"

// event is a line of the listener's log.
type event struct {
	Start *struct {
		Count   int
		Seed    string
		Outputs []string
	}
	Running, Finished json.RawMessage
	Message           string
	Close             *struct {
		Stopped bool
		Errors  int
	}
}

// report is RSpec's JSON.
type report struct {
	Messages []string          `json:"messages,omitempty"`
	Examples []json.RawMessage `json:"examples"`
	Summary  struct {
		Errors int `json:"errors_outside_of_examples_count"`
	} `json:"summary"`
	SummaryLine string `json:"summary_line"`
}

// read makes the run from the listener's log. If some examples were asked for, the folder may lack them.
func read(ctx context.Context, e runner.Ended, scratch string, some bool) (*testdelta.Run, error) {
	doc, last, err := readLog(filepath.Join(scratch, "events.jsonl"))
	if errors.Is(err, os.ErrNotExist) { // RSpec ended before it got to the listener
		return new(testdelta.Run), nil
	} else if err != nil {
		return nil, err
	}
	data, err := json.Marshal(doc)
	e.Reports = []string{filepath.Join(scratch, "report.json")}
	if err = errors.Join(err, os.WriteFile(e.Reports[0], data, 0o600)); err != nil {
		return nil, err
	}
	run, err := e.Load(ctx, formats.Loader{Only: "rspec"})
	if err != nil {
		return nil, err
	} else if len(run.Results) < len(doc.Examples) {
		return nil, fmt.Errorf("RSpec logged %d examples, of which %d were read", len(doc.Examples), len(run.Results))
	}
	unrun := 0
	if last.Start != nil {
		unrun = last.Start.Count - len(doc.Examples)
		e.Memo[seedMemo], e.Memo[outputsMemo] = last.Start.Seed, strings.Join(last.Start.Outputs, "\x00")
	}
	switch {
	case last.Running != nil:
		r := &run.Results[len(doc.Examples)-1]
		r.Status, r.Ownerless, r.Fingerprint = testdelta.Broken, true, new(testdelta.Fingerprint)
		r.Message = fmt.Sprintf("the process ended during this example, with exit status %d", e.Code)
	case last.Close == nil || unrun > 0 && !last.Close.Stopped:
		run.Results = append(run.Results, testdelta.Result{
			Status: testdelta.Broken, Ownerless: true, Trace: fmt.Sprintf("RSpec ended early outside any example, with exit status %d", e.Code),
		})
	case len(run.Results) == 0 && some && !last.Close.Stopped:
		run.Results = append(run.Results, testdelta.Result{Status: testdelta.Skipped, Message: "none of the examples is there"})
	default:
		e.Traits.StopsEarly, e.Traits.Complete = last.Close.Stopped, !last.Close.Stopped
	}
	return run, nil
}

// readLog returns the log as a report, and its last event of each kind. If an example
// began and did not end, it is the report's last, and the event's Running is set.
func readLog(name string) (doc report, last event, err error) {
	file, err := os.Open(name)
	if err != nil {
		return doc, last, err
	}
	defer file.Close()
	doc.Examples = []json.RawMessage{}
	for decoder := json.NewDecoder(file); err == nil; {
		last.Finished, last.Message = nil, ""
		if err = decoder.Decode(&last); last.Finished != nil {
			doc.Examples, last.Running = append(doc.Examples, last.Finished), nil
		} else if last.Message != "" {
			doc.Messages = append(doc.Messages, last.Message)
		}
	}
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) { // a kill may leave half a line
		return doc, last, fmt.Errorf("the log of RSpec's results: %w", err)
	}
	if last.Running != nil {
		doc.Examples = append(doc.Examples, last.Running)
	}
	if last.Close != nil {
		doc.Summary.Errors = last.Close.Errors
	}
	return doc, last, nil
}
