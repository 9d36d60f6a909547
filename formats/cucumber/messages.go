package cucumber

import (
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/trace"
)

// Messages is Cucumber's stream of messages, one on each line. Unlike [Format], it shows
// retries, failures outside scenarios, and whether the runner allowed undefined and pending steps.
type Messages struct{}

// Name returns "cucumber-messages".
func (Messages) Name() string { return "cucumber-messages" }

// Detect reports whether head holds a message that only a test run writes.
func (Messages) Detect(head []byte) bool {
	return jsonreport.HasLine(head, `"protocolVersion"`, func(line []byte) bool {
		return jsonscan.Sniff(line, "meta").Has("protocolVersion", "implementation")
	}) || jsonreport.HasLine(head, `"testRunStarted"`, func(line []byte) bool {
		return jsonscan.Sniff(line, "testRunStarted").Has("timestamp")
	})
}

// Read reads the messages of one run, or of several in a row.
func (Messages) Read(r io.Reader) (*testdelta.Run, error) {
	s := stream{state: newState()}
	cut, err := s.ReadLines(r, &s)
	if err != nil {
		return nil, err
	}
	if !s.found {
		return nil, errors.New("not Cucumber's messages: no line holds one")
	}
	if cut || s.open {
		s.endRun(nil)
	}
	return s.Run(false), nil
}

type stream struct {
	parser
	state
	message message
	found   bool
}

// state is what is known of the current run. Its maps are by id.
type state struct {
	open, started, red bool
	nodes              map[string]node
	pickles            map[string]*testCase
	cases              map[string]*testCase
	running            map[string]*running
	unwritten          []testdelta.Result // they are red unless the run succeeds
	outside            jsonreport.FileErrors
}

func newState() state {
	return state{nodes: map[string]node{}, pickles: map[string]*testCase{}, cases: map[string]*testCase{}, running: map[string]*running{}}
}

// testCase is a scenario that is to run.
type testCase struct {
	scenario
	file  string
	steps map[string]string // the text of each step, by id
	last  *testdelta.Result // the latest attempt, if another is to come
}

type running struct {
	*testCase
	attempt
	id    string // of the test case
	ended int    // steps
}

// Print ignores what the steps printed.
func (*stream) Print([]byte) {}

// Apply takes a message.
func (s *stream) Apply() {
	m := &s.message
	if m.kind == "meta" && s.started {
		s.endRun(nil)
	}
	s.found, s.open = true, true
	switch m.kind {
	case "gherkinDocument":
		maps.Copy(s.nodes, m.nodes)
	case "pickle":
		s.pickles[m.id] = s.pickle(m)
	case "testRunStarted":
		s.started = true
	case "testCase":
		s.plan(m)
	case "testCaseStarted":
		if c := s.cases[m.parent]; c != nil {
			s.running[m.id] = &running{testCase: c, id: m.parent}
		}
	case "testStepFinished":
		s.endStep(m)
	case "testCaseFinished":
		s.endCase(m)
	case "parseError":
		s.fail(m.file, trace.Failure{Message: m.failure.Trace, Place: testdelta.Place{File: m.file, Line: m.line}})
	case "testRunHookFinished":
		if m.status != "passed" && m.status != "skipped" {
			s.fail("", m.failure)
		}
	case "testRunFinished":
		s.endRun(m)
	}
}

func (s *stream) fail(file string, f trace.Failure) {
	s.outside.Add(file, f)
	s.red = true
}

// pickle names a scenario after its rule, and a row after its values.
func (s *stream) pickle(m *message) *testCase {
	c := &testCase{scenario: m.scenario, file: m.file, steps: m.steps}
	for _, id := range m.nodeIDs {
		if n, ok := s.nodes[id]; ok {
			c.name, c.line = n.before+c.name+n.after, n.line
		}
	}
	return c
}

// plan makes a test case of a pickle.
func (s *stream) plan(m *message) {
	pickle := s.pickles[m.parent]
	if pickle == nil {
		return
	}
	for id, pickleStep := range m.steps {
		m.steps[id] = pickle.steps[pickleStep]
	}
	s.cases[m.id] = &testCase{scenario: pickle.scenario, file: pickle.file, steps: m.steps}
}

func (s *stream) endStep(m *message) {
	if r := s.running[m.parent]; r != nil {
		m.text = r.steps[m.id]
		r.add(m.step)
		r.ended++
	} else if outcomes[m.status] >= unwritten { // the start of its scenario was lost
		s.fail("", m.failure)
	}
}

func (s *stream) endCase(m *message) {
	r := s.running[m.parent]
	if r == nil {
		return
	}
	delete(s.running, m.parent)
	if r.ended < len(r.steps) {
		r.outcome = max(r.outcome, unknown)
	}
	result := r.result()
	if r.last != nil && !result.Status.Significant() { // a retry that did not run undoes no failure
		result = *r.last
	} else if r.last != nil {
		result.Retries = r.last.Retries
		result.Retries = append(result.Retries, trace.Attempt(r.last))
	}
	if m.willBeRetried {
		r.last = &result
		return
	}
	delete(s.cases, r.id)
	if r.identify(&result, r.file); r.outcome == unwritten && r.last == nil {
		s.unwritten = append(s.unwritten, result)
	} else {
		s.add(result)
	}
}

func (s *stream) add(r testdelta.Result) {
	s.red = s.red || r.Status.Red()
	s.Add(r)
}

// endRun closes a run, with its last message if that was written.
func (s *stream) endRun(end *message) {
	for _, r := range s.unwritten {
		if end != nil && end.success == "true" {
			r.Status, r.Trace, r.Fingerprint = testdelta.Skipped, "", nil
		}
		s.add(r)
	}
	for _, id := range slices.Sorted(maps.Keys(s.cases)) {
		if c := s.cases[id]; c.last != nil { // its retry never ended
			c.identify(c.last, c.file)
			s.add(*c.last)
		}
	}
	var names []string
	for _, id := range slices.Sorted(maps.Keys(s.running)) {
		r := s.running[id]
		if names = append(names, r.name); r.last == nil {
			r.outcome = max(r.outcome, unknown)
			result := r.result()
			r.identify(&result, r.file)
			s.add(result)
		}
	}
	failed := end != nil && end.success == "false"
	if end != nil && (end.failure.Type != "" || failed && !s.red) {
		s.fail("", end.failure)
	}
	s.outside.AddTo(&s.Parser)
	if len(names) > 0 || end == nil && (s.started || !s.red) { // a file that does not parse stops a run before its start
		s.Add(jsonreport.NeverEnded(names))
	}
	s.state = newState()
}
