package gate_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
)

func broken(o *gate.Outcome) []string {
	var names []string
	for _, v := range o.Violations {
		names = append(names, v.Rule)
	}
	return names
}

func TestDefaultRules(t *testing.T) {
	for text, want := range map[string][]string{
		"a passed | a skipped":                                         {"someTestsRan"},
		"a passed, b passed | a unknown, b passed":                     {"noUnknown"},
		"a passed | a unknown, b passed | a unknown, b passed":         nil,
		"a failed, b passed | a passed, b failed":                      {"noIntroduced"},
		"a failed, b passed, c passed | a failed, b passed, c skipped": nil,
	} {
		if d := cmp.Diff(want, broken(check(t, gate.Gate{}, story(text)...))); d != "" {
			t.Errorf("%q: %s", text, d)
		}
	}
}

func passes(n int) *testdelta.Run {
	results := make([]string, n)
	for i := range results {
		results[i] = fmt.Sprintf("t%d passed", i)
	}
	return testgen.Run(results...)
}

func TestVanishedTests(t *testing.T) {
	for _, c := range []struct {
		before, after int
		info          testdelta.Info
		passed        bool
	}{
		{before: 100, after: 90, passed: true},
		{before: 100, after: 89},
		{before: 11, after: 10, passed: true},
		{before: 11, after: 1},
		{before: 12, after: 9, passed: true},
		{before: 11, after: 8},
		{before: 3, after: 1, passed: true},
		{before: 1000, after: 980, passed: true},
		{before: 1000, after: 979},
		{100, 1, testdelta.Info{Partial: true}, true},
		{100, 0, testdelta.Info{Shard: testdelta.Shard{Index: 1, Total: 2}}, true},
	} {
		after := passes(c.after)
		after.Info = c.info
		if o := check(t, gate.Gate{}, passes(c.before), after); o.Passed() != c.passed {
			t.Errorf("%+v: violations %v", c, o.Violations)
		}
	}
}

func TestWhatCannotBeJudged(t *testing.T) {
	for name, c := range map[string]struct {
		gate gate.Gate
		run  *testdelta.Run
	}{
		"no run":          {},
		"no tests":        {run: passes(0)},
		"an unknown rule": {gate.Gate{Off: []string{"noIntroducd"}}, passes(1)},
		"an empty rule":   {gate.Gate{Rules: []gate.Rule{{Name: "mine"}}}, passes(1)},
	} {
		if _, err := c.gate.Check(c.run, testdelta.Past{}); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestADefaultRuleCanBeSwitchedOff(t *testing.T) {
	if o := check(t, gate.Gate{Off: []string{"noUnproven"}}, story("a failed")...); !o.Passed() || o.Tests[0].Blocking {
		t.Errorf("violations: %v", o.Violations)
	}
}
