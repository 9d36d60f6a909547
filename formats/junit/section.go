package junit

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
)

// section is results that follow each other in one suite.
type section struct {
	readtext.Group
	reruns bool // it has pytest's empty cases for failed attempts
}

// endSection ends the section that has been read since the last one.
func (p *parser) endSection() {
	s := section{Group: readtext.Group{To: p.count}}
	if n := len(p.sections); n > 0 {
		s.From = p.sections[n-1].To
	}
	if s.From == s.To {
		return
	}
	if p.suiteSaysMore && p.scope.device == "" {
		s.Scope = readtext.Scope(readtext.SuiteScope, p.scope.innermost())
	}
	// pytest's total leaves out the attempts that pytest-rerunfailures threw away.
	s.reruns = (p.in.name == "pytest" || p.in.attrs == pytestAttrs) && p.in.tests >= 0 && s.To-s.From > p.in.tests
	p.sections = append(p.sections, s)
}

// saysMore reports whether a suite's name could tell a test from a namesake.
func saysMore(suite string, first testdelta.ID) bool {
	return !strings.Contains(first.Suite, suite) && !strings.HasPrefix(first.Name, suite)
}

// finish returns the results, and the suites that may tell namesakes apart.
func (p *parser) finish() (results []testdelta.Result, groups []readtext.Group) {
	for _, c := range p.claims {
		if !p.sumsUp(c) {
			p.add(&c.result)
		}
	}
	p.endSection()
	results, end := p.results.All(), 0
	for _, s := range p.sections {
		part := results[s.From:s.To]
		if s.reruns {
			part = foldReruns(part)
		}
		if end != s.From {
			copy(results[end:], part)
		}
		if s.Scope != "" {
			groups = append(groups, readtext.Group{Scope: s.Scope, From: end, To: end + len(part)})
		}
		end += len(part)
	}
	return results[:end], groups
}

// foldReruns makes a failed attempt of each pass that another case of its test follows.
func foldReruns(results []testdelta.Result) []testdelta.Result {
	folded, passes := results[:0], make(map[testdelta.ID]int, len(results))
	for _, r := range results {
		i, rerun := passes[r.ID]
		if rerun {
			r.Retries = append(folded[i].Retries, unexplainedFailure(folded[i].Duration))
			folded[i] = r
		} else {
			i, folded = len(folded), append(folded, r)
		}
		if passes[r.ID] = i; r.Status != testdelta.Passed {
			delete(passes, r.ID)
		}
	}
	return folded
}
