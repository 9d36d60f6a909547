// Package testng reads TestNG's testng-results.xml.
//
// A test's suite is its class. Its name is the method, its parameters and, if
// the user named it, the <test> that ran it: "pays(visa, 3) [firefox]". A
// configuration method counts only if it failed, as a broken result that no
// test owns. Captured output is never kept.
package testng

import (
	"io"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/xmlreport"
	"github.com/testdelta/testdelta/internal/xmlscan"
)

// maxContext bounds the name of a <test>, which each of its methods repeats.
const maxContext = 256

// Format is TestNG's XML format.
type Format struct{}

// Name returns "testng".
func (Format) Name() string { return "testng" }

// Detect reports whether head starts a TestNG document.
func (Format) Detect(head []byte) bool { return xmlscan.Root(head) == "testng-results" }

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var p parser
	return p.Read(r, p.run, "testng-results")
}

type parser struct {
	xmlreport.Parser
	groups map[testdelta.ID][]testdelta.Label // by class and method, in the current suite
}

func (p *parser) run() {
	countsFaults, before := false, p.Faults
	for key, raw := range p.Attrs() {
		countsFaults = countsFaults || string(key) == "failed" && xmlreport.Number(raw) > 0
	}
	for element := range p.Children() {
		if string(element) == "suite" {
			p.suite()
		}
	}
	if countsFaults && p.Faults == before {
		p.Add(xmlreport.Failure{}.Ownerless("", failtext.RunError))
	}
}

func (p *parser) suite() {
	defer p.Group(p.Property().Name)()
	p.groups = map[testdelta.ID][]testdelta.Label{}
	for element := range p.Children() {
		switch string(element) {
		case "groups":
			for range p.Children() {
				p.group()
			}
		case "test":
			context := contextOf(p.Property().Name)
			for element := range p.Children() {
				if string(element) == "class" {
					p.class(context)
				}
			}
		}
	}
}

func (p *parser) group() {
	label := testdelta.Label{Name: "group", Value: p.Property().Name}
	for range p.Children() {
		var id testdelta.ID
		for key, raw := range p.Attrs() {
			switch string(key) {
			case "class":
				id.Suite = p.String(raw)
			case "name":
				id.Name = p.String(raw)
			}
		}
		p.groups[id] = xmlreport.WithLabel(p.groups[id], label)
	}
}

// contextOf returns what a <test> adds to the names of its methods: nothing, if
// its name only tells which tool started TestNG.
func contextOf(test string) string {
	switch test = strings.TrimSuffix(test, "(failed)"); strings.ToLower(test) { // testng-failed.xml adds the suffix
	case "", "surefire test", "gradle test", "ant test", "command line test", "default test":
		return ""
	}
	return " [" + failtext.Clip(test, maxContext) + "]"
}

func (p *parser) class(context string) {
	class := p.Property().Name
	var calls []call
	for element := range p.Children() {
		if string(element) != "test-method" {
			continue
		}
		if c, counts := p.call(class, context); counts {
			calls = append(calls, c)
		}
	}
	foldRetries(calls)
	for i := range calls {
		if !calls[i].retried {
			p.Add(calls[i].Result)
		}
	}
}
