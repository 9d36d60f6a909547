package config

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/testdelta/testdelta/internal/period"
)

// text reads a scalar that is not empty.
func text(into *string) reader {
	return func(v value) error {
		if v.Kind != yaml.ScalarNode || v.null() || strings.TrimSpace(v.Value) == "" {
			return v.errorf("expected some text")
		}
		*into = strings.TrimSpace(v.Value)
		return nil
	}
}

// oneOf reads one of some words, in any letter case.
func oneOf(into *string, choices ...string) reader {
	return func(v value) error {
		at := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(v.Value)) })
		if at < 0 {
			return v.errorf("%q is not one of %s", v.Value, strings.Join(choices, ", "))
		}
		*into = choices[at]
		return nil
	}
}

// texts reads one text or a list of them, which must be among the choices if there are any.
func texts(into *[]string, choices ...string) reader {
	return func(v value) error {
		var item string
		read := text(&item)
		if len(choices) > 0 {
			read = oneOf(&item, choices...)
		}
		err := each(func(v value) error {
			err := read(v)
			*into = append(*into, item)
			return err
		})(v)
		if err == nil && len(*into) == 0 {
			return v.errorf("give at least one value")
		}
		return err
	}
}

// wholeFrom reads a whole number that is at least the given one.
func wholeFrom(least int) func(*int) reader {
	return func(into *int) reader {
		return func(v value) (err error) {
			if *into, err = strconv.Atoi(strings.TrimSpace(v.Value)); err != nil || *into < least {
				return v.errorf("%q is not a whole number from %d up", v.Value, least)
			}
			return nil
		}
	}
}

// decimal reads a number, with a decimal point or comma, and says if a % follows it.
func (v value) decimal() (n float64, isPercent bool, err error) {
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(v.Value), "%")
	digits = strings.TrimSpace(digits)
	if whole, fraction, ok := strings.Cut(digits, ","); ok && len(fraction) == 3 && strings.TrimLeft(whole, "-0") != "" {
		return 0, false, v.errorf("%q could be %s%s or %[2]s.%[3]s: write one of those", v.Value, whole, fraction)
	}
	n, err = strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false, v.errorf("%q is not a number", v.Value)
	}
	return n, isPercent, nil
}

// bounded reads a number. Given as a percentage, it is divided by scale; a scale of 0 forbids that.
func bounded(into *float64, least, most, scale float64, expected string) reader {
	return func(v value) error {
		n, isPercent, err := v.decimal()
		if isPercent && scale != 0 {
			n /= scale
		}
		if *into = n; err == nil && (n < least || n > most || isPercent && scale == 0) {
			return v.errorf("%s is not %s", v.Value, expected)
		}
		return err
	}
}

func number(into *float64) reader {
	return bounded(into, math.Inf(-1), math.Inf(1), 0, "a plain number")
}

func positive(into *float64) reader {
	return bounded(into, 0, math.Inf(1), 0, "a plain number from 0 up")
}

func percent(into *float64) reader { return bounded(into, 0, math.Inf(1), 1, "a percentage from 0 up") }

func share(into *float64) reader {
	return bounded(into, 0, 1, 100, "a share from 0 to 1, such as 0.95 or 95%")
}

func duration(into *time.Duration) reader {
	return func(v value) (err error) {
		if *into, err = period.Parse(v.Value); err != nil {
			return v.errorf("%v", err)
		}
		return nil
	}
}

// milliseconds reads a duration, in which a bare number is milliseconds, as in Allure.
func milliseconds(into *time.Duration) reader {
	return func(v value) error {
		if strings.ContainsAny(strings.ToLower(v.Value), "smhdw") {
			return duration(into)(v)
		}
		var ms float64
		err := bounded(&ms, 0, 1e12, 0, "a number of milliseconds, or a duration such as 1m")(v)
		*into = time.Duration(ms * float64(time.Millisecond))
		return err
	}
}

func date(into *time.Time) reader {
	return func(v value) (err error) {
		if *into, err = period.Date(v.Value); err != nil {
			return v.errorf("%v", err)
		}
		return nil
	}
}

func boolean(into *bool) reader {
	return func(v value) error {
		var word string
		err := oneOf(&word, "true", "false", "on", "off", "yes", "no")(v)
		*into = word == "true" || word == "on" || word == "yes"
		return err
	}
}
