// Package gate gives each failure of a run a verdict, and decides by rules
// whether the run may pass.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/flaky"
)

// Gate judges runs. The zero value is the default gate.
type Gate struct {
	// Detector tells flakes from regressions. Nil means [flaky.Evidence].
	Detector flaky.Detector
	// Quarantine lists the tests whose failures do not block.
	Quarantine []Entry
	// Rules are checked after the default rules.
	Rules []Rule
	// Off names the default rules to leave out; see [Defaults].
	Off []string
	// Now is the time at which entries expire and ages are taken. Zero means the present.
	Now time.Time
}

// Comparison is a run and the past it is judged against.
type Comparison struct {
	Run  *testdelta.Run
	Past testdelta.Past
}

// Check judges a run. An error means that it cannot be judged, not that it fails.
func (g Gate) Check(run *testdelta.Run, past testdelta.Past) (*Outcome, error) {
	return g.CheckAll(Comparison{run, past})
}

// CheckAll judges the environments of one run together, each against its own past.
func (g Gate) CheckAll(environments ...Comparison) (*Outcome, error) {
	rules, err := g.rules()
	if err != nil {
		return nil, err
	}
	if len(environments) == 0 {
		return nil, errors.New("there is no run to judge")
	}
	detector := g.Detector
	if detector == nil {
		detector = flaky.Evidence{}
	}
	o := &Outcome{Comparisons: environments, Now: cmp.Or(g.Now, time.Now())}
	for _, c := range environments {
		if c.Run == nil || len(c.Run.Results) == 0 && c.Run.Shard.Total <= 1 {
			return nil, errors.New("the run has no tests")
		}
		delta := diff.Compare(c.Run, c.Past)
		tests := testsOf(delta.Changes, c.Run.Env)
		j := judge{c.Past, c.Run.Branched || c.Run.Dirty, delta.Unreached, detector, flaky.NewScene(c.Run, c.Past)}
		for _, t := range tests {
			if t.Status.Red() {
				j.decide(t)
			}
		}
		o.Tests = append(o.Tests, tests...)
		o.Removed = append(o.Removed, testsOf(delta.Removed, c.Run.Env)...)
	}
	unfoldParents(o.Tests)
	o.Stale = quarantine(o, g.Quarantine)
	foldParents(o.Tests)
	o.Violations = All(rules...).Check(o)
	for _, v := range o.Violations {
		for _, t := range v.Tests {
			t.Blocking = t.Blocking || !v.Warning
		}
	}
	return o, nil
}

// OnFailures returns the gate with no rules but the default ones on failures:
// noIntroduced and noUnproven.
func (g Gate) OnFailures() Gate {
	g.Rules, g.Off = nil, nil
	for _, rule := range Defaults()[2:] {
		g.Off = append(g.Off, rule.Name)
	}
	return g
}

func (g Gate) rules() ([]Rule, error) {
	rules := Defaults()
	for _, name := range g.Off {
		if !slices.ContainsFunc(rules, func(r Rule) bool { return r.Name == name }) {
			return nil, fmt.Errorf("%q cannot be switched off: it is not a default rule", name)
		}
	}
	rules = slices.DeleteFunc(rules, func(r Rule) bool { return slices.Contains(g.Off, r.Name) })
	for _, rule := range g.Rules {
		if rule.Check == nil {
			return nil, fmt.Errorf("rule %q has no Check function", rule.Name)
		}
	}
	return append(rules, g.Rules...), nil
}

func testsOf(changes []diff.Change, env string) []*Test {
	block := make([]Test, len(changes))
	tests := make([]*Test, len(changes))
	for i := range changes {
		block[i] = Test{Change: &changes[i], Env: env}
		tests[i] = &block[i]
	}
	return tests
}
