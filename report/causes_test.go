package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
)

// breaking judges a run in which tests that passed fail with the given messages.
func breaking(t *testing.T, messages ...string) *gate.Outcome {
	t.Helper()
	var before, now testdelta.Run
	for i, message := range messages {
		id := testdelta.ID{Name: string(rune('a' + i))}
		before.Results = append(before.Results, testdelta.Result{ID: id, Status: testdelta.Passed})
		now.Results = append(now.Results, testdelta.Result{ID: id, Status: testdelta.Failed, Message: message})
	}
	o, err := gate.Gate{}.Check(&now, testdelta.PastOf(&before))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestFailuresOfOneSignatureAreOneCause(t *testing.T) {
	o := breaking(t, "wrong total", "dial 127.0.0.1:40123: refused", "", "dial 127.0.0.1:51234: refused", "")
	var console, document strings.Builder
	if err := report.Console(&console, o); err != nil {
		t.Fatal(err)
	}
	var got []string
	for line := range strings.Lines(console.String()) {
		if strings.Contains(line, "✗") || strings.Contains(line, "refused") {
			got = append(got, strings.TrimSpace(line))
		}
	}
	want := []string{"✗ 2 tests fail alike, the first with:", "dial 127.0.0.1:40123: refused", "✗ b", "✗ d", "✗ a", "✗ c", "✗ e"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	if err := report.JSON(&document, o); err != nil {
		t.Fatal(err)
	}
	var doc struct{ Tests []struct{ Cause string } }
	if err := json.Unmarshal([]byte(document.String()), &doc); err != nil {
		t.Fatal(err)
	}
	if c := doc.Tests; c[1] != c[3] || c[0] == c[1] || c[1].Cause == "" || c[2].Cause != "" {
		t.Errorf("causes: %v", c)
	}
}

func TestReplayCountsEachBuildOnce(t *testing.T) {
	passing := func(verdicts ...gate.Verdict) *gate.Outcome {
		o := breaking(t, make([]string, len(verdicts))...)
		o.Violations = nil
		for i, v := range verdicts {
			o.Tests[i].Verdict = v
		}
		return o
	}
	var got report.Replay
	for _, o := range []*gate.Outcome{
		{}, {Violations: []gate.Violation{{Rule: "minTestsCount"}}}, breaking(t, "boom"),
		passing(gate.Flaky, gate.Inherited), passing(gate.Flaky), passing(gate.Quarantined),
	} {
		got.Add(o)
	}
	if diff := cmp.Diff(report.Replay{Builds: 6, Blocked: 1, Inherited: 1, Excused: 2, Otherwise: 1}, got); diff != "" {
		t.Error(diff)
	}
}
