// Package playwright reads what "playwright test --reporter=json" writes.
//
// A test is known by its file, its project, its groups and its title, as in Playwright's
// JUnit report. Errors outside tests, such as a file that does not load, are a broken result.
package playwright

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
)

// Format is Playwright's JSON.
type Format struct{}

// Name returns "playwright".
func (Format) Name() string { return "playwright" }

// Detect reports whether head is the start of Playwright's JSON.
func (Format) Detect(head []byte) bool {
	if !bytes.Contains(head, []byte(`"rootDir"`)) && !bytes.Contains(head, []byte(`"fullyParallel"`)) {
		return false
	}
	config := jsonscan.Sniff(head, "config")
	return config.Has("rootDir") && jsonscan.Sniff(head).Has("suites") || config.Has("forbidOnly", "fullyParallel", "globalTeardown")
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var (
		p              parser
		outside        jsonreport.FileErrors
		listed, failed bool
	)
	p.Reset(r)
	for key := range p.Object() {
		switch string(key) {
		case "config":
			for key := range p.Object() {
				if string(key) == "rootDir" {
					p.root = strings.TrimRight(readtext.Clean(p.Text()), `/\`) + "/"
				}
			}
		case "suites":
			listed = true
			for range p.Array() {
				p.file()
			}
		case "errors":
			for range p.Array() {
				outside.Add("", p.Thrown())
			}
		case "stats":
			for key := range p.Object() {
				if string(key) == "unexpected" {
					failed = p.Int() > 0
				}
			}
		}
	}
	outside.AddTo(&p.Parser)
	run, err := p.Finish(failed)
	if err == nil && !listed {
		return nil, errors.New(`not Playwright's JSON: it has no "suites"`)
	}
	return run, err
}

type parser struct {
	jsonreport.Parser
	root string // the folder that paths start at, with a slash
}

// group is a file, a group of tests, or one test with its runs in each project.
type group struct {
	title, file string
	line        int
	tags        []testdelta.Label
	groups      []group
	tests       []test
}

func (p *parser) group() (g group) {
	for key := range p.Object() {
		switch string(key) {
		case "title":
			g.title = readtext.Clean(p.Text())
		case "file":
			g.file = readtext.Clean(p.Shared())
		case "line":
			g.line = p.Int()
		case "tags":
			for range p.Array() {
				g.tags = append(g.tags, testdelta.Label{Name: "tag", Value: p.Shared()})
			}
		case "suites", "specs":
			for range p.Array() {
				g.groups = append(g.groups, p.group())
			}
		case "tests":
			for range p.Array() {
				g.tests = append(g.tests, p.test())
			}
		}
	}
	return g
}

func (p *parser) file() {
	file := p.group()
	id := testdelta.ID{Suite: jsonreport.InFile(file.file).Suite, Scope: jsonreport.InFile(p.path(file.file)).Scope}
	for i := range file.groups {
		p.addGroup(&file.groups[i], id)
	}
}

func (p *parser) path(file string) string {
	if file == "" || jsonreport.IsAbsolute(strings.ReplaceAll(file, `\`, "/")) {
		return file
	}
	return p.root + file
}

// addGroup adds the tests of a group. The id's name is the path of the groups around it.
func (p *parser) addGroup(g *group, id testdelta.ID) {
	if id.Name != "" && g.title != "" {
		id.Name += " › "
	}
	id.Name = readtext.Name(id.Name + g.title)
	for i := range g.tests {
		p.Add(g.tests[i].result(testdelta.Result{ID: id, File: p.path(g.file), Line: g.line, Labels: g.tags}))
	}
	for i := range g.groups {
		p.addGroup(&g.groups[i], id)
	}
}
