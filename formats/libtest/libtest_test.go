package libtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
	"github.com/testdelta/testdelta/formats/libtest"
)

func TestConformance(t *testing.T) { formatstest.Run(t, libtest.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, libtest.Format{}, samples(f)...) }

func samples(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{
		jsonreporttest.Sample(tb, "cargo", testdelta.Counts{Total: 11, Passed: 4, Failed: 4, Broken: 1, Skipped: 1, Unknown: 1}),
		jsonreporttest.Sample(tb, "backtrace", testdelta.Counts{Total: 1, Failed: 1}),
		jsonreporttest.Sample(tb, "nextest", testdelta.Counts{Total: 9, Passed: 4, Failed: 4, Skipped: 1}),
		jsonreporttest.Sample(tb, "nextest-plus", testdelta.Counts{Total: 9, Passed: 4, Failed: 4, Skipped: 1}),
		jsonreporttest.Sample(tb, "nextest-fail-fast", testdelta.Counts{Total: 3, Passed: 1, Failed: 1, Skipped: 1}),
	}
}

func TestRealReports(t *testing.T) {
	const unequal = "assertion `left == right` failed"
	all := samples(t)
	jsonreporttest.Want(t, all[0].Report,
		": cart::adds: passed",
		`: cart::errs: failed: Error: "no till"`,
		": cart::flaky: passed",
		": cart::pays: failed:  at lib.rs:12: "+unequal,
		": cart::refuses: failed:  at lib.rs:14: test did not panic as expected at src/lib.rs:14:32",
		": cart::waits: skipped: later",
		": a_rings: passed",
		": b_dies: unknown",
		": (run error): broken",
		"src/lib.rs: total (doctest): passed",
		"src/lib.rs: total (doctest): failed:  at lib.rs:5: "+unequal,
	)
	jsonreporttest.Want(t, all[1].Report, "shop src/lib.rs: cart::pays: failed:  at lib.rs:12: "+unequal)
	jsonreporttest.Want(t, all[2].Report,
		": cart::adds: passed",
		`: cart::errs: failed retried: Error: "no till"`,
		": cart::flaky: passed retried",
		": cart::waits: skipped",
		": cart::pays: failed retried:  at lib.rs:12: "+unequal,
		": a_rings: passed",
		": c_closes: passed",
		": b_dies: failed retried",
		": cart::refuses: failed retried:  at lib.rs:14: note: test did not panic as expected at src/lib.rs:14:32",
	)
}

func TestAPanicIsTheSameWithABacktrace(t *testing.T) {
	var got []string
	for _, sample := range samples(t)[:3] {
		run, err := libtest.Format{}.Read(strings.NewReader(sample.Report))
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range run.Results {
			if r.Name == "cart::pays" {
				got = append(got, fmt.Sprint(r.Message, *r.Fingerprint))
			}
		}
	}
	if len(got) != 3 || got[0] != got[1] || got[0] != got[2] {
		t.Errorf("got %q", got)
	}
}

// suite returns the events of a binary: its start, some lines, and its end.
func suite(lines, end string) string {
	return `{"type":"suite","event":"started","test_count":1}` + "\n" + lines + "\n" + `{"type":"suite",` + end + "}\n"
}

func event(name, rest string) string {
	return `{"type":"test","name":"` + name + `","event":` + rest + "}\n"
}

func TestOddEvents(t *testing.T) {
	const ok, failed, broken = `"event":"ok"`, `"event":"failed","failed":1`, ": (run error): broken"
	start, pass := event("a", `"started"`), event("a", `"ok"`)
	for _, c := range [][]string{
		{suite(start+event("a", `"timeout"`)+pass, ok), ": a: passed"},
		{suite(start+`{"type": 5, "a": Cart}`+"\n{{\nprinted"+pass, ok), ": a: passed"},
		{suite(start+`{"type":"bench","name":"a","median":5}`, ok), ": a: passed"},
		{suite(start+event("a", `"vanished"`), ok), ": a: unknown"},
		{suite(start, ok+`,"ignored":1`), ": a: unknown", broken},
		{suite(pass, `"event":"failed"`), ": a: passed", broken},
		{suite(pass, ok) + "error: test failed, to rerun pass `--test own`\n", ": a: passed", broken},
		{suite(pass, ok) + `{"ty`, ": a: passed", broken},
		{suite(event("a", `"failed"`), `"event":"failed","failed":2`), ": a: failed", broken},
		{suite(event("a", `"failed","reason":"time limit exceeded"`), failed), ": a: broken: time limit exceeded"},
		{suite(event("a", `"failed","stdout":"log\nthread 'a' panicked at 'no\ntill', src/a.rs:3:5\n"`), failed), ": a: failed:  at a.rs:3: no"},
		{suite(event("a", `"failed","stdout":"`+strings.Repeat(`log\n`, 1<<20)+`thread 'a' panicked at a.rs:3:5:\nno"`), failed), ": a: failed:  at a.rs:3: no"},
		{suite(event("p::b$a", `"started"`), ok), ": a: unknown", broken},
		{suite(event("p::b$a#2", `"started"`)+event("p::b$a#2", `"ok"`), ok), ": a#2: passed"},
		{"  Running tests/a.rs (target/debug/deps/a-1f)\n" + suite(pass, ok) + suite(pass, ok), "a tests/a.rs: a: passed", ": a: passed"},
	} {
		jsonreporttest.Want(t, c[0], c[1:]...)
	}
}

func TestADamagedEventIsAnError(t *testing.T) {
	_, err := libtest.Format{}.Read(strings.NewReader(suite(`{"type":"test","event":"fai`, `"event":"ok"`)))
	if err == nil || !strings.HasPrefix(err.Error(), "line 2, ") {
		t.Errorf("got error %v", err)
	}
}

func Example() {
	run, err := libtest.Format{}.Read(strings.NewReader(`{"type": "suite", "event": "started", "test_count": 1}
{"type": "test", "name": "cart::pays", "event": "failed", "stdout": "thread 'cart::pays' panicked at src/cart.rs:4:5:\n41 is not 42"}
{"type": "suite", "event": "failed", "failed": 1}`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: cart::pays failed 41 is not 42
}
