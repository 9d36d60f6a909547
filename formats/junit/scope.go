package junit

import (
	"cmp"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/nodetest"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
)

const (
	separator = " > "
	// nodeClass is the classname that Node's runner gives every test.
	nodeClass = "test"
	// maxPath bounds the names of suites, which every test in them repeats.
	maxPath = 1 << 10
)

// scope is the suites around a test case. It gives the case its identity.
type scope struct {
	suites []string // outermost first
	file   string   // of the innermost suite that names one
	device string   // as a scope

	// What the last classname came to.
	valid                bool
	class, suite, prefix string
	caseFile, own        string // the last case's file attribute, and its scope
}

// enter opens a suite and returns the function that closes it.
func (s *scope) enter(name, file string) (leave func()) {
	depth, outerFile, outerDevice := len(s.suites), s.file, s.device
	s.setFile(file)
	s.device = cmp.Or(readtext.Scope(readtext.SuiteScope, deviceOf(name)), s.device)
	if name = strings.TrimSpace(name); name != "" {
		s.suites, s.valid = append(s.suites, failtext.Clip(name, maxPath)), false
	}
	return func() { s.suites, s.file, s.device, s.valid = s.suites[:depth], outerFile, outerDevice, false }
}

func (s *scope) setFile(attr string) { s.file, s.valid = cmp.Or(ownFile(attr), s.file), false }

// scopeOf returns a case's scope. In PHPUnit a case's file is that of the class
// that declares the method, so the suite's comes first.
func (s *scope) scopeOf(class, file string) string {
	if s.device != "" || strings.HasSuffix(s.file, ".php") {
		return cmp.Or(s.device, s.file)
	}
	if file = ownFile(file); file == "" || isInherited(file, class) {
		return s.file
	}
	return file
}

func (s *scope) innermost() string {
	if len(s.suites) == 0 {
		return ""
	}
	return s.suites[len(s.suites)-1]
}

func (s *scope) id(class, name, file string) testdelta.ID {
	if !s.valid || file != s.caseFile || class != s.class && strings.HasSuffix(file, ".py") {
		s.caseFile, s.own = file, s.scopeOf(class, file)
	}
	if !s.valid || class != s.class {
		s.valid, s.class, s.suite, s.prefix = true, class, strings.TrimSpace(class), ""
		if s.suite == "" {
			s.suite = join(s.suites)
		} else if rest := s.beyond(s.suite); len(rest) > 0 {
			s.prefix = join(rest) + separator
		}
	}
	if name = strings.TrimSpace(name); class == nodeClass {
		name, _ = nodetest.Script(name)
	}
	return testdelta.ID{Suite: s.suite, Name: s.prefix + name, Scope: s.own}
}

func join(suites []string) string { return failtext.Clip(strings.Join(suites, separator), maxPath) }

// beyond returns the suites that say more about a test than its class does.
// A lone suite does not, nor do those around the class's own: runners name
// them after the shard, the command line or the checkout.
func (s *scope) beyond(class string) []string {
	if class == nodeClass {
		return s.suites
	}
	if len(s.suites) < 2 {
		return nil
	}
	class = dotted(class)
	for i := len(s.suites) - 1; i >= 0; i-- {
		suite, _, _ := strings.Cut(dotted(s.suites[i]), "::") // PHPUnit's Class::method
		if suite == class || strings.HasSuffix(class, "."+suite) {
			return s.suites[i+1:]
		}
	}
	return s.suites
}

func dotted(name string) string { return strings.ReplaceAll(name, `\`, ".") }
