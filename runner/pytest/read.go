package pytest

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/runner"
)

// The keys of [runner.Outcome.Memo].
const seedMemo, shuffledMemo = "seed", "shuffled"

// noTests is pytest's exit status if it collected no test.
const noTests = 5

// log is what the plugin wrote.
type log struct {
	session session
	cases   []testCase
	running map[[2]string]int // the positions of the cases that began and did not end
	end     *end
}

type session struct {
	Suite, Seed string
	Shuffled    bool
}

type end struct {
	Stopped  bool // pytest gave up, as it does with -x
	Unrun    int  // tests that were collected and did not end
	Coverage bool // pytest-cov failed the run
}

// testCase is a test as the plugin logs it, and as a JUnit report has it.
type testCase struct {
	Class    string    `xml:"classname,attr"`
	Name     string    `xml:"name,attr"`
	File     string    `xml:"-"`
	Time     float64   `xml:"time,attr"`
	Retries  []outcome `xml:"flakyFailure"`
	Failures []outcome `xml:"failure"`
	Errors   []outcome `xml:"error"`
	Skips    []outcome `xml:"skipped"`
}

type outcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// read makes the run from the plugin's log. If some tests were asked for, the folder may lack them.
func read(ctx context.Context, e runner.Ended, folder string, some bool) (*testdelta.Run, error) {
	l, err := readLog(filepath.Join(folder, "events.jsonl"))
	if errors.Is(err, os.ErrNotExist) { // pytest ended before it got to the tests
		return new(testdelta.Run), nil
	} else if err != nil {
		return nil, err
	}
	run, err := l.load(ctx, e, filepath.Join(folder, "junit.xml"))
	if err != nil {
		return nil, err
	}
	if e.Memo[seedMemo] = l.session.Seed; l.session.Shuffled {
		e.Memo[shuffledMemo] = "yes"
	}
	for _, at := range l.running {
		r := &run.Results[at]
		r.Status, r.Ownerless = testdelta.Broken, true
		r.Message = fmt.Sprintf("the process ended during this test, and pytest's exit status was %d", e.Code)
	}
	whole := testdelta.Result{Status: testdelta.Broken, Ownerless: true}
	switch {
	case len(l.running) > 0:
		return run, nil
	case l.end == nil || e.Code == 3:
		whole.Trace = fmt.Sprintf("pytest crashed outside any test, with exit status %d", e.Code)
	case l.end.Stopped && run.Counts().Red() > 0:
		e.Traits.StopsEarly = true
		return run, nil
	case l.end.Unrun > 0 && len(run.Results) > 0:
		whole.Trace = fmt.Sprintf("pytest ended with exit status %d, and did not run %d of its tests", e.Code, l.end.Unrun)
	case e.Code == noTests && some:
		whole = testdelta.Result{Status: testdelta.Skipped, Message: "none of the tests is there"}
	case l.end.Coverage:
		whole.ID, whole.Message = testdelta.ID{Suite: "pytest-cov", Name: "(coverage)"}, "the coverage is below its threshold"
		e.Traits.Complete = true
	default:
		e.Traits.Complete = !l.end.Stopped
		return run, nil
	}
	run.Results = append(run.Results, whole)
	return run, nil
}

func readLog(path string) (*log, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	l := &log{running: map[[2]string]int{}}
	for decoder := json.NewDecoder(file); ; {
		var event struct {
			Session     *session
			Start, Case *testCase
			End         *end
		}
		switch err := decoder.Decode(&event); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF): // a kill may leave half a line
			return l, nil
		case err != nil:
			return nil, fmt.Errorf("the log of pytest's results: %w", err)
		case event.Session != nil:
			l.session = *event.Session
		case event.Start != nil:
			l.start(*event.Start)
		case event.Case != nil:
			l.finish(*event.Case)
		default:
			l.end = event.End
		}
	}
}

func (l *log) start(c testCase) {
	l.running[[2]string{c.Class, c.Name}] = len(l.cases)
	l.cases = append(l.cases, c)
}

func (l *log) finish(c testCase) {
	if at, ok := l.running[[2]string{c.Class, c.Name}]; ok {
		delete(l.running, [2]string{c.Class, c.Name})
		l.cases[at] = c
	} else if !c.failedToLoad() || !slices.ContainsFunc(l.cases, func(d testCase) bool { return d.Name == c.Name && d.Class == c.Class }) {
		l.cases = append(l.cases, c)
	}
}

// failedToLoad reports whether a case is a collection error, which each worker of pytest-xdist may log.
func (c testCase) failedToLoad() bool {
	return len(c.Errors) > 0 && c.Errors[0].Message == "collection failure"
}

// load reads the cases by way of a JUnit report, so that they come out as those of pytest's own do.
func (l *log) load(ctx context.Context, e runner.Ended, path string) (*testdelta.Run, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	err = xml.NewEncoder(file).Encode(struct {
		XMLName xml.Name   `xml:"testsuite"`
		Name    string     `xml:"name,attr"`
		Cases   []testCase `xml:"testcase"`
	}{Name: l.session.Suite, Cases: l.cases})
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	e.Reports = []string{path}
	run, err := e.Load(ctx, formats.Loader{Only: "junit"})
	if err != nil {
		return nil, err
	} else if len(run.Results) != len(l.cases) {
		return nil, fmt.Errorf("pytest logged %d tests, of which %d were read", len(l.cases), len(run.Results))
	}
	for i := range run.Results {
		run.Results[i].Scope = l.cases[i].File
	}
	return run, nil
}
