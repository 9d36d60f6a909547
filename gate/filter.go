package gate

import (
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/internal/envname"
	"github.com/testdelta/testdelta/internal/wildcard"
)

// Filter picks tests.
type Filter func(*Test) bool

// And picks the tests that both filters do.
func (f Filter) And(g Filter) Filter { return func(t *Test) bool { return f(t) && g(t) } }

// Or picks the tests that either filter does.
func (f Filter) Or(g Filter) Filter { return func(t *Test) bool { return f(t) || g(t) } }

// Not picks the tests that f does not.
func (f Filter) Not() Filter { return func(t *Test) bool { return !f(t) } }

func (f Filter) of(tests []*Test) []*Test {
	var picked []*Test
	for _, t := range tests {
		if f(t) {
			picked = append(picked, t)
		}
	}
	return picked
}

// InSuite picks the tests whose suite fits a pattern, in which * stands for any characters.
func InSuite(pattern string) Filter {
	fits := wildcard.Matcher(pattern)
	return func(t *Test) bool { return fits(t.Suite) }
}

// InEnv picks the tests whose environment fits a pattern, with or without the
// qualifier that a CI system adds. The unnamed one is "default".
func InEnv(pattern string) Filter {
	fits := wildcard.Matcher(pattern)
	return func(t *Test) bool { return fits(envName(t.Env)) || fits(envname.Short(envName(t.Env))) }
}

// WithStatus picks the tests that have a status.
func WithStatus(status testdelta.Status) Filter {
	return func(t *Test) bool { return t.Status == status }
}

// WithTransition picks the tests that have a transition.
func WithTransition(transition diff.Transition) Filter {
	return func(t *Test) bool { return t.Transition == transition }
}

// WithVerdict picks the tests that have a verdict.
func WithVerdict(verdict Verdict) Filter {
	return func(t *Test) bool { return t.Verdict == verdict }
}

// WithLabel picks the tests that have a label with a value that fits a pattern.
func WithLabel(name, pattern string) Filter {
	fits := wildcard.Matcher(pattern)
	return func(t *Test) bool {
		return slices.ContainsFunc(t.Labels, func(l testdelta.Label) bool { return l.Name == name && fits(l.Value) })
	}
}
