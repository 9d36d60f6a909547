// Package nunit reads the XML of NUnit 2, and of NUnit 3 and later.
//
// A test's suite is its fixture, with the fixture's arguments. A failure of a
// fixture or an assembly itself, as in its one-time setup or teardown, is a
// broken result that no test owns. Inconclusive tests count as skipped.
// Captured output is never kept, and of the properties only categories are.
package nunit

import (
	"cmp"
	"io"
	"path"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/xmlreport"
	"github.com/testdelta/testdelta/internal/xmlscan"
)

// maxPath bounds the name of a suite that is put together from those around it.
const maxPath = 1 << 10

// Format is NUnit's XML format.
type Format struct{}

// Name returns "nunit".
func (Format) Name() string { return "nunit" }

// Detect reports whether head starts an NUnit document.
func (Format) Detect(head []byte) bool {
	root := xmlscan.Root(head)
	return root == "test-run" || root == "test-results" || root == "test-suite" && xmlreport.Mentions(head, "testcasecount")
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var p parser
	return p.Read(r, func() { p.suite(nil) }, "test-run", "test-results", "test-suite")
}

type parser struct{ xmlreport.Parser }

// suite reads a <test-suite>, or with no parent the root.
func (p *parser) suite(parent *node) {
	n := p.node(parent)
	suite, name := "", failtext.RunError
	if parent != nil {
		suite, name = n.place(parent.path), failtext.SuiteError
	}
	if n.kind == "assembly" {
		defer p.Group(xmlreport.AssemblyGroup(cmp.Or(n.fullName, n.name)))()
	}
	before := p.Faults
	p.members(&n)
	f, own := n.ownFailure()
	if own || p.Faults == before && (n.status().Red() || n.countsFaults) {
		p.Add(f.Ownerless(suite, name))
	}
}

// place returns a suite's full name, and sets the path that leads those of its suites.
func (n *node) place(parentPath string) string {
	name := cmp.Or(n.fullName, n.name)
	ext := strings.ToLower(path.Ext(name))
	if n.kind == "assembly" || strings.HasSuffix(n.kind, "project") || ext == ".dll" || ext == ".exe" {
		return xmlreport.Assembly(name)
	}
	if n.fullName == "" && parentPath != "" && !strings.HasPrefix(name, parentPath+".") {
		name = failtext.Clip(parentPath+"."+name, maxPath)
	}
	n.path = failtext.Clip(name, maxPath)
	return name
}

func (p *parser) testCase(parent *node) {
	n := p.node(parent)
	p.members(&n)
	r := testdelta.Result{ID: n.id(), Status: n.status(), Duration: n.duration, Labels: n.labels}
	cmp.Or(n.failure, n.reason).Explain(&r)
	p.Add(r)
}

func (p *parser) members(n *node) {
	for element := range p.Children() {
		switch string(element) {
		case "test-case":
			p.testCase(n)
		case "test-suite":
			p.suite(n)
		case "results", "categories", "properties":
			p.members(n)
		case "failure":
			n.failure = p.Failure()
		case "reason":
			n.reason = p.Failure()
		case "category":
			n.labels = xmlreport.WithLabel(n.labels, testdelta.Label{Name: "Category", Value: p.Property().Name})
		case "property":
			if l := p.Property(); l.Name == "Category" {
				n.labels = xmlreport.WithLabel(n.labels, l)
			}
		}
	}
}
