package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

func TestFailuresOfOneFingerprintAreOneCause(t *testing.T) {
	o := reporttest.Breaking(t, "wrong total", "dial 127.0.0.1:40123: refused", "", "dial 127.0.0.1:51234: refused", "")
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
	want := []string{"✗ 2 tests fail alike, the first with:", "dial 127.0.0.1:40123: refused", "✗ b", "✗ d", "dial 127.0.0.1:51234: refused", "✗ a", "✗ c", "✗ e"}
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

func TestConsoleShowsTheSubtestWithItsRecentResultsAndNotItsParent(t *testing.T) {
	skipped, passed := testgen.Run("TestPay skipped", "TestPay/card skipped"), testgen.Run("TestPay passed", "TestPay/card passed")
	o, err := gate.Gate{}.Check(testgen.Run("TestPay failed", "TestPay/card failed: declined"), testdelta.PastOf(passed, skipped, passed))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := report.Console(&out, o); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); strings.Count(got, "✗ shop TestPay") != 1 || !strings.Contains(got, "·-·✗") || !strings.HasPrefix(got, "FAILED: 1 test ") {
		t.Error(got)
	}
}
