package junit

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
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
	if s.Outer = p.in.outer; p.scope.device == "" {
		s.Suite = p.in.title()
	}
	// pytest's total leaves out the attempts that pytest-rerunfailures threw away.
	s.reruns = (p.in.name == "pytest" || p.in.attrs == pytestAttrs) && p.in.tests >= 0 && s.To-s.From > p.in.tests
	p.sections = append(p.sections, s)
}

// addWithID adds a result as a section of its own, since its id may tell it from a namesake.
func (p *parser) addWithID(r *testdelta.Result, id string, failures []trace.Failure) {
	p.endSection()
	p.add(r, failures...)
	p.endSection()
	s := &p.sections[len(p.sections)-1]
	s.Outer, s.Suite = strings.TrimPrefix(s.Outer+separator+s.Suite, separator), id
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
	groups = make([]readtext.Group, 0, len(p.sections))
	for _, s := range p.sections {
		part := results[s.From:s.To]
		if s.reruns {
			part = foldReruns(part)
		}
		if end != s.From {
			copy(results[end:], part)
		}
		s.From, s.To = end, end+len(part)
		groups, end = append(groups, s.Group), s.To
	}
	return results[:end], groups
}

// foldReruns makes a failed attempt of each pass that another case of its test follows.
func foldReruns(results []testdelta.Result) []testdelta.Result {
	folded, passes := results[:0], make(map[testdelta.ID]int, len(results))
	for _, r := range results {
		i, rerun := passes[r.ID]
		if rerun {
			r.Retries = folded[i].Retries
			r.Retries = append(r.Retries, unexplainedFailure(folded[i].Duration))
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
