// Package trx reads Visual Studio's TRX, which dotnet test writes for MSTest,
// NUnit and xUnit.net.
//
// A test's suite is its class. Each row of a data-driven test counts, and the
// result around them does not. An aborted run, or an error of the run itself,
// is a broken result that no test owns. Captured output is never kept.
package trx

import (
	"cmp"
	"io"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/xmlreport"
	"github.com/testdelta/testdelta/internal/xmlscan"
)

// Format is the TRX format.
type Format struct{}

// Name returns "trx".
func (Format) Name() string { return "trx" }

// Detect reports whether head starts a TRX document. CppUnit's reports have the same root.
func (Format) Detect(head []byte) bool {
	return xmlscan.Root(head) == "testrun" &&
		xmlreport.Mentions(head, "/VisualStudio/TeamTest/", "UnitTestResult", "ResultSummary", "TestDefinitions")
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	p := parser{definitions: map[string]definition{}}
	run, err := p.Read(r, p.run, "testrun")
	if err != nil {
		return nil, err
	}
	// Definitions may come before or after the results.
	var assemblies []readtext.Group
	for i, testID := range p.testIDs {
		if r := &run.Results[i]; r.Name != failtext.RunError {
			d := p.definitions[testID]
			r.ID, r.Labels = xmlreport.ID(d.class, cmp.Or(r.Name, d.name)), d.labels
			if n := len(assemblies) - 1; n >= 0 && assemblies[n].Suite == d.assembly {
				assemblies[n].To = i + 1
			} else {
				assemblies = append(assemblies, readtext.Group{Suite: d.assembly, From: i, To: i + 1})
			}
		}
	}
	readtext.SetGroups(r, assemblies)
	return run, nil
}

type parser struct {
	xmlreport.Parser
	testIDs     []string // of each result
	definitions map[string]definition

	storage, assembly string // the last assembly's path as it is written, and its group
}

type definition struct {
	class, name string
	assembly    string
	labels      []testdelta.Label
}

func (p *parser) add(testID string, r testdelta.Result) {
	p.testIDs = append(p.testIDs, testID)
	p.Add(r)
}

func (p *parser) run() {
	var s summary
	before := p.Faults
	for element := range p.Children() {
		switch string(element) {
		case "results":
			p.results("", "")
		case "testdefinitions":
			for range p.Children() {
				p.definition()
			}
		case "resultsummary":
			s = p.summary()
		}
	}
	if f, ok := s.fault(p.Faults > before); ok {
		p.add("", f.Ownerless("", failtext.RunError))
	}
}

// results reads results of any kind: unit, web, ordered and so on.
func (p *parser) results(parentID, parentName string) {
	for range p.Children() {
		p.result(parentID, parentName)
	}
}

func (p *parser) result(testID, name string) {
	r := testdelta.Result{Status: testdelta.Broken} // the schema's default outcome is Error
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "testid":
			testID = xmlreport.Word(raw)
		case "testname":
			name = p.String(raw)
		case "duration":
			r.Duration = xmlreport.TimeSpan(raw)
		case "outcome":
			r.Status = status(xmlreport.Word(raw))
		}
	}
	var f xmlreport.Failure
	count, faults := len(p.testIDs), p.Faults
	for element := range p.Children() {
		switch string(element) {
		case "innerresults":
			p.results(testID, name)
		case "output":
			for element := range p.Children() {
				if string(element) == "errorinfo" {
					f = p.Failure()
				}
			}
		}
	}
	switch {
	case len(p.testIDs) == count:
		r.Name = name
		f.Explain(&r)
		p.add(testID, r)
	case r.Status.Red() && p.Faults == faults:
		p.add(testID, f.Ownerless("", name))
	}
}

// status maps the schema's TestOutcome.
func status(outcome string) testdelta.Status {
	switch outcome {
	case "passed", "passedbutrunaborted", "completed", "warning":
		return testdelta.Passed
	case "failed":
		return testdelta.Failed
	case "error", "timeout", "aborted", "notrunnable", "disconnected", "inprogress":
		return testdelta.Broken
	case "notexecuted", "inconclusive", "skipped": // the last is not in the schema, but converters write it
		return testdelta.Skipped
	}
	return testdelta.Unknown
}

func (p *parser) definition() {
	var d definition
	id := ""
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "id":
			id = xmlreport.Word(raw)
		case "name":
			d.name = p.String(raw)
		case "storage":
			if string(raw) != p.storage { // VSTest writes it in lower case, and others do not
				p.storage, p.assembly = string(raw), xmlreport.AssemblyGroup(strings.ToLower(p.String(raw)))
			}
			d.assembly = p.assembly
		}
	}
	for element := range p.Children() {
		switch string(element) {
		case "testmethod":
			d.class = xmlreport.Class(p.Attr("classname"))
		case "testcategory":
			for range p.Children() {
				d.labels = xmlreport.WithLabel(d.labels, testdelta.Label{Name: "Category", Value: p.Attr("testcategory")})
			}
		}
	}
	p.definitions[id] = d
}
