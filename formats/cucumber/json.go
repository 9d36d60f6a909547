package cucumber

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/lazy"
)

// Format is Cucumber's JSON report, as the runners for the JVM, JavaScript and Ruby write it.
type Format struct{}

// Name returns "cucumber".
func (Format) Name() string { return "cucumber" }

// Detect reports whether head starts a list of features. Behave's has a location for a uri,
// and other units, so it is not taken.
func (Format) Detect(head []byte) bool {
	first, isList := bytes.CutPrefix(bytes.TrimSpace(head), []byte("["))
	if !isList || !bytes.Contains(first, []byte(`"elements"`)) {
		return false
	}
	feature, element := jsonscan.Sniff(first), jsonscan.Sniff(first, "elements")
	return feature.Has("uri", "keyword", "elements") || // one scenario's attachments may fill the head
		element.Has("line") && element.HasAny("keyword", "start_timestamp", "before")
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var p parser
	p.Reset(r)
	for range p.Array() {
		p.feature()
	}
	return p.Finish(false)
}

// runFailure is the feature that Cucumber-JVM makes up for a failure outside scenarios.
const runFailure = "io/cucumber/core/failure.feature"

func (p *parser) feature() {
	var (
		file      string // it may come last
		scenarios []scenario
		results   []testdelta.Result
		steps     attempt
		outside   jsonreport.Failures
	)
	for key := range p.Object() {
		switch string(key) {
		case "uri":
			file = p.file()
		case "elements":
			for range p.Array() {
				switch s, kind := p.element(&steps); kind {
				case "background": // its steps belong to the next scenario
				case "scenario_outline": // a template, whose rows follow
					steps.outcome = keepRed(steps.outcome)
				default:
					scenarios, results = append(scenarios, s), append(results, steps.result())
					outside, steps = steps.failures, attempt{}
				}
			}
		}
	}
	if file == runFailure {
		p.Add(jsonreport.Ownerless("", outside.All...))
		return
	}
	for i := range results {
		scenarios[i].identify(&results[i], file)
		p.Add(results[i])
	}
	if steps.outcome >= unwritten {
		p.Add(jsonreport.Ownerless(file, steps.failures.All...))
	}
}

// keepRed forgets an outcome unless it is a failure.
func keepRed(o outcome) outcome {
	if o < broken {
		return noSteps
	}
	return o
}

// rowID ends the id of an outline's row, but for cucumber-js: the name of its examples and its number.
var rowID = lazy.Regexp(`;.*;([^;]*);(\d+)$`)

// element reads a scenario or a background, and adds its steps to a.
func (p *parser) element(a *attempt) (s scenario, kind string) {
	id := ""
	for key := range p.Object() {
		switch string(key) {
		case "id":
			id = p.text()
		case "name":
			s.name = p.text()
		case "type":
			kind = strings.ToLower(p.Shared())
		case "line":
			s.line = p.Int()
		case "tags":
			s.tags = p.tags()
		case "before", "steps", "after":
			p.steps(a)
		}
	}
	switch parts := strings.Count(id, ";") - strings.Count(s.name, ";") + 1; {
	case parts == 3: // cucumber-js puts the rule between the feature and the scenario
		s.name = strings.TrimSpace(strings.Split(id, ";")[1] + " " + s.name)
	case parts > 3:
		if row := rowID().FindStringSubmatch(id); row != nil {
			s.name += " [" + strings.TrimSpace(row[1]+" #"+row[2]) + "]"
		}
	}
	return s, kind
}

// steps reads a list of steps or hooks. A step may have hooks of its own.
func (p *parser) steps(a *attempt) {
	for range p.Array() {
		var s step
		for key := range p.Object() {
			switch string(key) {
			case "name":
				s.text = p.text()
			case "result":
				p.stepResult(&s)
			case "before", "after":
				p.steps(a)
			}
		}
		a.add(s)
	}
}

func (p *parser) stepResult(s *step) {
	for key := range p.Object() {
		switch string(key) {
		case "status":
			s.status = strings.ToLower(p.Shared())
		case "duration":
			s.duration = p.Duration(time.Nanosecond)
		case "error_message":
			s.failure.Trace = p.FailureText()
		}
	}
}
