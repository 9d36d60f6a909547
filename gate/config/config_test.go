package config_test

import (
	"strings"
	"testing"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate/config"
)

func TestNames(t *testing.T) {
	c, err := config.Parse([]byte("names:\n  masks: ['seed=\\d+']\n  Renames:\n    - from: {suite: a}\n      to: {suite: b}\n"))
	if err != nil || !c.Names.Masks[0].MatchString("seed=1") || c.Names.Renames[0].To.Suite != "b" {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\n\nname: x":                               "line 3: name: unknown key",
		"names:\n  masks: ['(']":                    "line 2: names.masks: error parsing regexp",
		"names:\n  masks: ['x*']":                   "matches everywhere",
		"names:\n  renames:\n    - from: {name: a}": "line 3: names.renames: the key to is missing",
		"names:\nnames:":                            "line 2: names: the key is given twice",
		"names:\n---\nnames:":                       "second document",
		"rules:\n  maxFailurs: 3":                   "line 2: rules.maxFailurs: unknown key",
		"rules:\n  successRate: 95":                 "line 2: rules.successRate: 95 is not a share",
		"rules:\n  maxFailures:":                    "rules.maxFailures",
		"rules:\n  maxDuration: 60,000":             "could be 60000 or 60.000",
		"rules:\n  maxBaselineAge: 7":               "not a length of time",
		"rules: {warn: {noIntroduced: off}}":        "directly under rules",
		"rules: {only: {where: {status: red}, rules: {maxFailures: 0}}}": "not one of passed",
		"rules: &r {warn: *r}":                                  "over the limit",
		"quarantine: [{test: a}]":                               "the key reason is missing",
		"quarantine: [{test: a, reason: b, until: 01/02/2027}]": "year first",
		"rules:\n  metricMax:":                                  "the key key is missing",
		"- a":                                                   "line 1: expected keys",
		"names: [":                                              "line 1",
	} {
		if _, err := config.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDetectors(t *testing.T) {
	for text, want := range map[string]flaky.Detector{
		"":                                       nil,
		"flaky: {detector: Allure}":              flaky.Allure{},
		"flaky: {detector: tesults, window: 50}": flaky.Flips{Window: 50},
	} {
		if c, err := config.Parse([]byte(text)); err != nil || c.Gate.Detector != want {
			t.Errorf("%q: got %#v, %v", text, c.Gate.Detector, err)
		}
	}
}
