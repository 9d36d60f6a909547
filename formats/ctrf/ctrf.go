// Package ctrf reads the Common Test Report Format (https://ctrf.io), and the
// reports written before that had a "reportFormat" or a list for a suite.
//
// A test is known by its suite (or else its file), name, browser, device and
// parameters that are strings, numbers or booleans. Its scope is its file, or else
// its testId. Captured output, attachments and the environment are dropped.
package ctrf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
)

// Format is a CTRF report.
type Format struct{}

// Name returns "ctrf".
func (Format) Name() string { return "ctrf" }

// Detect reports whether head is the start of a CTRF report.
func (Format) Detect(head []byte) bool {
	if bytes.Contains(head, []byte(`"reportFormat"`)) && strings.EqualFold(jsonscan.Sniff(head)["reportFormat"], "CTRF") {
		return true
	}
	if !bytes.Contains(head, []byte(`"results"`)) {
		return false
	}
	results := jsonscan.Sniff(head, "results")
	return results.Has("tool") && results.HasAny("summary", "tests") ||
		results.Has("tests") && jsonscan.Sniff(head, "results", "tests").Has("name", "status", "duration")
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var p parser
	p.Reset(newClipper(r))
	for key := range p.Object() {
		if string(key) == "results" {
			p.results()
		}
	}
	if err := p.End(); err != nil {
		return nil, err
	}
	if !p.listed {
		return nil, errors.New(`not a CTRF report: it has no "results" with "tests"`)
	}
	if !p.red && p.failed > p.expectedFailures {
		p.pile.Add(testdelta.Result{
			ID: testdelta.ID{Name: "(summary)"}, Status: testdelta.Broken, Ownerless: true,
			Message: fmt.Sprintf("the summary counts %v failed, but no test in the list failed", p.failed),
		})
	}
	readtext.SetGroups(r, p.groups)
	return &testdelta.Run{Results: p.pile.All()}, nil
}

type parser struct {
	jsonscan.Scanner
	pile        readtext.Pile
	count       int
	groups      []readtext.Group
	listed, red bool
	failed      float64 // as the summary has it
	// expectedFailures passed by failing. Playwright's summary counts them as failed.
	expectedFailures float64
}

func (p *parser) results() {
	for key := range p.Object() {
		switch string(key) {
		case "summary":
			for key := range p.Object() {
				if string(key) == "failed" {
					p.failed = p.Float()
				}
			}
		case "tests":
			p.listed = true
			for range p.Array() {
				res, id := p.test()
				if p.count++; id != "" {
					p.groups = append(p.groups, readtext.Group{ID: id, From: p.count - 1, To: p.count})
				}
				p.red = p.red || res.Status.Red()
				p.pile.Add(res)
			}
		}
	}
}
