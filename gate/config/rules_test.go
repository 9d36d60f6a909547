package config_test

import (
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

func violations(t *testing.T, c config.Config, run *testdelta.Run, past testdelta.Past) string {
	t.Helper()
	o, err := c.Gate.Check(run, past)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, v := range o.Violations {
		if names = append(names, v.Rule); v.Warning {
			names[len(names)-1] += "?"
		}
	}
	return strings.Join(names, " ")
}

func TestRules(t *testing.T) {
	past, run := testdelta.PastOf(testgen.Run("a passed", "b passed", "c passed")), testgen.Run("a failed", "b passed")
	run.Results[1].Duration, run.Metrics = 2*time.Second, map[string]float64{"lat": 5}
	const off = "rules:\n  noIntroduced: off\n  "
	for text, want := range map[string]string{
		"":                                       "noIntroduced",
		"rules: {noIntroduced: warn}":            "noIntroduced?",
		"\ufeffRULES:\r\n  mintestscount: 3\r\n": "noIntroduced minTestsCount",
		"quarantine: [{test: 'shop ?', reason: x, until: 2999-1-2}]":   "",
		"quarantine: [{test: 'shop ?', reason: x, until: 2020-01-02}]": "noIntroduced",
		off + "successRate: 0,6":  "successRate",
		off + "successRate: 50 %": "",
		off + "noRemoved: true":   "noRemoved",
		off + "warn: {noRemoved: on, noSkipped: on, noNewRetries: on, noUnreached: on, noConfigEdits: on}": "noRemoved?",
		off + "maxDuration: 2000":                                             "",
		off + "maxDuration: 1.5s":                                             "maxDuration",
		off + "maxVanished: 0":                                                "maxVanished",
		off + "maxVanished: {tests: 0, percent: 40}":                          "",
		off + "metricMax: [{key: lat, value: 5}, {key: mem, value: 1}]":       "metricMax",
		off + "metricMaxDelta: {key: lat, value: 1, better: lower}":           "metricMaxDelta?",
		off + "warn: {maxFailures: 0, noRegressed: true}":                     "maxFailures? noRegressed?",
		off + "any: {maxFailures: 0, successRate: 0.5}":                       "",
		off + "only: {where: {suite: [x, shop]}, rules: {noIntroduced: on}}":  "noIntroduced",
		off + "only: {except: {status: failed}, rules: {noIntroduced: true}}": "",
	} {
		c, err := config.Parse([]byte(text))
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := violations(t, c, run, past); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAFailuresAgeIsSeenHoweverManyRunsItSpans(t *testing.T) {
	c, err := config.Parse([]byte("rules: {maxFailureAge: 10d}"))
	if err != nil {
		t.Fatal(err)
	}
	h := history.New(&history.Memory{})
	for hours := 300; hours > 0; hours-- {
		run := testgen.Run("a failed")
		run.Recorded = time.Now().Add(-time.Duration(hours) * time.Hour)
		if _, err := h.Restore(t.Context(), run); err != nil {
			t.Fatal(err)
		}
	}
	past, err := h.Before(t.Context(), testgen.Run("a failed"), c.Gate.Needs())
	if got := violations(t, c, testgen.Run("a failed"), past); err != nil || got != "maxFailureAge" {
		t.Errorf("got %q (%v), want maxFailureAge", got, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("rules: {maxVanished: 5%, only: {where: {label: a=b}, rules: {maxDuration: 1m}}}\nquarantine: {test: '*', reason: x}\nnames: {masks: a+}")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := config.Parse([]byte(text)); err == nil {
			var o *gate.Outcome
			if o, err = c.Gate.Check(testgen.Run("a failed"), testdelta.Past{}); err != nil || len(o.Tests) != 1 {
				t.Fatalf("an accepted configuration cannot judge: %v", err)
			}
		}
	})
}
