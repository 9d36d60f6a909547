package view

import (
	"iter"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
)

// TestName returns a test's suite and name, with its environment in brackets.
// [Names.Of] also tells it from its namesakes.
func TestName(id testdelta.ID, env string) string { return new(Names).Of(id, env) }

// ShownSuite returns as much of a test's suite as its name does not repeat.
// Some reporters give the whole name as the class, or its start or end.
func ShownSuite(id testdelta.ID) string {
	if strings.HasSuffix(id.Name, " "+id.Suite) {
		return ""
	}
	if start, ok := strings.CutSuffix(id.Suite, " "+id.Name); ok {
		return strings.TrimRight(start, " >›")
	}
	for rest, more := id.Suite, true; more; _, rest, more = strings.Cut(rest, " > ") {
		if after, ok := strings.CutPrefix(id.Name, strings.ReplaceAll(rest, " > ", " ")); ok && (after == "" || strings.ContainsAny(after[:1], " .:#")) {
			return strings.TrimSuffix(strings.TrimSuffix(id.Suite, rest), " > ")
		}
	}
	return id.Suite
}

// Names names the tests of one report. It adds the scope to a test that nothing else tells from
// another. The zero value knows of no namesakes.
type Names struct {
	ids     iter.Seq[*testdelta.ID]
	bySuite map[string][]*testdelta.ID
	shared  map[string]map[string]bool // by suite, the names that have more than one scope
}

// NamesOf returns the names of some tests. It reads them only once a test with a scope is named.
func NamesOf[T any](id func(*T) *testdelta.ID, lists ...[]T) *Names {
	return &Names{ids: func(yield func(*testdelta.ID) bool) {
		for _, list := range lists {
			for i := range list {
				if !yield(id(&list[i])) {
					return
				}
			}
		}
	}}
}

// OutcomeNames is [NamesOf] for all the tests of an outcome.
func OutcomeNames(o *gate.Outcome) *Names {
	return NamesOf(func(t **gate.Test) *testdelta.ID { return &(*t).ID }, o.Tests, o.Removed, o.Unreached)
}

// TimelineNames is [NamesOf] for timelines.
func TimelineNames(timelines []*testdelta.Timeline) *Names {
	return NamesOf(func(t **testdelta.Timeline) *testdelta.ID { return &(*t).ID }, timelines)
}

// TallyNames is [NamesOf] for flaky tests.
func TallyNames(tallies []flaky.Tally) *Names {
	return NamesOf(func(t *flaky.Tally) *testdelta.ID { return &t.ID }, tallies)
}

// Of returns a test's suite and name, its scope if it needs one, and its environment.
func (n *Names) Of(id testdelta.ID, env string) string {
	return Join(" ", ShownSuite(id), n.Within(id, env))
}

// Within is [Names.Of] without the suite.
func (n *Names) Within(id testdelta.ID, env string) string {
	name := id.Name
	if scope := n.Scope(id); scope != "" {
		name += " (" + scope + ")"
	}
	if env != "" {
		name += " [" + env + "]"
	}
	return name
}

// Scope returns a test's scope if it has a namesake in another, and otherwise "".
func (n *Names) Scope(id testdelta.ID) string {
	if id.Scope == "" || n.ids == nil || !n.sharedIn(id.Suite)[id.Name] {
		return ""
	}
	return id.Scope
}

// sharedIn looks at one suite only, since most reports name a few tests of very many.
func (n *Names) sharedIn(suite string) map[string]bool {
	if n.bySuite == nil {
		n.bySuite, n.shared = map[string][]*testdelta.ID{}, map[string]map[string]bool{}
		for id := range n.ids {
			n.bySuite[id.Suite] = append(n.bySuite[id.Suite], id)
		}
	}
	shared, ok := n.shared[suite]
	if ok {
		return shared
	}
	shared, scopes := map[string]bool{}, map[string]string{}
	for _, id := range n.bySuite[suite] {
		if scope, seen := scopes[id.Name]; seen && scope != id.Scope {
			shared[id.Name] = true
		}
		scopes[id.Name] = id.Scope
	}
	n.shared[suite] = shared
	return shared
}
