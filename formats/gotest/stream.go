package gotest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
)

// stream routes events to their packages and keeps what the compiler said.
type stream struct {
	packages map[string]*pkg
	builds   map[string]*build // by import path
	// Before Go 1.24 the compiler's lines are plain text, under "# path" headings.
	heading  *build
	anyBuild build
	budget   readtext.Budget
}

// build is the output of building or vetting one package.
type build struct {
	errors          []byte
	failed, claimed bool
}

func newStream() *stream {
	return &stream{packages: map[string]*pkg{}, builds: map[string]*build{}}
}

func (s *stream) pkg(name string) *pkg {
	if s.packages[name] == nil {
		s.packages[name] = &pkg{name: name, budget: &s.budget}
	}
	return s.packages[name]
}

// build takes a path such as "p", "p [p.test]", "p_test [p.test]" or "[p]".
func (s *stream) build(importPath string) *build {
	path, _, _ := strings.Cut(importPath, " ")
	path = strings.TrimSuffix(strings.TrimSuffix(strings.Trim(path, "[]"), "_test"), ".test")
	if s.builds[path] == nil {
		s.builds[path] = new(build)
	}
	return s.builds[path]
}

func (s *stream) event(e *event) {
	switch e.action {
	case "build-output":
		s.build(e.importPath).write(string(e.output))
	case "build-fail":
		s.build(e.importPath).failed = true
	case "start", "run", "output", "attr", "pass", "fail", "skip":
		s.pkg(e.pkg).event(e)
	}
}

var notBuilt = lazy.Regexp(`^FAIL\s+(\S+) \[(?:build|setup) failed\]`)

// text takes a line that is no event.
func (s *stream) text(line string) {
	line = strings.ToValidUTF8(line, "\ufffd")
	if m := notBuilt().FindStringSubmatch(line); m != nil {
		s.pkg(m[1]).unbuilt = m[1]
		s.heading = nil
	} else if path, ok := strings.CutPrefix(line, "# "); ok {
		s.heading = s.build(path)
	} else if s.heading != nil && (strings.Contains(line, ":") || strings.HasPrefix(line, "\t")) {
		s.heading.write(line + "\n")
		s.anyBuild.write(line + "\n")
	}
}

func (b *build) write(text string) {
	if !strings.HasPrefix(text, "# ") {
		b.errors = appendBounded(b.errors, []byte(text), failtext.MaxRead+1)
	}
}

// finish returns the results, with packages in order of name.
func (s *stream) finish() []testdelta.Result {
	for _, p := range s.packages {
		p.end(nil)
		if p.unbuilt != "" {
			s.build(p.unbuilt).claimed = true
		}
	}
	for path, b := range s.builds {
		if b.failed && !b.claimed {
			s.pkg(path).unbuilt = path
		}
	}
	var parts [][]testdelta.Result
	for _, name := range slices.Sorted(maps.Keys(s.packages)) {
		p := s.packages[name]
		if p.unbuilt != "" {
			p.results = append(p.results, s.buildFailure(p))
		}
		for i := range p.results {
			p.results[i].Name = readtext.MaskAddresses(p.results[i].Name)
		}
		parts = append(parts, p.results)
	}
	return slices.Concat(parts...)
}

func (s *stream) buildFailure(p *pkg) testdelta.Result {
	// With no text at all, the message stays empty: there is nothing to compare.
	text := cmp.Or(string(s.build(p.unbuilt).errors), string(s.anyBuild.errors))
	res := testdelta.Result{ID: testdelta.ID{Suite: p.name, Name: failtext.Package}}
	disown(&res, failtext.Clip(text, failtext.MaxRead), "")
	s.budget.Spend(&res)
	return res
}
