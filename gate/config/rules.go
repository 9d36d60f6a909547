package config

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta/gate"
)

// ruleSet reads a mapping of rules.
type ruleSet struct {
	*Config
	rules []gate.Rule
	// top is set where the default rules can be tuned or switched off.
	top bool
}

func (s *ruleSet) read(v value) error {
	known := fields{
		"maxFailures":        rule(s, wholeFrom(0), gate.MaxFailures),
		"minTestsCount":      rule(s, wholeFrom(0), gate.MinTestsCount),
		"successRate":        rule(s, share, gate.SuccessRate),
		"maxDuration":        rule(s, milliseconds, gate.MaxDuration),
		"allTestsContainEnv": rule(s, text, gate.AllTestsContainEnv),
		"environmentsTested": rule(s, func(envs *[]string) reader { return texts(envs) },
			func(envs []string) gate.Rule { return gate.EnvironmentsTested(envs...) }),

		"metricMax":             s.limit(gate.MetricMax),
		"metricMin":             s.limit(gate.MetricMin),
		"metricMaxDelta":        s.delta(positive, gate.MetricMaxDelta),
		"metricMaxDeltaPercent": s.delta(percent, gate.MetricMaxDeltaPercent),

		"maxSlowdown":    rule(s, percent, gate.MaxSlowdown),
		"maxFlakyShare":  rule(s, share, gate.MaxFlakyShare),
		"maxBaselineAge": rule(s, duration, gate.MaxBaselineAge),
		"maxFailureAge":  rule(s, duration, gate.MaxFailureAge),

		"warn": s.nested(func(rules ...gate.Rule) gate.Rule { return gate.Warn(gate.All(rules...)) }),
		"any":  each(s.nested(gate.Any)),
		"all":  each(s.nested(gate.All)),
		"only": each(s.only),
	}
	for _, r := range append(gate.Defaults(), gate.NoRegressed(), gate.NoMalfunctioned(), gate.NoChanged(), gate.BaselineRequired(),
		gate.NoSkipped(), gate.NoRemoved(), gate.NoNewRetries(), gate.NoUnreached(), gate.NoConfigEdits()) {
		known[r.Name] = s.toggle(r)
	}
	known["maxVanished"] = s.vanished(known["maxVanished"])
	return v.fields(known)
}

// rule reads the one argument of a rule.
func rule[T any](s *ruleSet, argument func(*T) reader, build func(T) gate.Rule) reader {
	return func(v value) error {
		var x T
		if err := argument(&x)(v); err != nil {
			return err
		}
		s.rules = append(s.rules, build(x))
		return nil
	}
}

// toggle reads a rule that has no argument.
func (s *ruleSet) toggle(r gate.Rule) reader {
	return func(v value) error {
		var state string
		if err := oneOf(&state, "true", "false", "warn", "on", "off", "yes", "no")(v); err != nil {
			return err
		}
		off := slices.Contains([]string{"false", "off", "no"}, state)
		if !s.top && isDefault(r) && (off || state == "warn") {
			return v.errorf("a default rule is switched off directly under rules, and can then be added for some tests with only")
		}
		switch s.replace(r); {
		case state == "warn":
			s.rules = append(s.rules, gate.Warn(r))
		case !off:
			s.rules = append(s.rules, r)
		}
		return nil
	}
}

func isDefault(r gate.Rule) bool {
	return slices.ContainsFunc(gate.Defaults(), func(d gate.Rule) bool { return d.Name == r.Name })
}

// replace switches off the default rule that the configuration speaks of.
func (s *ruleSet) replace(r gate.Rule) {
	if s.top && isDefault(r) {
		s.Gate.Off = append(s.Gate.Off, r.Name)
	}
}

// vanished reads a number of tests, a percentage, both by name, or what toggle does.
func (s *ruleSet) vanished(toggle reader) reader {
	return func(v value) (err error) {
		tests, percentage := 0, 0.0
		switch {
		case len(v.Content) > 0:
			err = v.fields(fields{"tests": wholeFrom(0)(&tests), "percent": percent(&percentage)})
		case strings.HasSuffix(v.Value, "%"):
			err = percent(&percentage)(v)
		case strings.ContainsAny(v.Value, "0123456789"):
			err = wholeFrom(0)(&tests)(v)
		default:
			return toggle(v)
		}
		r := gate.MaxVanished(tests, percentage)
		s.replace(r)
		s.rules = append(s.rules, r)
		return err
	}
}

func (s *ruleSet) limit(build func(string, float64) gate.Rule) reader {
	return each(func(v value) error {
		key, limit := "", 0.0
		err := v.fields(fields{"key": text(&key), "value": number(&limit)}, "key", "value")
		s.rules = append(s.rules, build(key, limit))
		return err
	})
}

func (s *ruleSet) delta(amount func(*float64) reader, build func(string, float64, gate.Better) gate.Rule) reader {
	return each(func(v value) error {
		key, limit, better := "", 0.0, ""
		err := v.fields(fields{"key": text(&key), "value": amount(&limit), "better": oneOf(&better, "lower", "higher")}, "key", "value")
		s.rules = append(s.rules, build(key, limit, map[string]gate.Better{"lower": gate.Lower, "higher": gate.Higher}[better]))
		return err
	})
}

// nested reads a mapping of rules, and makes them one.
func (s *ruleSet) nested(combine func(...gate.Rule) gate.Rule) reader {
	return func(v value) error {
		inner := ruleSet{Config: s.Config}
		if err := inner.read(v); err != nil {
			return err
		}
		if len(inner.rules) == 0 {
			return v.errorf("give at least one rule")
		}
		s.rules = append(s.rules, combine(inner.rules...))
		return nil
	}
}

func (s *ruleSet) only(v value) error {
	filter, inner := gate.Filter(func(*gate.Test) bool { return true }), ruleSet{Config: s.Config}
	err := v.fields(fields{
		"where":  filterInto(&filter, func(f gate.Filter) gate.Filter { return f }),
		"except": filterInto(&filter, gate.Filter.Not),
		"rules":  inner.nested(gate.All),
	}, "rules")
	s.rules = append(s.rules, gate.Only(filter, gate.All(inner.rules...)))
	return err
}
