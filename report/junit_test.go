package report_test

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

func TestJUnitGolden(t *testing.T) {
	before, after := reporttest.Shop()
	reporttest.MatchGolden(t, "outcome.xml", reporttest.Render(t, report.JUnit, reporttest.Judge(t, reporttest.Against(after, before))))
}

func TestJUnitIsRedExactlyWhenTheOutcomeIs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "verdicts.xml")
	command := regexp.MustCompile(`(?m)^\s*::|##\[`)
	rapid.Check(t, func(t *rapid.T) {
		o := reporttest.MarkupOutcome(t)
		got := reporttest.Render(t, report.JUnit, o)
		if err := xml.Unmarshal([]byte(got), new(struct{})); err != nil || command.MatchString(got) {
			t.Fatalf("not valid (%v) or not inert: %q", err, got)
		}
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
		run, err := formats.Load(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		var want testdelta.Counts
		for _, test := range o.Tests {
			switch {
			case test.Blocking:
				want.Add(testdelta.Failed, 1)
			case test.Status == testdelta.Passed:
				want.Add(testdelta.Passed, 1)
			}
		}
		rules := 0
		for _, v := range o.Violations {
			if !v.Warning && len(v.Tests) == 0 {
				rules++
			}
		}
		c := run.Counts()
		if c.Total != len(o.Tests)+rules || c.Passed != want.Passed || c.Red() != want.Red()+rules || (c.Red() == 0) != o.Passed() {
			t.Fatalf("read back %+v, want %+v and %d rules, from %q", c, want, rules, got)
		}
	})
}

func BenchmarkJUnit(b *testing.B) {
	o := reporttest.Judge(b, reporttest.Against(reporttest.Many(1_000_000, testdelta.Passed)))
	for b.Loop() {
		if err := report.JUnit(io.Discard, o); err != nil {
			b.Fatal(err)
		}
	}
}
