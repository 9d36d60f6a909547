package gotest_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/gotest"
	"github.com/testdelta/testdelta/internal/failtext"
)

func Example() {
	run, err := gotest.Format{}.Read(strings.NewReader(`
{"Action":"run","Package":"shop","Test":"TestCart"}
{"Action":"output","Package":"shop","Test":"TestCart","Output":"    cart_test.go:6: total = 41, want 42\n"}
{"Action":"fail","Package":"shop","Test":"TestCart","Elapsed":0.02}
{"Action":"fail","Package":"shop"}`))
	if err != nil {
		log.Fatal(err)
	}
	res := run.Results[0]
	fmt.Printf("%s %s in %s at %s:%d: %s\n", res.ID, res.Status, res.Duration, res.File, res.Line, res.Message)
	// Output: shop TestCart failed in 20ms at cart_test.go:6: total = 41, want 42
}

// stream expands steps, separated by semicolons, into events of package p:
// "ACTION", "ACTION TEST", or "TEST>a line of output".
func stream(steps string) string {
	var b strings.Builder
	for step := range strings.SplitSeq(steps, "; ") {
		action, test, _ := strings.Cut(step, " ")
		name, text, isOutput := strings.Cut(step, ">")
		if isOutput {
			action, test, text = "output", name, text+"\n"
		}
		fmt.Fprintf(&b, `{"Action":%q,"Package":"p","Test":%q,"Output":%q}`+"\n", action, test, text)
	}
	return b.String()
}

func read(t *testing.T, input string) []testdelta.Result {
	t.Helper()
	run, err := gotest.Format{}.Read(strings.NewReader(input))
	if err != nil {
		t.Fatal(err)
	}
	return run.Results
}

func brief(res testdelta.Result) string {
	s := res.Name + " " + res.Status.String()
	if res.Ownerless {
		s += " ownerless"
	}
	if res.Cached {
		s += " cached"
	}
	for _, a := range res.Retries {
		s += " after " + a.Status.String()
	}
	if res.File != "" {
		s += fmt.Sprintf(" at %s:%d", res.File, res.Line)
	}
	return strings.TrimSuffix(s+": "+res.Message, ": ")
}

func TestRead(t *testing.T) {
	const (
		aFails   = "start; run A; fail A; run B; pass B; >FAIL; fail; "
		subFails = "start; run A; run A/x; fail A/x; run A/y; pass A/y; fail A; >FAIL; fail; "
		panics   = "A>panic: nil map at 0xc0001; A>; A>goroutine 7 [running]:; A>p.A(0x1); A>\t/src/a_test.go:6 +0x28; "
		compiler = `{"ImportPath":"q","Action":"build-output","Output":"# q\n"}
{"ImportPath":"q","Action":"build-output","Output":"q.go:5:2: undefined: x\n"}
{"ImportPath":"q","Action":"build-fail"}
`
		unbuilt = "(package) broken ownerless at q.go:5: q.go:5:2: undefined: x"
	)
	for name, c := range map[string]struct {
		input string
		want  []string
	}{
		"no boilerplate": {
			stream("run A; A>=== RUN   A; A>noise; A>    a_test.go:6: got 1; A>        want 2; A>--- FAIL: A (0.00s); fail A; >FAIL; >exit status 1; fail"),
			[]string{"A failed at a_test.go:6: got 1\n    want 2"},
		},
		"the last entry of a long log leads": {
			stream("run A; " + strings.Repeat("A>    a.go:1: step; ", 5) + "A>    a.go:9: boom; fail A; fail"),
			[]string{"A failed at a.go:9: boom" + strings.Repeat("\na.go:1: step", 5)},
		},
		"cached":                    {stream("run A; pass A; >ok  \tp\t(cached); pass"), []string{"A passed cached"}},
		"benchmarks alone":          {stream("run BenchmarkA; run BenchmarkA/n-2; >PASS; pass"), []string{"BenchmarkA passed", "BenchmarkA/n-2 passed"}},
		"a benchmark beside a test": {stream("run A; pass A; run BenchmarkA; >PASS; pass"), []string{"A passed"}},
		"a benchmark that crashes":  {stream("run BenchmarkA; run BenchmarkB; fail"), []string{"BenchmarkB broken ownerless: the test never ended"}},
		"a benchmark that fails past its first iteration": {
			stream("run BenchmarkA/n-10; BenchmarkA/n-10>    a.go:6: full; BenchmarkA/n-10-4>--- FAIL: BenchmarkA/n-10-4; fail BenchmarkA/n-10-4; >FAIL; fail"),
			[]string{"BenchmarkA/n-10 failed at a.go:6: full"},
		},
		"a skipped rerun": {stream("start; run A; fail A; >FAIL; fail; start; run A; skip A; >PASS; pass"), []string{"A failed"}},
		"panic": {
			stream("run A; " + panics + "fail A; fail"),
			[]string{"A broken ownerless at /src/a_test.go:6: panic: nil map at 0x…"},
		},
		"panic in a subtest": {
			stream("run A; run A/x; fail A/x; run A/y; fail A/y; A>panic: y; fail A; fail"),
			[]string{"A broken ownerless: panic: y", "A/x failed", "A/y broken ownerless: panic: y"},
		},
		"error after an open line":    {stream("run A; A>    a.go:1: log; A>...    a.go:2: bad; fail A; fail"), []string{"A failed at a.go:1: log\na.go:2: bad"}},
		"a printed panic is no crash": {stream("run A; A>panic: x; fail A; >FAIL; fail"), []string{"A failed"}},
		"timeout": {
			stream("run A; A>panic: test timed out after 1s; A>\t\tA (2s); A>; A>goroutine 1 [sleep]:; fail"),
			[]string{"A broken ownerless: panic: test timed out after 1s\n\t\tA"},
		},
		"exit":        {stream("run A; >exit status 3; fail"), []string{"A broken ownerless: the test never ended\nexit status 3"}},
		"failed main": {stream("run A; pass A; >PASS; >leak; >FAIL\tp\t0.1s; fail"), []string{"A passed", "(package) broken ownerless: leak"}},
		"crash after a failure": {
			stream("run A; fail A; >FAIL; >panic: teardown; fail"),
			[]string{"A failed", "(package) broken ownerless: panic: teardown"},
		},
		"cut":              {stream("run A; pass A"), []string{"A passed", "(package) broken ownerless: the stream ends before the package does"}},
		"build":            {compiler + `{"Action":"fail","Package":"p","FailedBuild":"q"}`, []string{unbuilt}},
		"build, then cut":  {compiler, []string{unbuilt}},
		"build in text":    {"# p [p.test]\nq.go:5:2: undefined: x\nFAIL\tp [build failed]\n", []string{unbuilt}},
		"foreign lines":    {"+ go test\n{\"level\": 1}\n{oops\n" + stream("run A; pass A; pass"), []string{"A passed"}},
		"count":            {stream("run A; fail A; run A; pass A; fail"), []string{"A failed", "A passed"}},
		"retry":            {stream(aFails + "start; run A; pass A; pass"), []string{"A passed after failed", "B passed"}},
		"two streams":      {stream(aFails + "start; run A; pass A; run B; pass B; pass"), []string{"A failed", "B passed", "A passed", "B passed"}},
		"retry of subtest": {stream(subFails + "start; run A; run A/x; pass A/x; pass A; pass"), []string{"A passed after failed", "A/x passed after failed", "A/y passed"}},
		"two streams of subtests": {
			stream(subFails + "start; run A; run A/x; pass A/x; run A/y; pass A/y; pass A; pass"),
			[]string{"A failed: a subtest failed", "A/x failed", "A/y passed", "A passed", "A/x passed", "A/y passed"},
		},
		"a crash is not retried": {
			stream("run A; A>panic: x; fail A; fail; start; run A; pass A; pass"),
			[]string{"A broken ownerless: panic: x", "A passed"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, res := range read(t, c.input) {
				got = append(got, brief(res))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLongOutputKeepsItsEnd(t *testing.T) {
	res := read(t, stream("run A; A>    a.go:1: "+strings.Repeat("x", 1<<20)+"; A>    a.go:2: boom; fail A; fail"))[0]
	if !strings.HasPrefix(res.Message, "boom") || len(res.Message) > failtext.MaxMessage || len(res.Trace) > failtext.MaxTrace {
		t.Errorf("message %.20q of %d bytes, trace of %d", res.Message, len(res.Message), len(res.Trace))
	}
}

func TestNoCutIsGreen(t *testing.T) {
	whole := strings.TrimSpace(stream("start; run A; pass A; run BenchmarkB; >PASS; pass"))
	for n := range len(whole) {
		if run, err := (gotest.Format{}).Read(strings.NewReader(whole[:n])); err == nil && run.Counts().Red() == 0 {
			t.Errorf("green when cut at byte %d", n)
		}
	}
}

func TestDamagedEvent(t *testing.T) {
	_, err := gotest.Format{}.Read(strings.NewReader(stream("start; pass") + `{"Time":"20`))
	if want := "line 3: damaged event: the JSON is cut off"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestDetect(t *testing.T) {
	for head, want := range map[string]bool{
		"go: downloading\n" + stream("start"):      true,
		`{"ImportPath":"q","Action":"build-fail"}`: true,
		`{}`:                              false,
		`{"Action":"run"}`:                false,
		"<testsuite>\n" + stream("start"): false,
	} {
		if got := (gotest.Format{}).Detect([]byte(head)); got != want {
			t.Errorf("Detect(%s) = %v", head, got)
		}
	}
}

func TestFailedPackageIsNeverGreen(t *testing.T) {
	step := rapid.StringMatching(`start|pass|fail|>PASS|>FAIL|(run|pass|fail|skip) (A|A/b|B)|(A|A/b)?>panic: x`)
	rapid.Check(t, func(t *rapid.T) {
		steps := strings.Join(append(rapid.SliceOf(step).Draw(t, "steps"), "fail"), "; ")
		if run, err := (gotest.Format{}).Read(strings.NewReader(stream(steps))); err != nil || run.Counts().Red() == 0 {
			t.Fatalf("%s: green, or %v", steps, err)
		}
	})
}

func TestLongLineIsRefused(t *testing.T) {
	_, err := gotest.Format{}.Read(strings.NewReader(stream("start") + strings.Repeat("x", 17<<20)))
	if want := "line 2 is longer than the limit of 16 MiB"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func BenchmarkRead(b *testing.B) {
	var input strings.Builder
	for i := range 50_000 {
		input.WriteString(stream(fmt.Sprintf("run %[1]s; %[1]s>=== RUN   %[1]s; %[1]s>    cart_test.go:5: hello; %[1]s>--- PASS: %[1]s (0.00s); pass %[1]s", fmt.Sprint("TestCart", i))))
	}
	input.WriteString(stream("pass"))
	formatstest.Benchmark(b, gotest.Format{}, []byte(input.String()))
}
