package tap_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/tap"
)

func samples(tb testing.TB) (all []formatstest.Sample) {
	for name, counts := range map[string]testdelta.Counts{
		"bats":   {Total: 3, Passed: 1, Failed: 1, Skipped: 1},
		"mocha":  {Total: 8, Passed: 3, Failed: 3, Skipped: 2},
		"node":   {Total: 8, Passed: 3, Failed: 3, Skipped: 2},
		"tape":   {Total: 4, Passed: 2, Failed: 1, Skipped: 1},
		"vitest": {Total: 9, Passed: 4, Failed: 3, Skipped: 2},
	} {
		text, err := os.ReadFile("testdata/" + name + ".tap")
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, formatstest.Sample{Name: name, Report: string(text), Counts: counts})
	}
	return all
}

func TestConformance(t *testing.T) { formatstest.Run(t, tap.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, tap.Format{}, samples(f)...) }

func TestResults(t *testing.T) {
	for _, c := range []struct{ report, want string }{
		{"1..2\nok\nOK connected\nNot OK yet\nok 2 - a \\# b # Skip later", "|test 1|passed|;|a # b|skipped|later;"},
		{"1..1\nnot ok 1 shows #todo list", "|shows #todo list|failed|;"},
		{"1..1\nnot ok 1 a in 12ms\n# `false' failed\n# token=1", "|a|failed|`false' failed;"},
		{"1..1\nnot ok 1 - a\n  ---\n  duration_ms: 3\n  error: 'no'\n  stdout: |\n    ok 2\n  ...", "|a|failed|no;"},
		{"TAP version 13\n# a\nok 1 same\n# b\nok 2 same\n1..2", "a|same|passed|;b|same|passed|;"},
		{"        ok 1 - c\n    ok 1 - b\nnot ok 1 - a\n1..1", "a > b|c|passed|;|a|broken|;"},
		{"    not ok 1 - b\nnot ok 1 - a # TODO\n1..1", "a|b|skipped|;"},
		{"1..1\nok 1 - a {\n    1..2\n    ok 1 - b", "a|b|passed|;a|(plan)|broken|planned 2 tests, but ran 1;"},
		{"ok 1 - a", "|a|passed|;|(plan)|broken|the output ends after 1 tests, with no plan;"},
		{"1..1\nok 2 - a", "|a|passed|;|(plan)|broken|test 2 is outside the plan 1..1;"},
		{"1..2\nok 1 - a\nok 1 - b", "|a|passed|;|b|passed|;|(plan)|broken|test 2 is missing, and another number repeats;"},
		{"1..3\nok 3 - a\nok 1 - b\nok 2 - c", "|a|passed|;|b|passed|;|c|passed|;"},
		{"1..9\nBail out! no database", "|(bail out)|broken|Bail out! no database;"},
		{"ok 1 - a\n1..1\n# fail 1", "|a|passed|;|(summary)|broken|the summary counts 1 failed, but no test failed;"},
		{"t/a.t .. \nok 1\n1..1\nok\nt/b.t .. \n1..1\nok 1\nok\nResult: PASS", "t/a.t|test 1|passed|;t/b.t|test 1|passed|;"},
		{"[05:27:25] t/a.t .. \nok 1\n1..1\nok       44 ms ( 0.00 usr  0.00 sys +  0.03 cusr  0.00 csys =  0.03 CPU)\n" +
			"[05:27:25] t/b.t .. \n1..1\nok 1 ms\nok        9 ms\n[05:27:26]", "t/a.t|test 1|passed|;t/b.t|ms|passed|;"},
		{"1..4\nnot ok 1 - a # TODO(till): later\nok 2 - b # skip-ci no printer\nok 3 - c # SKIPS\nnot ok 4 - counts # todos",
			"|a|skipped|later;|b|skipped|no printer;|c|skipped|;|counts # todos|failed|;"},
		{"ok 1 - a\nok 2 - b\nok 2 - /ci/b.test.js\nok 4 - c\n1..4", "|a|passed|;|b|passed|;|b.test.js|passed|;|c|passed|;"},
		{"# TypeError: x\nnot ok 1 - /ci/a.js\n  ---\n  exitCode: 1\n  ...\n1..1", "|a.js|broken|TypeError: x\nexitCode: 1;"},
		{"1..1\n" + strings.Repeat("x", 64<<10) + "not ok\nok 1 - a", "|a|passed|;"},
	} {
		run, err := tap.Format{}.Read(strings.NewReader(c.report))
		if err != nil {
			t.Fatalf("%.80q: %v", c.report, err)
		}
		got := ""
		for _, r := range run.Results {
			got += fmt.Sprintf("%s|%s|%s|%s;", r.Suite, r.Name, r.Status, r.Message)
		}
		if d := cmp.Diff(c.want, got); d != "" {
			t.Errorf("%.80q (-want +got):\n%s", c.report, d)
		}
	}
}

func TestDetect(t *testing.T) {
	for head, want := range map[string]bool{
		"ok  \tshop/cart\t0.1s\n":                 false,
		"ok\n":                                    false,
		"checking disks\nok 1 disk\n":             false,
		"\n> shop@1.0.0 test\n> mocha\n\nok 1 a":  true,
		"yarn run v1.22\nTAP version 13\n":        true,
		"t/a.t .. \nok 1 - a\nok 2 - b\n1..2\nok": true,
	} {
		if got := (tap.Format{}).Detect([]byte(head)); got != want {
			t.Errorf("Detect(%q) = %v", head, got)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	if _, err := (tap.Format{}).Read(strings.NewReader(strings.Repeat("    ", 65) + "ok 1")); err == nil {
		t.Error("65 levels were read")
	}
}

func BenchmarkRead(b *testing.B) {
	report := []byte("TAP version 13\n")
	for suite := 1; suite <= 200; suite++ {
		for i := 1; i < 50; i++ {
			report = fmt.Appendf(report, "    # Subtest: adds item %d to the cart\n    ok %[1]d - adds item %[1]d to the cart\n"+
				"      ---\n      duration_ms: 0.264905\n      type: 'test'\n      ...\n", i)
		}
		report = fmt.Appendf(report, "    not ok 50 - totals\n      ---\n      location: '/ci/cart.js:5:33'\n      error: '41 !== 42'\n"+
			"      ...\n    1..50\nnot ok %d - cart %[1]d\n", suite)
	}
	formatstest.Benchmark(b, tap.Format{}, append(report, "1..200\n"...))
}

func Example() {
	run, err := tap.Format{}.Read(strings.NewReader("1..1\nnot ok 1 - totals\n# 41 is not 42\n"))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: totals failed 41 is not 42
}

func TestAnOpenQuoteHidesNoTest(t *testing.T) {
	run, err := tap.Format{}.Read(strings.NewReader("1..2\nnot ok 1 - a\n  ---\n  message: \"open\nnot ok 2 - b\n"))
	if err != nil || len(run.Results) != 2 || run.Results[1].Name != "b" {
		t.Errorf("got %+v, %v", run, err)
	}
}
