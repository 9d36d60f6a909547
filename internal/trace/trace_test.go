package trace

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

func explain(suite string, failures ...Failure) testdelta.Result {
	r := testdelta.Result{ID: testdelta.ID{Suite: suite, Name: "TestPay"}, Status: testdelta.Failed}
	Explain(&r, failures...)
	return r
}

const threads = "\n\"worker 1\" daemon prio=5 tid=7 runnable\njava.lang.Thread.State: RUNNABLE\n        at shop.Pool.run(Pool.java:9)\n"

func TestKindAndPlaces(t *testing.T) {
	for name, c := range map[string]struct{ suite, trace, want string }{
		"the test's package before an unknown library": {"com.shop.CartTest",
			"org.odd.Boom: x\n\tat org.odd.Check.that(Check.java:1)\n\tat app//com.shop.Cart$$SpringCGLIB$$0.pay(<generated>)\n\tat app//com.shop.Cart.lambda$pay$12(Cart.java:7)",
			"org.odd.Boom; Cart.java:7 com.shop.Cart.pay"},
		"shaded code, and a project among others": {"org.apache.ratis.grpc.TestLog",
			"\tat org.apache.ratis.thirdparty.io.A.b(A.java:1)\n\tat org.apache.kafka.A.b(A.java:2)\n\tat org.apache.ratis.Log$1.run(Log.java:3)",
			"; Log.java:3 org.apache.ratis.Log.run"},
		"a project under a library's name": {"org.springframework.samples.OwnerTest",
			"\tat org.springframework.web.A.b(A.java:1)\n\tat org.springframework.samples.Owner.c(Owner.java:2)", "; Owner.java:2 org.springframework.samples.Owner.c"},
		"a suite that is no class": {"The cart",
			"\tat org.mockito.A.b(A.java:1)\n\tat java.base@11.0.2/java.util.B.c(B.java:1)\n\tat shop.Cart.pay(Cart.kt:2) ~[shop.jar:?]", "; Cart.kt:2 shop.Cart.pay"},
		"only the cause has an own frame": {"shop.CartTest",
			"java.util.concurrent.ExecutionException\n\tat java.util.F.get(F.java:1)\nCaused by: java.io.IOException\n\tat shop.Till.open(Till.java:4)\n\t... 3 more",
			"java.util.concurrent.ExecutionException; Till.java:4 shop.Till.open"},
		"a thread dump": {"shop.CartTest", "java.lang.Exception: late" + threads + "\tat shop.Till.open(Till.java:4)", "java.lang.Exception; Till.java:4 shop.Till.open"},
		"a thread dump with tabs": {"shop.CartTest",
			"late\n\"a\" Id=1 WAITING\n\tat shop.Pool.run(Pool.java:9)\n\n\tat shop.Till.open(Till.java:4)\n", "; Till.java:4 shop.Till.open"},
		"a server's frames in the message": {"shop.CartTest", "remote\n at shop.Server.serve(Server.java:1)\n\tat shop.Client.call(Client.java:2)", "; Client.java:2 shop.Client.call"},
		"a helper and the test's call of it": {"shop.CartTest",
			"\tat shop.TestUtils.waitFor(TestUtils.java:1)\n\tat shop.Rig.ready(Rig.java:2)\n\tat shop.CartTest.pay(CartTest.java:3)",
			"; TestUtils.java:1 shop.TestUtils.waitFor; CartTest.java:3 shop.CartTest.pay"},
		".NET across awaits": {"Shop.CartTests",
			"System.IO.IOException : full\n   at Xunit.Assert.Equal[T](T a) in /_/Assert.cs:line 1\n   at Shop.Cart.<>c__DisplayClass2_0.<Pay>b__1() in C:\\My Shop (old)\\Cart.cs:line 8\n" +
				"--- End of stack trace from previous location ---\n   at Shop.Till.Run() in C:\\Till.cs:line 9",
			`System.IO.IOException; C:\My Shop (old)\Cart.cs:8 Shop.Cart.<>c__DisplayClass.<Pay>b__`},
		".NET in German":       {"", "   bei Shop.Cart.Pay(Int32 n) in C:\\Cart.cs:Zeile 8.", `; C:\Cart.cs:8 Shop.Cart.Pay`},
		".NET without symbols": {"", "   at System.A.B()\n   at Shop.Cart.Pay()", "; :0 Shop.Cart.Pay"},
		"Mono":                 {"", "  at Shop.Cart.Pay () [0x00001] in /src/Cart.cs:8", "; /src/Cart.cs:8 Shop.Cart.Pay"},
		"a module's URL":       {"", "at f (/node_modules/x.js:1:2)\nat async file:///my%20shop/a.mjs:4:9", "; /my shop/a.mjs:4"},
		"a path with brackets": {"", "at /my (shop)/a.js:4:9)", "; /my (shop)/a.js:4"},
		"a server's URL":       {"", "at pay (http://localhost:4173/src/a.ts?t=17:4:9)", "; src/a.ts:4 pay"},
		"Ruby 3.4":             {"", "/gems/x/a.rb:1:in 'X#y'\n./lib/my cart.rb:2:in 'block (2 levels) in Cart#pay'", "; ./lib/my cart.rb:2 Cart#pay"},
		"Python on Windows":    {"", "  File \"C:\\my shop\\a.py\", line 3, in f\n    g()\n  File \"C:\\Python\\Lib\\os.py\", line 7, in g\nshop.Gone: x", `Gone; C:\my shop\a.py:3 f`},
		"a place in words":     {"", "thread 'a' panicked at src/a.rs:15:5:", "; src/a.rs:15"},
		"a host":               {"", "dial db.example.com:5432: refused", ""},
		"a panic that a deferred call raised again": {"shop",
			"panic: a\n\ngoroutine 1 [running]:\nshop.guard()\n\t/a.go:1 +0x1\npanic({0x1})\n\t/go/panic.go:2 +0x1\ngithub.com/x/y.F()\n\t/m/y@v1.2.0/y.go:3 +0x1\nshop.Pay.func1.2()\n\t/my shop/a.go:4 +0x1",
			"panic; /my shop/a.go:4 shop.Pay"},
		"a panic that was logged": {"shop",
			"    suite.go:87: test panicked: a\n        goroutine 1 [running]:\n        panic({0x1})\n        \t/go/panic.go:2 +0x1\n        shop.Pay()\n        \t/a.go:4 +0x1",
			"; suite.go:87; /a.go:4 shop.Pay"},
		"a timeout beside another test": {"shop",
			"panic: test timed out after 1s\n\ngoroutine 2 [sleep]:\nshop.TestOther()\n\t/a_test.go:1\ntesting.tRunner()\n\t/go/testing.go:2\n\n" +
				"goroutine 3 [sleep]:\nshop.TestPay()\n\t/a_test.go:9\ntesting.tRunner()\n\t/go/testing.go:2",
			"timeout; /a_test.go:9 shop.TestPay"},
		"a race within a library": {"shop",
			"WARNING: DATA RACE\nRead at 0x1 by goroutine 2:\n  runtime.f()\n      /go/f.go:1 +0x1\n  bytes.Len()\n      /go/b.go:2 +0x1\n\n" +
				"Previous write at 0x1 by main goroutine:\n  testing.tRunner()\n      /go/testing.go:3 +0x1\n==================",
			"data race; /go/b.go:2 bytes.Len"},
	} {
		f := explain(c.suite, Failure{Trace: c.trace}).Fingerprint
		got := f.Kind
		for _, p := range f.Places {
			got += strings.TrimRight(fmt.Sprintf("; %s:%d %s", p.File, p.Line, p.Function), " ")
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWhatCounts(t *testing.T) {
	const five = "a\nb\nc\nd\ne"
	for name, c := range map[string]struct {
		Failure
		message, lines string
	}{
		"no thread dump":                {Failure{Message: "late" + threads + "\nstill 2 open"}, "late\nstill 2 open", ""},
		"frames among the first lines":  {Failure{Message: "a\n at a.B.c(B.java:1)"}, "a\n at a.B.c(B.java:1)", ""},
		"no frames after them":          {Failure{Message: five + "\n at a.B.c(B.java:1)\nf"}, five + "\nf", ""},
		"words that start like a frame": {Failure{Trace: "differs\n  at index 3: got 1"}, "differs", "at index 3: got 1"},
		"a table":                       {Failure{Message: "a", Trace: "1 | tea\n2 | milk"}, "a", "1 | tea\n2 | milk"},
		"a list of positions":           {Failure{Message: five + "\n  a.go:1\n  b.go:2"}, five + "\n  a.go:1\n  b.go:2", ""},
		"a repeated line":               {Failure{Message: "a", Trace: "a\na"}, "a", "a"},
		"a row that starts with an E":   {Failure{Message: "a", Trace: "D   1\nE   2"}, "a", "D   1\nE   2"},
		"a type that is a phrase":       {Failure{Type: "exit code 3", Message: "a"}, "a", "exit code 3"},
		"a cut trace":                   {Failure{Message: "a", Trace: "a\n\tat a.B.c(B.java:1)\n\tat a.B" + failtext.Mark}, "a", failtext.Mark},
		"no captured output":            {Failure{Message: "m", Trace: "E   a\n\na.py:1: X\n---- Captured stdout call ----\nE   b"}, "m", "a"},
		"nor unittest's":                {Failure{Trace: "  File \"a.py\", line 1, in f\nX: a\n\nStdout:\nb"}, "File \"a.py\", line 1, in f\nX: a", ""},
		"no source of RSpec's":          {Failure{Message: "m", Trace: "Failure/Error:\n  expect(a)\n    .to be\n\n  got nil"}, "m", "got nil"},
		"no goroutines in an entry":     {Failure{Message: "leak\n    goroutine 7 [select]:\n    shop.f(0xc1)\n    \t/a.go:1 +0x1\n    one left"}, "leak\n    one left", ""},
		"an entry glued to output":      {Failure{Trace: "=== RUN   T\nprinted    a_test.go:3: no\nprinted"}, "a_test.go:3: no", ""},
		"a retry that fails otherwise":  {Failure{Message: "m", Trace: "a\nRetry #1 ───\na\nb"}, "m", "a\nb"},
		"an older Playwright's log":     {Failure{Message: "m", Trace: "====== logs ======\nwaiting for a\n  retrying\n======\nb"}, "m", "waiting for a\nb"},
		"go-cmp's margin":               {Failure{Message: "a\n-\u00a0\t\"b\u00a0\""}, "a\n- \t\"b\u00a0\"", ""},
	} {
		if r := explain("", c.Failure); r.Message != c.message || r.Fingerprint.Lines != c.lines {
			t.Errorf("%s: got %q and %q", name, r.Message, r.Fingerprint.Lines)
		}
	}
}

func TestGist(t *testing.T) {
	for trace, want := range map[string]string{
		"=== RUN   T\n\n  a\n\tat b.C(C.java:1)\nd\ne":                   "a\nd",
		"panic: a\n\ngoroutine 5 [running]:\nb()\n\tb.go:1 +0x1\n\nleak": "panic: a\nleak",
	} {
		if got := Gist(trace, 2); got != want {
			t.Errorf("Gist(%q) = %q", trace, got)
		}
	}
}

func TestPlacesAreBounded(t *testing.T) {
	var log strings.Builder
	for i := range 200 {
		fmt.Fprintf(&log, "    a_test.go:%d: wrong\n", i/2+1)
	}
	if places := explain("", Failure{Trace: log.String()}).Fingerprint.Places; len(places) != maxPlaces || places[1].Line != 2 {
		t.Errorf("got %v", places)
	}
}

func TestALongTraceKeepsItsStartItsOwnFramesAndItsCauses(t *testing.T) {
	library := strings.Repeat("\tat org.springframework.A.b(A.java:1)\n", 500)
	want := []string{"shop.Boom: a\n", "\tat shop.A.b(A.java:1)\n", "Caused by: b\n", "\tat shop.C.d(C.java:2)\n", "Caused by: c\n", "\t... 3 more"}
	r := explain("shop.ATest", Failure{Trace: strings.Join(want, library)})
	for _, line := range want {
		if !strings.Contains(r.Trace, line) {
			t.Errorf("the trace lacks %q", line)
		}
	}
	if len(r.Trace) > failtext.MaxTrace || r.Fingerprint.Lines != "" || len(r.Fingerprint.Places) != 2 {
		t.Errorf("got %d bytes and %+v", len(r.Trace), r.Fingerprint)
	}
}

// Whatever noise lies among a failure's lines, those lines are kept and no others.
func TestNoiseChangesNothing(t *testing.T) {
	noise := rapid.SampledFrom([]string{"", "\n", threads, "goroutine 7 [select]:\nshop.f(0xc1)\n\t/a.go:1 +0x1\n",
		"attachment #1: a ───\na.png\n───\n", "Error Context: a.md\n", "[pid=1] a\n"})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringMatching(`got [a-z0-9]{1,400}`), 1, 40).Draw(t, "lines")
		text := ""
		for _, line := range lines {
			text += line + "\n" + noise.Draw(t, "noise")
		}
		for _, f := range []Failure{{Message: text}, {Trace: text}, {Message: lines[0], Trace: text}} {
			r := explain("shop.CartTest", f)
			got := strings.FieldsFunc(strings.TrimSuffix(r.Message, failtext.Mark)+"\n"+r.Fingerprint.Lines, func(r rune) bool { return r == '\n' })
			if !cmp.Equal(counted(lines), counted(got)) || r.Fingerprint.Places != nil {
				t.Fatalf("got %q at %v", got, r.Fingerprint.Places)
			}
		}
	})
}

func counted(lines []string) map[string]int {
	counts := map[string]int{}
	for _, line := range lines {
		counts[line]++
	}
	return counts
}

func FuzzExplain(f *testing.F) {
	for _, seed := range []string{
		"a.B: c" + threads + "\tat app//a.B.lambda$c$1(B.java:1)\nCaused by: d\n\t... 1 more",
		"def f():\n> g()\nE   X: a\n\na.py:1: X\nTraceback (most recent call last):\n  File \"a.py\", line 1, in f\n    g()",
		"a.js:1:1 › b ───\nCall log:\n - waiting for a\n 2 × b\n> 1 | a\n    | ^\n at f (file:///a.js:1:2)\n ❯ g a.js:1:2\nattachment #1 ───\n───",
		"=== RUN T\n    a.go:1: \n        Error Trace:\t/a.go:1\npanic: test timed out\n\ngoroutine 1 [a]:\na.T.func1()\n\t/a.go:1 +0x1\ntesting.tRunner()\n\t/t.go:1",
		"WARNING: DATA RACE\nPrevious read at 0x1 by main goroutine:\n  a.b()\n      a.go:1 +0x1\n==================",
		"Failure/Error:\n a\n\n./a.rb:1:in `b'\n 1) at A.<B>d__1.C () [0x1] in a.cs:line 1\n--- End ---\n\n/a.php:1",
	} {
		f.Add("a.B", seed[:9], seed, uint8(0))
		f.Add("", seed, "", uint8(200))
	}
	f.Fuzz(func(t *testing.T, name, message, trace string, repeat uint8) {
		if !utf8.ValidString(message) || !utf8.ValidString(trace) {
			return // readers clean their text
		}
		r := explain(name, Failure{Type: name, Message: message, Trace: strings.Repeat(trace, int(repeat)+1)})
		if len(r.Message) > failtext.MaxMessage || len(r.Trace) > failtext.MaxTrace || len(r.Fingerprint.Places) > maxPlaces ||
			!utf8.ValidString(r.Message+r.Trace) {
			t.Errorf("got %+v", r)
		}
		Position(message)
	})
}

func BenchmarkExplain(b *testing.B) {
	f := Failure{Type: "java.lang.AssertionError", Message: "no", Trace: "java.lang.AssertionError: no\n\tat shop.CartTest.pay(CartTest.java:9)\n" +
		strings.Repeat("\tat org.junit.platform.engine.support.NodeTestTask.execute(NodeTestTask.java:95)\n", 70)}
	b.SetBytes(int64(len(f.Trace)))
	for b.Loop() {
		explain("shop.CartTest", f)
	}
}

func TestAPythonCauseThatWasNeverRaisedCounts(t *testing.T) {
	const joint = "KeyError: 'a'\n\nThe above exception was the direct cause of the following exception:\n\n"
	for _, rest := range []string{
		"    def test_pay():\n>       raise RuntimeError('x') from e\nE       RuntimeError: x\n\ntest_a.py:9: RuntimeError",
		"Traceback (most recent call last):\n  File \"test_a.py\", line 9, in test_pay\n    raise RuntimeError('x') from e\nRuntimeError: x",
	} {
		if got := explain("test_a", Failure{Message: "RuntimeError: x", Trace: joint + rest}).Fingerprint.Lines; got != "KeyError: 'a'" {
			t.Errorf("got the lines %q of %q", got, rest)
		}
	}
}
