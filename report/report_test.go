package report_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// failer is what testing.T and rapid.T share.
type failer interface{ Fatal(...any) }

func result(name string, status testdelta.Status, ms float64, message string) testdelta.Result {
	return testdelta.Result{
		ID:     testdelta.ID{Suite: "shop", Name: name},
		Status: status, Duration: time.Duration(ms * float64(time.Millisecond)), Message: message,
	}
}

func runOf(id string, results ...testdelta.Result) *testdelta.Run {
	return &testdelta.Run{Info: testdelta.Info{ID: id}, Results: results}
}

func judge(t failer, comparisons ...gate.Comparison) *gate.Outcome {
	o, err := gate.Gate{Rules: []gate.Rule{gate.MaxSlowdown(50)}}.CheckAll(comparisons...)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func against(run *testdelta.Run, earlier ...*testdelta.Run) gate.Comparison {
	return gate.Comparison{Run: run, Past: testdelta.PastOf(earlier...)}
}

func render[T any](t failer, write func(io.Writer, T) error, value T) string {
	var out strings.Builder
	if err := write(&out, value); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func shop() (before, after *testdelta.Run) {
	before = runOf("41",
		result("checkout", testdelta.Passed, 40, ""), result("coupon", testdelta.Passed, 5, ""),
		result("export", testdelta.Failed, 10, "2 fonts are missing"), result("login", testdelta.Passed, 20, ""),
		result("refund", testdelta.Broken, 7, "timeout"), result("search", testdelta.Passed, 100, ""),
		result("steady", testdelta.Passed, 1.5, ""), result("wishlist", testdelta.Passed, 3, ""))
	after = runOf("42",
		result("checkout", testdelta.Failed, 41, "total is 3\nwant 4"), result("invoice", testdelta.Passed, 9, ""),
		result("export", testdelta.Failed, 10, "3 fonts are missing"), result("login", testdelta.Passed, 10, ""),
		result("refund", testdelta.Passed, 8, ""), result("search", testdelta.Passed, 250, ""),
		result("steady", testdelta.Passed, 1.5, ""), result("wishlist", testdelta.Skipped, 0, "not yet"))
	after.Results[0].File, after.Results[0].Line = "cart_test.go", 58
	after.Results[1].Key = "never shown"
	after.Notes = []string{"two reports have the same content"}
	return before, after
}

func TestGolden(t *testing.T) {
	before, after := shop()
	o, first := judge(t, against(after, before)), judge(t, against(before))
	linux, windows := runOf("42", after.Results[:1]...), runOf("42", after.Results[:2]...)
	linux.Env, windows.Env = "linux", "windows"
	matrix := judge(t, against(linux, runOf("41", before.Results[:1]...)), against(windows))
	runs := []testdelta.Summary{
		{Info: testdelta.Info{ID: "41", Branch: "main", Recorded: time.Unix(1_800_000_000, 0)}, Counts: before.Counts()},
		{Info: testdelta.Info{ID: "42", Env: "linux", Recorded: time.Unix(1_800_003_600, 0)}, Problem: "shard 2 of 2 is missing"},
	}
	opt := report.Options{}
	for name, got := range map[string]string{
		"outcome.txt":     render(t, report.Console, o),
		"outcome-all.txt": render(t, report.Options{All: true}.Console, o),
		"outcome.json":    render(t, report.JSON, o),
		"hitspec.json":    render(t, report.Options{Threshold: 50}.Hitspec, o),
		"first.txt":       render(t, report.Console, first),
		"matrix.txt":      render(t, report.Console, matrix),
		"matrix.json":     render(t, report.JSON, matrix),
		"run.txt":         render(t, func(w io.Writer, r *testdelta.Run) error { return opt.RunConsole(w, r) }, after),
		"run.json":        render(t, func(w io.Writer, r *testdelta.Run) error { return opt.RunJSON(w, r) }, after),
		"history.txt":     render(t, opt.HistoryConsole, runs),
		"history.json":    render(t, opt.HistoryJSON, runs),
	} {
		matchGoldenFile(t, name, got)
		if filepath.Ext(name) == ".json" && !json.Valid([]byte(got)) {
			t.Errorf("%s is not JSON", name)
		}
	}
}

func many(n int, status testdelta.Status) *testdelta.Run {
	run := runOf("")
	for i := range n {
		r := result(fmt.Sprintf("test%d", i*7919%n), status, 1.25, "")
		r.Suite = fmt.Sprintf("com.example.shop.Suite%d", i/50)
		run.Results = append(run.Results, r)
	}
	return run
}

func TestLongListsAreCapped(t *testing.T) {
	o := judge(t, against(many(2000, testdelta.Failed), many(2000, testdelta.Failed)))
	if short := render(t, report.Console, o); strings.Count(short, "\n") > 30 || !strings.Contains(short, "1995 more") {
		t.Errorf("want a short report that says what it left out, got:\n%s", short)
	}
	if got := strings.Count(render(t, report.Options{All: true}.Console, o), "•"); got != 2000 {
		t.Errorf("All lists %d failures, want 2000", got)
	}
	var doc struct{ Tests []struct{} }
	if err := json.Unmarshal([]byte(render(t, report.JSON, o)), &doc); err != nil || len(doc.Tests) != 2000 {
		t.Errorf("JSON lists %d failures (error: %v), want 2000", len(doc.Tests), err)
	}
}

func hostileRun(t *rapid.T) *testdelta.Run {
	pieces := []string{"a", " ", ":", "::", "#", "##[", "[", "\n", "\r", "\x1b", "\x1b[2J", "\x00", "\u009b", "\u202e", "\u2028", "\xff", `"`}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4), func(s []string) string { return strings.Join(s, "") })
	run := runOf(text.Draw(t, "id"), rapid.SliceOfN(rapid.Custom(func(t *rapid.T) testdelta.Result {
		status := testdelta.Status(rapid.IntRange(0, 4).Draw(t, "status"))
		r := result(text.Draw(t, "name"), status, float64(rapid.IntRange(0, 2).Draw(t, "ms")), text.Draw(t, "message"))
		r.Suite = rapid.SampledFrom([]string{"", "::"}).Draw(t, "suite")
		return r
	}), 1, 8).Draw(t, "results")...)
	run.Notes = []string{text.Draw(t, "note")}
	return run
}

func TestTextStaysText(t *testing.T) {
	command := regexp.MustCompile(`(?m)^\s*::|##\[|[\x00-\x09\x0b-\x1f\x7f-\x{9f}\x{202e}\x{2028}]`)
	rapid.Check(t, func(t *rapid.T) {
		run := hostileRun(t)
		o := judge(t, against(run, hostileRun(t)))
		for _, text := range []string{
			render(t, report.Console, o), render(t, report.Options{All: true}.Console, o),
			render(t, report.Message, run.Notes[0]),
		} {
			if command.MatchString(text) || !utf8.ValidString(text) {
				t.Fatalf("not inert: %q", text)
			}
		}
		doc := render(t, report.Options{OneLine: true}.JSON, o)
		if !json.Valid([]byte(doc)) || !utf8.ValidString(doc) || strings.Count(doc, "\n") != 1 {
			t.Fatalf("not one line of JSON: %q", doc)
		}
	})
}

func TestOrderOfResultsChangesNothing(t *testing.T) {
	all := report.Options{All: true}
	rapid.Check(t, func(t *rapid.T) {
		before, after := hostileRun(t), hostileRun(t)
		shuffled := *after
		shuffled.Results = rapid.Permutation(slices.Clone(after.Results)).Draw(t, "order")
		a, b := judge(t, against(after, before)), judge(t, against(&shuffled, before))
		for _, write := range []func(io.Writer, *gate.Outcome) error{all.Console, all.JSON, all.Hitspec} {
			if d := cmp.Diff(render(t, write, a), render(t, write, b)); d != "" {
				t.Fatal(d)
			}
		}
	})
}

func BenchmarkJSON(b *testing.B) {
	o := judge(b, against(many(200_000, testdelta.Passed), many(200_000, testdelta.Passed)))
	b.ReportAllocs()
	for b.Loop() {
		if err := (report.Options{All: true}).JSON(io.Discard, o); err != nil {
			b.Fatal(err)
		}
	}
}
