package gate

import (
	"math"
	"slices"
)

// Better is the direction in which a metric improves.
type Better int

// With Neither, a change in either direction counts against a limit.
const (
	Neither Better = iota
	Lower
	Higher
)

// MetricMax limits a metric of the run; see [testdelta.Info.Metrics]. Like the
// other rules on metrics it is Allure 3's, and is broken if the metric is missing.
func MetricMax(key string, most float64) Rule {
	return metricRule("metricMax", key, func(_ Comparison, value float64) []Violation {
		if value <= most {
			return nil
		}
		return violation("%s is %g, over the limit of %g", key, value, most)
	})
}

// MetricMin requires a metric to reach a value.
func MetricMin(key string, least float64) Rule {
	return metricRule("metricMin", key, func(_ Comparison, value float64) []Violation {
		if value >= least {
			return nil
		}
		return violation("%s is %g, under the minimum of %g", key, value, least)
	})
}

// MetricMaxDelta limits how much worse a metric is than in the nearest earlier
// run that has it. With no such run, it warns.
func MetricMaxDelta(key string, most float64, better Better) Rule {
	return deltaRule("metricMaxDelta", key, func(was, is float64) []Violation {
		if better.within(is-was, most) {
			return nil
		}
		return violation("%s went from %g to %g, by more than %g", key, was, is, most)
	})
}

// MetricMaxDeltaPercent is [MetricMaxDelta] in percent of the earlier value. It
// is broken if that was 0.
func MetricMaxDeltaPercent(key string, percent float64, better Better) Rule {
	return deltaRule("metricMaxDeltaPercent", key, func(was, is float64) []Violation {
		if was == 0 {
			return violation("%s was 0, so its change to %g has no percentage", key, is)
		}
		if better.within((is-was)*100/math.Abs(was), percent) {
			return nil
		}
		return violation("%s went from %g to %g, by more than %g%%", key, was, is, percent)
	})
}

func (b Better) within(change, limit float64) bool {
	switch b {
	case Lower:
		change = max(change, 0)
	case Higher:
		change = min(change, 0)
	}
	const rounding = 1e-9 // 1.1 - 1 is a little over 0.1
	return math.Abs(change) <= limit*(1+rounding)
}

// metricRule checks each environment that has a metric. One at least must,
// and so must any whose baseline has, unless the run is a shard.
func metricRule(name, key string, check func(Comparison, float64) []Violation) Rule {
	has := func(c Comparison) bool { _, ok := c.Run.Metrics[key]; return ok }
	present := eachEnvironment(name, func(_ *Outcome, c Comparison) []Violation {
		if has(c) {
			return check(c, c.Run.Metrics[key])
		}
		if b := c.Past.Baseline(); b != nil && c.Run.Whole() {
			if _, had := b.Metrics[key]; had {
				return violation("the baseline has the metric %s, and this run lacks it", key)
			}
		}
		return nil
	})
	return Rule{Name: name, Check: func(o *Outcome) []Violation {
		if !slices.ContainsFunc(o.Comparisons, has) && !o.isShard() {
			return violation("the run has no metric %s: give --metric %[1]s=VALUE", key)
		}
		return present.Check(o)
	}}
}

func deltaRule(name, key string, check func(was, is float64) []Violation) Rule {
	return metricRule(name, key, func(c Comparison, value float64) []Violation {
		for _, run := range c.Past.Runs() {
			if was, ok := run.Metrics[key]; ok {
				return check(was, value)
			}
		}
		return []Violation{{Message: "no earlier run has the metric " + key + ", so its change is not known", Warning: true}}
	})
}
