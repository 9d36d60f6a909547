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
	Quarantine []QuarantineEntry
	// Rules are checked after the default rules.
	Rules []Rule
	// Off names the default rules to leave out; see [Defaults].
	Off []string
	// Owners returns the owners of a result's test; see package owners. Reports call it too.
	Owners func(*testdelta.Result) []string
	// Now is the time at which entries expire and ages are taken. Zero means the present.
	Now time.Time
	// Edit is set if the change under test edits the file that this gate was read from.
	Edit *ConfigEdit
}

// Comparison is a run and the past it is judged against.
type Comparison struct {
	Run  *testdelta.Run
	Past testdelta.Past
	// Reruns holds what running tests again showed, by position in the run's results.
	Reruns map[int]*Evidence
}

// Check judges a run. An error means that it cannot be judged, not that it fails.
func (g Gate) Check(run *testdelta.Run, past testdelta.Past) (*Outcome, error) {
	return g.CheckAll(Comparison{Run: run, Past: past})
}

// CheckAll judges the environments of one run together, each against its own past.
func (g Gate) CheckAll(environments ...Comparison) (*Outcome, error) {
	if g.Edit == nil {
		return g.check(environments, "")
	}
	o, err := g.check(environments, g.Edit.File)
	if err != nil {
		return nil, err
	}
	return o, g.Edit.compare(o, g.Owners)
}

func (g Gate) check(environments []Comparison, editedConfig string) (*Outcome, error) {
	rules, err := g.rules()
	if err != nil {
		return nil, err
	}
	if len(environments) == 0 {
		return nil, errors.New("there is no run to judge")
	}
	o := &Outcome{Comparisons: environments, ConfigFile: editedConfig, Now: cmp.Or(g.Now, time.Now())}
	owners := &ownerLookup{find: g.Owners}
	for _, c := range environments {
		if c.Run == nil || len(c.Run.Results) == 0 && c.Run.Shard.Total <= 1 {
			return nil, errors.New("the run has no tests")
		}
		g.giveVerdicts(o, c, owners)
	}
	o.Stale = quarantine(o, g.Quarantine)
	foldParents(o.Tests)
	o.Violations = All(append(rules, enoughHistory(g.Needs()), owners.rule())...).Check(o)
	o.markBlocking()
	return o, nil
}

// Needs returns the history that the gate's rules and detector read. Pass it to
// whatever makes the past, such as the Before method of a history.
func (g Gate) Needs() testdelta.Needs {
	needs := All(g.Rules...).Needs
	if d, ok := g.Detector.(interface{ Needs() testdelta.Needs }); ok {
		needs = needs.With(d.Needs())
	}
	if g.Edit != nil {
		needs = needs.With(g.Edit.Before.Needs())
	}
	return needs
}

func enoughHistory(needs testdelta.Needs) Rule {
	return Warn(eachEnvironment("needs", func(_ *Outcome, c Comparison) []Violation {
		if c.Past.Meets(needs) {
			return nil
		}
		return violation("the past holds less than the gate reads: build it with Gate.Needs")
	}))
}

// giveVerdicts adds the tests of one environment to an outcome.
func (g Gate) giveVerdicts(o *Outcome, c Comparison, owners *ownerLookup) {
	delta, model := diff.Compare(c.Run, c.Past), Test{Env: c.Run.Env, owners: owners}
	tests, removed := testsOf(delta.Changes, model), testsOf(delta.Removed, model)
	j := judge{c.Run, c.Past, delta.Stopped, g.Detector, flaky.NewCases(c.Run, c.Past), newDeparted(removed, c.Past.Baseline())}
	if j.detector == nil {
		j.detector = flaky.Evidence{}
	}
	for i, t := range tests {
		if t.Status.Red() {
			if j.decide(t); c.Reruns[i] != nil {
				t.settle(c.Reruns[i])
			}
		}
	}
	markLostTests(c.Run, tests, removed)
	o.Removed, o.Unreached = append(o.Removed, removed...), append(o.Unreached, testsOf(delta.Unreached, model)...)
	if o.Tests == nil {
		o.Tests = tests // one environment needs no copy
	} else {
		o.Tests = append(o.Tests, tests...)
	}
}

func (o *Outcome) markBlocking() {
	for _, v := range o.Violations {
		for _, t := range v.Tests {
			t.Blocking = t.Blocking || !v.Warning
		}
	}
}

// OnFailures returns the gate with no rules but the default ones on failures:
// noIntroduced and noUnproven.
func (g Gate) OnFailures() Gate {
	g.Rules, g.Off, g.Edit = nil, nil, nil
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

// testsOf returns a copy of model for each change.
func testsOf(changes []diff.Change, model Test) []*Test {
	block := make([]Test, len(changes))
	tests := make([]*Test, len(changes))
	for i := range changes {
		block[i] = model
		block[i].Change, tests[i] = &changes[i], &block[i]
	}
	return tests
}
