// Package xunit reads the XML of xUnit.net, versions 1 to 3. What other runners
// call "xunit" output is JUnit XML, which package junit reads.
//
// A test's suite is its class, and its traits are its labels. An error of an
// assembly, such as a failed cleanup, is a broken result that no test owns.
// Captured output is never kept.
package xunit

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

// Format is xUnit.net's XML format.
type Format struct{}

// Name returns "xunit".
func (Format) Name() string { return "xunit" }

// Detect reports whether head starts an xUnit.net document. Maven's assembly
// descriptors and Windows manifests have the same root.
func (Format) Detect(head []byte) bool {
	root := xmlscan.Root(head)
	return (root == "assemblies" || root == "assembly") &&
		xmlreport.Mentions(head, "test-framework=", "run-date=", "total=", "timestamp=", "<test ")
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var p parser
	return p.Read(r, p.assembly, "assemblies", "assembly")
}

type parser struct{ xmlreport.Parser }

// assembly reads an <assembly>, or the <assemblies> around them.
func (p *parser) assembly() {
	path, countsFaults := "", false
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "name":
			path = p.String(raw)
		case "failed", "errors":
			countsFaults = countsFaults || xmlreport.Number(raw) > 0
		}
	}
	defer p.Group(xmlreport.AssemblyGroup(path))()
	name, before := xmlreport.Assembly(path), p.Faults
	p.members(name)
	if countsFaults && p.Faults == before {
		p.Add(xmlreport.Failure{}.Ownerless(name, failtext.SuiteError))
	}
}

func (p *parser) members(assembly string) {
	for element := range p.Children() {
		switch string(element) {
		case "assembly":
			p.assembly()
		case "collection", "class", "errors":
			p.members(assembly)
		case "test":
			p.test()
		case "error":
			p.fault(assembly)
		case "failure": // version 1's, of a class
			p.Add(p.Failure().Ownerless(assembly, failtext.SuiteError))
		}
	}
}

// fault reads an <error>, whose name is that of what could not be cleaned up.
func (p *parser) fault(assembly string) {
	kind, name := "error", ""
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "type":
			kind = strings.ToLower(p.String(raw))
		case "name":
			name, _, _ = strings.Cut(p.String(raw), " (id: ")
		}
	}
	if kind == "assembly-cleanup" {
		name = xmlreport.Assembly(name)
	}
	var f xmlreport.Failure
	for element := range p.Children() {
		if string(element) == "failure" {
			f = p.Failure()
		}
	}
	p.Add(f.Ownerless(cmp.Or(name, assembly), "("+kind+")"))
}

func (p *parser) test() {
	var r testdelta.Result
	var class, name, method string
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "name":
			name = p.String(raw)
		case "type":
			class = p.String(raw)
		case "method":
			method = p.String(raw)
		case "result":
			r.Status = status(xmlreport.Word(raw))
		case "time":
			r.Duration = readtext.Seconds(raw)
		case "source-file":
			r.File = p.String(raw)
		case "source-line":
			r.Line = xmlreport.Number(raw)
		}
	}
	r.ID = xmlreport.ID(class, cmp.Or(name, method))
	var f xmlreport.Failure
	for element := range p.Children() {
		switch string(element) {
		case "failure":
			f = p.Failure()
		case "reason":
			f.Message = cmp.Or(f.Message, p.Content())
		case "traits":
			for range p.Children() {
				r.Labels = xmlreport.WithLabel(r.Labels, p.Property())
			}
		}
	}
	f.Explain(&r)
	p.Add(r)
}

func status(result string) testdelta.Status {
	switch result {
	case "pass":
		return testdelta.Passed
	case "fail":
		return testdelta.Failed
	case "skip", "notrun":
		return testdelta.Skipped
	}
	return testdelta.Unknown
}
