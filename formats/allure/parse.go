package allure

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/collate"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// parser reads one file after another with the same buffers.
type parser struct {
	jsonscan.Scanner
	in       *bufio.Reader
	collator *collate.Collator
	labels   []testdelta.Label
	params   []parameter
}

func (p *parser) parse() (*attempt, error) {
	var (
		a                          = &attempt{start: math.Inf(1)}
		name, fullName, testCaseID string
		stop                       float64
		hasStatus, contains        bool
		interrupted                bool
		c                          container
	)
	p.labels, p.params = p.labels[:0], p.params[:0]
	for key := range p.Object() {
		switch string(key) {
		case "uuid":
			a.uuid = p.text()
		case "name":
			name = p.text()
		case "fullName":
			fullName = p.text()
		case "testCaseId":
			testCaseID = p.text()
		case "historyId":
			a.givenID = p.text()
		case "stage":
			interrupted = p.isWord("interrupted")
		case "status":
			a.Status, hasStatus = p.status(), true
		case "children":
			contains = true
			for range p.Array() {
				c.children = append(c.children, p.text())
			}
		case "befores", "afters":
			contains = true
			p.fixtures(&c, key[0] == 'a')
		case "errors":
			if name == "" && fullName == "" && a.uuid == "" && !hasStatus {
				contains = true
				p.globalErrors(&c)
			}
		case "statusDetails":
			p.details(&a.Result)
		case "start":
			a.start = cmp.Or(p.Float(), a.start)
		case "stop":
			stop = p.Float()
		case "labels":
			p.readLabels()
		case "parameters":
			p.readParameters()
		}
	}
	if err := p.End(); err != nil {
		return nil, err
	}
	if contains && !hasStatus && fullName == "" && testCaseID == "" {
		a.container = new(c)
		return a, nil
	}
	title := cmp.Or(fullName, name, testCaseID, a.uuid)
	if title == "" && !hasStatus {
		return nil, errors.New("not an Allure result: it has no name and no status")
	}
	if interrupted && a.Status == testdelta.Passed {
		a.Status, a.Message = testdelta.Broken, cmp.Or(a.Message, "interrupted")
	}
	a.Duration = jsonscan.Duration(stop-a.start, time.Millisecond)
	if len(p.labels) > 0 {
		a.Labels = slices.Clone(p.labels)
	}
	a.Name = cmp.Or(title, "(unnamed)")
	if fullName != "" {
		a.Suite, a.Name = SplitName(fullName)
	}
	a.secrets = mask(&a.Result, p.params)
	testCase, params := cmp.Or(allureID(p.labels), testCaseID, fullName), p.identifying(p.params)
	a.historyID = historyID(testCase, params)
	if a.Key = a.historyID; a.Key == "" {
		a.Scope = cmp.Or(suiteScope(p.labels), readtext.Scope(readtext.IDScope, a.givenID))
	}
	if masked := readtext.MaskAddresses(testCase); maskAddresses(params) || masked != testCase {
		a.Key = historyID(masked, p.identifying(params))
	}
	a.Name = readtext.Name(readtext.MaskAddresses(readtext.Clean(withParameters(a.Name, params))))
	a.Suite, a.uuid = readtext.Name(a.Suite), readtext.Name(a.uuid)
	for i, l := range a.Labels {
		a.Labels[i] = testdelta.Label{Name: readtext.Name(l.Name), Value: readtext.Name(l.Value)}
	}
	describe(&a.Result)
	return a, nil
}

// text reads a string. Like Allure, it takes any other value for a missing one.
func (p *parser) text() string {
	if !p.IsString() {
		return ""
	}
	return p.Text()
}

func (p *parser) isWord(word string) bool { return p.IsString() && string(p.Bytes()) == word }

func (p *parser) status() (s testdelta.Status) {
	if p.IsString() {
		_ = s.UnmarshalText(p.Bytes()) // any other word is Unknown
	}
	return s
}

func (p *parser) details(res *testdelta.Result) {
	for key := range p.Object() {
		switch string(key) {
		case "message":
			res.Message = readtext.Clean(p.text())
		case "trace":
			res.Trace = readtext.Clean(p.text())
		case "known", "muted":
			res.Muted = p.Bool() || res.Muted
		case "flaky":
			res.Flaky = p.Bool()
		}
	}
}

func (p *parser) readLabels() {
	for range p.Array() {
		var l testdelta.Label
		for key := range p.Object() {
			field := &l.Name
			if string(key) == "value" {
				field = &l.Value
			} else if string(key) != "name" {
				continue
			}
			if p.IsString() {
				*field = p.Shared()
			}
		}
		if l.Name != "" && l.Name != "host" && l.Name != "thread" {
			p.labels = append(p.labels, l)
		}
	}
}

func (p *parser) readParameters() {
	for range p.Array() {
		q := parameter{value: noValue}
		for key := range p.Object() {
			switch string(key) {
			case "name":
				q.name = p.text()
			case "value":
				if p.IsString() {
					q.value = p.Text()
				}
			case "excluded":
				q.excluded = p.Bool()
			case "mode":
				mode := p.Bytes()
				q.secret = bytes.EqualFold(mode, []byte("masked")) || bytes.EqualFold(mode, []byte("hidden"))
			}
		}
		p.params = append(p.params, q)
	}
}

// describe bounds the failure text, and finds its place and fingerprint.
func describe(res *testdelta.Result) {
	f := trace.Failure{Message: strings.TrimSpace(res.Message), Trace: res.Trace}
	if res.Message, res.Trace = "", ""; res.Status != testdelta.Passed {
		trace.Explain(res, f)
	}
}
