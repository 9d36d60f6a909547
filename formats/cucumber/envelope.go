package cucumber

import (
	"strings"
	"time"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
)

// message holds the members that are used, of any kind of message.
type message struct {
	kind       string
	id, parent string // parent is the id of what the message belongs to
	file       string
	scenario
	step
	nodes         map[string]node
	nodeIDs       []string
	steps         map[string]string // by id: a pickle step's text, or a test step's pickle step
	willBeRetried bool
	success       string // as written; older runners leave it out
}

// node is a scenario or a row of examples in a feature file, and what it adds to a name.
type node struct {
	before, after string
	line          int
}

// Scan reads a line, which is an object with one member that is named for its kind.
func (s *stream) Scan() bool {
	m := &s.message
	*m = message{}
	for key := range s.Object() {
		switch kind := string(key); kind {
		case "meta", "testRunStarted":
			m.kind = kind
		case "gherkinDocument":
			m.kind, m.nodes = kind, map[string]node{}
			s.tree(m.nodes)
		case "pickle", "testCase", "testCaseStarted", "testStepFinished", "testCaseFinished", "parseError", "testRunHookFinished", "testRunFinished":
			m.kind = kind
			s.members(m)
		}
	}
	return m.kind != ""
}

func (p *parser) members(m *message) {
	for key := range p.Object() {
		switch string(key) {
		case "id", "testStepId":
			m.id = p.Text()
		case "pickleId", "testCaseId", "testCaseStartedId":
			m.parent = p.Text()
		case "uri":
			m.file = p.file()
		case "name":
			m.name = p.text()
		case "tags":
			m.tags = p.tags()
		case "location":
			m.line = p.Location().Line
		case "astNodeIds":
			for range p.Array() {
				m.nodeIDs = append(m.nodeIDs, p.Text())
			}
		case "steps", "testSteps":
			m.steps = p.stepsByID()
		case "source", "testStepResult", "result", "exception":
			p.members(m)
		case "status":
			m.status = strings.ToLower(p.Shared())
		case "duration":
			m.duration = p.duration()
		case "message", "stackTrace":
			m.addText(p.FailureText())
		case "type":
			m.failure.Type = p.text()
		case "willBeRetried":
			m.willBeRetried = p.Bool()
		case "success":
			m.success, _ = p.Scalar()
		}
	}
}

// addText adds a result's message, or its exception's message or stack. One often holds another.
func (s *step) addText(text string) {
	switch known := &s.failure.Trace; {
	case strings.Contains(*known, strings.TrimSpace(text)):
	case strings.Contains(text, strings.TrimSpace(*known)):
		*known = text
	default:
		*known = failtext.Clip(*known+"\n"+text, failtext.MaxRead)
	}
}

func (p *parser) stepsByID() map[string]string {
	steps := map[string]string{}
	for range p.Array() {
		var id, value string
		for key := range p.Object() {
			switch string(key) {
			case "id":
				id = p.Text()
			case "text", "pickleStepId":
				value = p.text()
			}
		}
		steps[id] = value
	}
	return steps
}

func (p *parser) duration() (d time.Duration) {
	for key := range p.Object() {
		switch string(key) {
		case "seconds":
			seconds, _ := p.Scalar() // a string in older streams
			d += readtext.Seconds([]byte(seconds))
		case "nanos":
			d += p.Duration(time.Nanosecond)
		}
	}
	return max(d, 0)
}

// tree adds the scenarios and rows under any part of a feature file to nodes. It returns the
// part's name, and the ids of its scenarios.
func (p *parser) tree(nodes map[string]node) (name string, scenarios []string) {
	for key := range p.Object() {
		switch string(key) {
		case "name":
			name = p.text()
		case "feature":
			p.tree(nodes)
		case "children":
			for range p.Array() {
				_, ids := p.tree(nodes)
				scenarios = append(scenarios, ids...)
			}
		case "rule":
			rule, ids := p.tree(nodes)
			for _, id := range ids {
				nodes[id] = node{before: strings.TrimLeft(rule+" ", " "), line: nodes[id].line}
			}
		case "scenario":
			scenarios = append(scenarios, p.node(nodes))
		}
	}
	return name, scenarios
}

// node adds a scenario, its examples or one of their rows to nodes, and returns its id.
func (p *parser) node(nodes map[string]node) (id string) {
	var (
		n     node
		cells []string
	)
	for key := range p.Object() {
		switch string(key) {
		case "id":
			id = p.Text()
		case "location":
			n.line = p.Location().Line
		case "examples", "tableBody":
			for range p.Array() {
				p.node(nodes)
			}
		case "cells":
			for range p.Array() {
				for key := range p.Object() {
					if string(key) == "value" {
						cells = append(cells, p.text())
					}
				}
			}
			n.after = " [" + strings.Join(cells, ", ") + "]"
		}
	}
	nodes[id] = n
	return id
}
