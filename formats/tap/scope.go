package tap

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// scope is a document or a subtest. A subtest is named by its parent's test
// point, which may come last, so suites are filled in at the end.
type scope struct {
	parent *scope
	name   string
	path   string // of names, once asked for
	header *point // the parent's test point, if it came first, with a brace

	planned, planLast bool
	plan, count       int
	highest           int // test number
	red, excused      bool

	inOrder int          // tests 1 to inOrder have been seen
	ahead   map[int]bool // and so have these
}

// see counts a test, whose number is 0 if it has none.
func (s *scope) see(number int) {
	s.count, s.highest = s.count+1, max(s.highest, number)
	if number = cmp.Or(number, s.count); number != s.inOrder+1 {
		if s.ahead == nil {
			s.ahead = map[int]bool{}
		}
		s.ahead[number] = true
		return
	}
	for s.inOrder++; s.ahead[s.inOrder+1]; s.inOrder++ {
		delete(s.ahead, s.inOrder+1)
	}
}

func (s *scope) suite() string {
	if s.path == "" {
		if s.path = s.name; s.parent != nil && s.parent.suite() != "" {
			s.path = failtext.Clip(strings.TrimSuffix(s.parent.path+" > "+s.name, " > "), maxName)
		}
	}
	return s.path
}

// isExcused reports whether a TODO or a SKIP on a parent covers the scope.
func (s *scope) isExcused() bool { return s != nil && (s.excused || s.parent.isExcused()) }

func (p *parser) add(s *scope, res testdelta.Result) {
	if res.Fingerprint == nil && res.Status != testdelta.Passed {
		trace.Explain(&res, trace.Failure{Message: readtext.Clean(res.Message)})
	}
	s.red = s.red || res.Status.Red()
	p.pile.Add(res)
	p.scopes = append(p.scopes, s)
}

// fault adds a failure that no test owns.
func (p *parser) fault(s *scope, name, message string) {
	p.add(s, testdelta.Result{ID: testdelta.ID{Name: name}, Status: testdelta.Broken, Ownerless: true, Message: message})
}

// checkPlan holds a scope that has ended to its plan.
func (p *parser) checkPlan(s *scope) {
	switch {
	case p.bailed:
	case !s.planned && s.parent == nil:
		p.fault(s, "(plan)", fmt.Sprintf("the output ends after %d tests, with no plan", s.count))
	case s.planned && s.plan != s.count:
		p.fault(s, "(plan)", fmt.Sprintf("planned %d tests, but ran %d", s.plan, s.count))
	case s.planned && s.highest > s.plan:
		p.fault(s, "(plan)", fmt.Sprintf("test %d is outside the plan 1..%d", s.highest, s.plan))
	case s.planned && s.inOrder < s.plan:
		p.fault(s, "(plan)", fmt.Sprintf("test %d is missing, and another number repeats", s.inOrder+1))
	}
}

// settle makes a result of a test point, unless its subtests say all there is.
func (p *parser) settle(s *scope, t *point) {
	t.Ownerless = t.exited
	if sub := t.children; sub != nil {
		sub.name, sub.excused = t.Name, t.Status == testdelta.Skipped
		s.red = s.red || sub.red && !sub.excused
		ownFault := t.Status.Red() && (!sub.red || t.failureType != "" && t.failureType != "subtestsFailed")
		if !ownFault && (sub.count > 0 || sub.red) {
			return
		}
		t.Ownerless = ownFault
	}
	if t.Status.Red() {
		t.explain()
	}
	p.add(s, t.Result)
}

// pop ends the innermost subtest.
func (p *parser) pop() *scope {
	s := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	p.checkPlan(s)
	return s
}

// closeTo ends the subtests below a depth that no test point is left to end.
func (p *parser) closeTo(depth int) {
	for len(p.open) > depth+1 {
		s := p.pop()
		if s.header != nil {
			p.settle(s.parent, s.header)
		}
		s.parent.red = s.parent.red || s.red && !s.excused
	}
}

// endDocument ends the document, if one has begun, and opens the next.
func (p *parser) endDocument() {
	p.flush()
	p.closeTo(0)
	root := p.open[0]
	if !p.begun {
		return
	}
	p.checkPlan(root)
	if p.failures > 0 && !root.red {
		p.fault(root, "(summary)", fmt.Sprintf("the summary counts %d failed, but no test failed", p.failures))
	}
	p.open[0], p.document, p.documents = &scope{}, document{}, p.documents+1
}

func (p *parser) finish() (*testdelta.Run, error) {
	if p.endDocument(); p.documents == 0 {
		return nil, errors.New("not TAP: there is no version line, plan or test")
	}
	results := p.pile.All()
	for i, s := range p.scopes {
		res := &results[i]
		res.Suite = cmp.Or(s.suite(), res.Suite)
		if res.Status.Red() && s.isExcused() {
			*res = testdelta.Result{ID: res.ID, Status: testdelta.Skipped, Duration: res.Duration}
		}
	}
	return &testdelta.Run{Results: results}, nil
}
