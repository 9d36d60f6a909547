package gotest_test

import (
	"os"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/gotest"
)

// samples returns reports that real runners wrote, and then ones written by hand.
func samples(tb testing.TB) (all []formatstest.Sample) {
	for _, f := range []struct {
		name                            string
		passed, failed, broken, skipped int
	}{
		{"go-bench.jsonl", 1, 0, 0, 0},
		{"go-build-failure-text-mixed.jsonl", 5, 0, 1, 1},
		{"go-build-failure.jsonl", 5, 0, 1, 1},
		{"go-count2.jsonl", 3, 1, 0, 0},
		{"go-green-text-mixed.jsonl", 5, 0, 0, 1},
		{"go-panic.jsonl", 1, 0, 1, 0},
		{"go-subtests.jsonl", 4, 3, 0, 2},
		{"go-testmain-exit1.jsonl", 1, 0, 1, 0},
		{"go-timeout.jsonl", 1, 0, 1, 0},
		{"go-vet-failure.jsonl", 0, 0, 1, 0},
		{"gotestsum-rerun-green.jsonl", 2, 0, 0, 0},
		{"gotestsum-rerun-red.jsonl", 2, 1, 0, 0},
	} {
		report, err := os.ReadFile("testdata/" + f.name)
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, formatstest.Sample{Name: f.name, Report: string(report), BlindCut: betweenPackages, Counts: testdelta.Counts{
			Total: f.passed + f.failed + f.broken + f.skipped, Passed: f.passed, Failed: f.failed, Broken: f.broken, Skipped: f.skipped,
		}})
	}
	return append(all,
		formatstest.Sample{Name: "panic in a subtest", Counts: testdelta.Counts{Total: 2, Broken: 2},
			Report: stream("start; run A; run A/x; fail A/x; A>panic: x; fail A; fail")},
	)
}

// betweenPackages reports whether every package that started has ended. Nothing
// in a stream says how many will follow.
func betweenPackages(kept string) bool {
	open := 0
	for line := range strings.Lines(kept) {
		switch {
		case strings.Contains(line, `"Action":"start"`):
			open++
		case strings.Contains(line, `"Elapsed"`) && !strings.Contains(line, `"Test"`):
			open--
		}
	}
	return open == 0
}

func TestConformance(t *testing.T) { formatstest.Run(t, gotest.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, gotest.Format{}, samples(f)...) }
