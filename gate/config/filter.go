package config

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
)

// filterInto narrows a filter by a mapping whose keys must all match, each by one of its values.
func filterInto(into *gate.Filter, adapt func(gate.Filter) gate.Filter) reader {
	return func(v value) error {
		all := gate.Filter(func(*gate.Test) bool { return true })
		by := func(pick func(string) gate.Filter, choices ...string) reader {
			return func(v value) error {
				some := gate.Filter(func(*gate.Test) bool { return false })
				var values []string
				if err := texts(&values, choices...)(v); err != nil {
					return err
				}
				for _, value := range values {
					some = some.Or(pick(value))
				}
				all = all.And(some)
				return nil
			}
		}
		err := v.fields(fields{
			"suite":      by(gate.InSuite),
			"env":        by(gate.InEnv),
			"owner":      by(gate.OwnedBy),
			"label":      by(withLabel),
			"status":     by(withStatus, "passed", "failed", "broken", "skipped", "unknown"),
			"transition": by(as(gate.WithTransition), names(diff.New, diff.Fixed, diff.Regressed, diff.Malfunctioned)...),
			"verdict":    by(as(gate.WithVerdict), names(gate.Introduced, gate.Unproven, gate.Inherited, gate.Flaky, gate.Quarantined)...),
		})
		if err == nil && len(v.Content) == 0 {
			return v.errorf("give at least one condition")
		}
		*into = into.And(adapt(all))
		return err
	}
}

// withLabel reads "name=pattern", or a name alone for any value.
func withLabel(label string) gate.Filter {
	name, pattern, ok := strings.Cut(label, "=")
	if !ok {
		pattern = "*"
	}
	return gate.WithLabel(name, pattern)
}

func withStatus(name string) gate.Filter {
	var status testdelta.Status
	_ = status.UnmarshalText([]byte(name)) // it is one of the choices
	return gate.WithStatus(status)
}

func as[T ~string](pick func(T) gate.Filter) func(string) gate.Filter {
	return func(name string) gate.Filter { return pick(T(name)) }
}

func names[T ~string](values ...T) (all []string) {
	for _, v := range values {
		all = append(all, string(v))
	}
	return all
}
