package junit

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/nodetest"
	"github.com/testdelta/testdelta/internal/failtext"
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

	// What the last classname came to.
	valid                bool
	class, suite, prefix string
}

// enter opens a suite and returns the function that closes it.
func (s *scope) enter(name string) (leave func()) {
	depth := len(s.suites)
	if name = strings.TrimSpace(name); name != "" {
		s.suites, s.valid = append(s.suites, failtext.Clip(name, maxPath)), false
	}
	return func() { s.suites, s.valid = s.suites[:depth], false }
}

func (s *scope) innermost() string {
	if len(s.suites) == 0 {
		return ""
	}
	return s.suites[len(s.suites)-1]
}

func (s *scope) id(class, name string) testdelta.ID {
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
	return testdelta.ID{Suite: s.suite, Name: s.prefix + name}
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
