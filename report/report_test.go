package report_test

import (
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

func TestGolden(t *testing.T) {
	before, after := reporttest.Shop()
	o, first := reporttest.Judge(t, reporttest.Against(after, before)), reporttest.Judge(t, reporttest.Against(before))
	linux, windows := reporttest.Run("42", after.Results[:1]...), reporttest.Run("42", after.Results[:2]...)
	linux.Env, windows.Env = "linux", "windows"
	matrix := reporttest.Judge(t, reporttest.Against(linux, reporttest.Run("41", before.Results[:1]...)), reporttest.Against(windows))
	for name, got := range map[string]string{
		"outcome.txt":     reporttest.Render(t, report.Console, o),
		"outcome-all.txt": reporttest.Render(t, report.Options{All: true}.Console, o),
		"outcome.json":    reporttest.Render(t, report.JSON, o),
		"hitspec.json":    reporttest.Render(t, report.Options{Threshold: 50}.Hitspec, o),
		"first.txt":       reporttest.Render(t, report.Console, first),
		"matrix.txt":      reporttest.Render(t, report.Console, matrix),
		"matrix.json":     reporttest.Render(t, report.JSON, matrix),
	} {
		reporttest.MatchGolden(t, name, got)
	}
}

func TestLongListsAreCapped(t *testing.T) {
	o := reporttest.Judge(t, reporttest.Against(reporttest.Many(2000, testdelta.Failed), reporttest.Many(2000, testdelta.Failed)))
	if short := reporttest.Render(t, report.Console, o); strings.Count(short, "\n") > 30 || !strings.Contains(short, "1995 more") {
		t.Errorf("want a short report that says what it left out, got:\n%s", short)
	}
	if got := strings.Count(reporttest.Render(t, report.Options{All: true}.Console, o), "•"); got != 2000 {
		t.Errorf("All lists %d failures, want 2000", got)
	}
	var doc struct{ Tests []struct{} }
	if err := json.Unmarshal([]byte(reporttest.Render(t, report.JSON, o)), &doc); err != nil || len(doc.Tests) != 2000 {
		t.Errorf("JSON lists %d failures (error: %v), want 2000", len(doc.Tests), err)
	}
}

func TestTextStaysText(t *testing.T) {
	command := regexp.MustCompile(`(?m)^\s*::|##\[|[\x00-\x09\x0b-\x1f\x7f-\x{9f}\x{202e}\x{2028}]`)
	rapid.Check(t, func(t *rapid.T) {
		run := reporttest.HostileRun(t)
		o := reporttest.Judge(t, reporttest.Against(run, reporttest.HostileRun(t)))
		for _, text := range []string{
			reporttest.Render(t, report.Console, o), reporttest.Render(t, report.Options{All: true}.Console, o),
			reporttest.Render(t, report.Message, run.Notes[0]),
		} {
			if command.MatchString(text) || !utf8.ValidString(text) {
				t.Fatalf("not inert: %q", text)
			}
		}
		doc := reporttest.Render(t, report.Options{OneLine: true}.JSON, o)
		if !json.Valid([]byte(doc)) || !utf8.ValidString(doc) || strings.Count(doc, "\n") != 1 {
			t.Fatalf("not one line of JSON: %q", doc)
		}
	})
}

func TestOrderOfResultsChangesNothing(t *testing.T) {
	all := report.Options{All: true}
	rapid.Check(t, func(t *rapid.T) {
		before, after := reporttest.HostileRun(t), reporttest.HostileRun(t)
		shuffled := *after
		shuffled.Results = rapid.Permutation(slices.Clone(after.Results)).Draw(t, "order")
		a, b := reporttest.Judge(t, reporttest.Against(after, before)), reporttest.Judge(t, reporttest.Against(&shuffled, before))
		for _, write := range []func(io.Writer, *gate.Outcome) error{all.Console, all.JSON, all.Hitspec} {
			if d := cmp.Diff(reporttest.Render(t, write, a), reporttest.Render(t, write, b)); d != "" {
				t.Fatal(d)
			}
		}
	})
}

func BenchmarkJSON(b *testing.B) {
	o := reporttest.Judge(b, reporttest.Against(reporttest.Many(200_000, testdelta.Passed), reporttest.Many(200_000, testdelta.Passed)))
	b.ReportAllocs()
	for b.Loop() {
		if err := (report.Options{All: true}).JSON(io.Discard, o); err != nil {
			b.Fatal(err)
		}
	}
}
