// Package reporttest has the runs, outcomes and golden-file check that the tests
// of report and its subpackages share.
package reporttest

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// T is what testing.T and rapid.T share.
type T interface{ Fatal(...any) }

// Result is a result in the suite "shop" that took ms milliseconds.
func Result(name string, status testdelta.Status, ms float64, message string) testdelta.Result {
	return testdelta.Result{
		ID:     testdelta.ID{Suite: "shop", Name: name},
		Status: status, Duration: time.Duration(ms * float64(time.Millisecond)), Message: message,
	}
}

// Run is a run with an id and results.
func Run(id string, results ...testdelta.Result) *testdelta.Run {
	return &testdelta.Run{Info: testdelta.Info{ID: id}, Results: results}
}

// Judge applies the default rules, and a limit of 50% on slowdowns.
func Judge(t T, comparisons ...gate.Comparison) *gate.Outcome {
	o, err := gate.Gate{Rules: []gate.Rule{gate.MaxSlowdown(50)}}.CheckAll(comparisons...)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// Against compares a run with earlier ones, which are given newest first.
func Against(run *testdelta.Run, earlier ...*testdelta.Run) gate.Comparison {
	return gate.Comparison{Run: run, Past: testdelta.PastOf(earlier...)}
}

// Render returns what write writes for value.
func Render[V any](t T, write func(io.Writer, V) error, value V) string {
	var out strings.Builder
	if err := write(&out, value); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Shop returns two runs that differ in each way that a report shows.
func Shop() (before, after *testdelta.Run) {
	before = Run("41",
		Result("checkout", testdelta.Passed, 40, ""), Result("coupon", testdelta.Passed, 5, ""),
		Result("export", testdelta.Failed, 10, "2 fonts are missing"), Result("login", testdelta.Passed, 20, ""),
		Result("refund", testdelta.Broken, 7, "timeout"), Result("search", testdelta.Passed, 100, ""),
		Result("steady", testdelta.Passed, 1.5, ""), Result("wishlist", testdelta.Passed, 3, ""))
	after = Run("42",
		Result("checkout", testdelta.Failed, 41, "total is 3\nwant 4"), Result("invoice", testdelta.Passed, 9, ""),
		Result("export", testdelta.Failed, 10, "3 fonts are missing"), Result("login", testdelta.Passed, 10, ""),
		Result("refund", testdelta.Passed, 8, ""), Result("search", testdelta.Passed, 250, ""),
		Result("steady", testdelta.Passed, 1.5, ""), Result("wishlist", testdelta.Skipped, 0, "not yet"))
	after.Results[0].File, after.Results[0].Line = "cart_test.go", 58
	after.Results[1].Key = "never shown"
	after.Notes = []string{"two reports have the same content"}
	return before, after
}

// Many is a run of n tests with one status, out of order.
func Many(n int, status testdelta.Status) *testdelta.Run {
	run := Run("")
	for i := range n {
		r := Result(fmt.Sprintf("test%d", i*7919%n), status, 1.25, "")
		r.Suite = fmt.Sprintf("com.example.shop.Suite%d", i/50)
		run.Results = append(run.Results, r)
	}
	return run
}

// HostileRun draws a run whose text has control characters and CI commands.
func HostileRun(t *rapid.T) *testdelta.Run {
	pieces := []string{"a", " ", ":", "::", "#", "##[", "[", "\n", "\r", "\x1b", "\x1b[2J", "\x00", "\u009b", "\u202e", "\u2028", "\xff", `"`}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4), func(s []string) string { return strings.Join(s, "") })
	run := Run(text.Draw(t, "id"), rapid.SliceOfN(rapid.Custom(func(t *rapid.T) testdelta.Result {
		status := testdelta.Status(rapid.IntRange(0, 4).Draw(t, "status"))
		r := Result(text.Draw(t, "name"), status, float64(rapid.IntRange(0, 2).Draw(t, "ms")), text.Draw(t, "message"))
		r.Suite = rapid.SampledFrom([]string{"", "::"}).Draw(t, "suite")
		return r
	}), 1, 8).Draw(t, "results")...)
	run.Notes = []string{text.Draw(t, "note")}
	return run
}

var markupText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", " ", "\n", "\r", "`", "```", "~~~", "|", "\\", "<b>", "</code>", "[a](b)", "![a](b)", "@all", "#1", "!1", "www.a.test",
	"http://a.test", "&lt;", "*a*", "/close", "::", "##", "[", "%0A", "\x1b", "\xff", "\x00", "\ufffe", "]]>", strings.Repeat("#", 300),
}), 0, 6), func(s []string) string { return strings.Join(s, "") })

// MarkupOutcome is an outcome with markup and CI commands in all of its text.
func MarkupOutcome(t *rapid.T) *gate.Outcome {
	words := markupText
	before, after := Run(words.Draw(t, "id")), Run("")
	copies := rapid.SampledFrom([]int{1, 1, 2, 150}).Draw(t, "copies")
	for range rapid.IntRange(1, 5).Draw(t, "tests") {
		was, is := rapid.IntRange(0, 4).Draw(t, "was"), rapid.IntRange(0, 4).Draw(t, "is")
		name, message, file := words.Draw(t, "name"), words.Draw(t, "message"), words.Draw(t, "file")
		for i := range copies {
			r := Result(name+strings.Repeat("x", i), testdelta.Status(is), 1, message)
			r.File = file
			before.Results, after.Results = append(before.Results, Result(r.Name, testdelta.Status(was), 1, "")), append(after.Results, r)
		}
	}
	after.Notes = []string{words.Draw(t, "note")}
	o := Judge(t, Against(after, before))
	o.Stale = []gate.Stale{{QuarantineEntry: gate.QuarantineEntry{Test: words.Draw(t, "entry")}, Why: "expired"}}
	o.Violations = append(o.Violations, gate.Violation{Rule: words.Draw(t, "rule"), Message: words.Draw(t, "broken"), Warning: rapid.Bool().Draw(t, "warning")})
	return o
}

// MatchGolden compares got with a file in testdata. The -update flag rewrites the file.
func MatchGolden(t *testing.T, name, got string) {
	t.Helper()
	if filepath.Ext(name) == ".json" && !json.Valid([]byte(got)) {
		t.Errorf("%s is not JSON", name)
	}
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(string(want), got); d != "" {
		t.Errorf("%s (-want +got):\n%s", name, d)
	}
}

// Breaking judges a run in which tests that passed fail with the given messages.
func Breaking(t *testing.T, messages ...string) *gate.Outcome {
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
