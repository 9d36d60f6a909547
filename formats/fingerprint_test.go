package formats_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/failtext"
)

var update = flag.Bool("update", false, "rewrite testdata/failures.txt")

// The reports in testdata/failures are real runners' output, with fewer library frames and log lines.
func TestFingerprintsOfRealRunners(t *testing.T) {
	const golden = "testdata/failures.txt"
	reports, _ := filepath.Glob("testdata/failures/*")
	var got strings.Builder
	for _, report := range reports {
		run, err := formats.Load(t.Context(), report)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range run.Results {
			fmt.Fprintf(&got, "%s: %s [%s]\n", filepath.Base(report), r.Name, r.Fingerprint.Kind)
			for i, p := range r.Fingerprint.Places {
				fmt.Fprintln(&got, strings.TrimRight(fmt.Sprintf("  at %s:%d %s", p.File, p.Line, p.Function), " "))
				if i == 0 && (r.File != p.File || r.Line != p.Line) {
					t.Errorf("%s: %s is not at its first place", report, r.Name)
				}
			}
			for i, text := range []string{r.Message, r.Fingerprint.Lines} {
				for line := range strings.Lines(text) {
					fmt.Fprintln(&got, strings.TrimRight("  "+"|+"[i:i+1]+" "+line, " \t\n"))
				}
			}
		}
	}
	if *update {
		if err := os.WriteFile(golden, []byte(got.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if d := cmp.Diff(string(want), got.String()); err != nil || d != "" {
		t.Errorf("%v (-want +got):\n%s", err, d)
	}
}

func quote(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}

func eachLine(text string, write func(line string) string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(write(line))
	}
	return b.String()
}

// carriers write a report in which one test fails with a text.
var carriers = map[string]func(text string) string{
	"junit body": func(s string) string {
		return `<testsuite><testcase name="a"><failure>` + s + `</failure></testcase></testsuite>`
	},
	"junit message": func(s string) string {
		return `<testsuite><testcase name="a"><failure message="` + strings.ReplaceAll(s, "\n", "&#10;") + `"/></testcase></testsuite>`
	},
	"junit retry": func(s string) string {
		return `<testsuite><testcase name="a"><flakyFailure><stackTrace><![CDATA[` + s + `]]></stackTrace></flakyFailure></testcase></testsuite>`
	},
	"junit suite": func(s string) string { return `<testsuite><error>` + s + `</error></testsuite>` },
	"gotest": func(s string) string {
		const event = `{"Package":"p","Test":"T","Action":`
		return event + "\"run\"}\n" + eachLine(s, func(line string) string {
			return event + `"output","Output":` + quote("    a_test.go:7: "+line) + "}\n" + event + `"output","Output":"printed\n"}` + "\n"
		}) + event + "\"fail\"}\n" + `{"Package":"p","Action":"fail"}`
	},
	"go build": func(s string) string {
		return `{"ImportPath":"p","Action":"build-output","Output":` + quote(s) + "}\n" + `{"ImportPath":"p","Action":"build-fail"}`
	},
	"allure": func(s string) string {
		return `{"uuid":"1","name":"a","status":"failed","statusDetails":{"message":` + quote(s) + `}}`
	},
	"ctrf": func(s string) string {
		return `{"reportFormat":"CTRF","results":{"tests":[{"name":"a","status":"failed","trace":` + quote(s) + `}]}}`
	},
	"ctrf retry": func(s string) string {
		return `{"reportFormat":"CTRF","results":{"tests":[{"name":"a","status":"passed","retryAttempts":[{"status":"failed","message":` + quote(s) + `}]}]}}`
	},
	"hitspec": func(s string) string {
		return `{"tests":[{"name":"a","file":"a.http","passed":false,"error":` + quote(s) + `}]}`
	},
	"tap": func(s string) string {
		return "1..1\nnot ok 1 - a\n" + eachLine(s, func(line string) string { return "# " + line })
	},
	"trx": func(s string) string {
		return `<TestRun><Results><UnitTestResult testName="a" outcome="Failed"><Output><ErrorInfo><Message>` + s +
			`</Message></ErrorInfo></Output></UnitTestResult></Results></TestRun>`
	},
	"nunit": func(s string) string {
		return `<test-run><test-case name="a" result="Failed"><failure><message>` + s + `</message></failure></test-case></test-run>`
	},
	"testng retry": func(s string) string {
		return `<testng-results><suite><test><class name="c"><test-method name="a" status="SKIP" retried="true"><exception><message>` + s +
			`</message></exception></test-method><test-method name="a" status="PASS"/></class></test></suite></testng-results>`
	},
}

// failureText returns the message and the lines of a report's one failure.
func failureText(t *testing.T, report string) (message, lines string) {
	t.Helper()
	run, err := formats.Loader{Stdin: strings.NewReader(report)}.Load(t.Context(), "-")
	if err != nil {
		t.Fatal(err)
	}
	if r := run.Results[0]; r.Retries != nil {
		return r.Retries[0].Message, r.Retries[0].Fingerprint.Lines
	}
	return run.Results[0].Message, run.Results[0].Fingerprint.Lines
}

func TestEveryFailureLineIsKeptOrItsLossIsMarked(t *testing.T) {
	rows := func(n, width int) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, "row %d is wrong%s\n", i, strings.Repeat("!", width))
		}
		return b.String()
	}
	for name, carry := range carriers {
		t.Run(name, func(t *testing.T) {
			for _, c := range []struct{ rows, width int }{{5001, 100}, {2, 300_000}} {
				message, lines := failureText(t, carry(rows(c.rows, c.width)))
				if strings.HasSuffix(message, failtext.Mark) {
					message = message[:strings.LastIndexByte(message, '\n')+1]
				}
				got := strings.Count(message+"\n"+lines+"\n", " is wrong"+strings.Repeat("!", c.width)+"\n")
				if got != c.rows || strings.Contains(lines, failtext.Mark) || strings.Contains(message+lines, "printed") {
					t.Errorf("kept %d of %d rows; the lines end in %q", got, c.rows, lines[max(len(lines)-40, 0):])
				}
			}
			for _, n := range []int{1100, 4500} {
				message, lines := failureText(t, carry(rows(n, 1000)))
				if !strings.HasSuffix(lines, failtext.Mark) || len(message)+len(lines) > failtext.MaxText {
					t.Errorf("%d long rows: kept %d bytes, which end in %q", n, len(message)+len(lines), lines[max(len(lines)-40, 0):])
				}
			}
		})
	}
}

// fixed is a user's format, whose every report has the same results.
type fixed []testdelta.Result

func (fixed) Name() string       { return "fixed" }
func (fixed) Detect([]byte) bool { return true }

func (f fixed) Read(io.Reader) (*testdelta.Run, error) { return &testdelta.Run{Results: f}, nil }

func TestAUsersFormatGetsFingerprints(t *testing.T) {
	own := &testdelta.Fingerprint{Kind: "mine"}
	run, err := formats.Loader{Stdin: strings.NewReader("x"), Formats: []formats.Format{fixed{
		{Status: testdelta.Failed, Trace: "TypeError: no cart\n    at pay (cart.js:3:1)"},
		{Status: testdelta.Failed, Message: "no cart", File: "cart.lua", Line: 4},
		{Status: testdelta.Failed, Fingerprint: own},
		{Status: testdelta.Passed, Retries: []testdelta.Attempt{{Status: testdelta.Broken, Message: "IOError: full"}}},
	}}}.Load(t.Context(), "-")
	if err != nil {
		t.Fatal(err)
	}
	r := run.Results
	if d := cmp.Diff([]*testdelta.Fingerprint{
		{Kind: "TypeError", Places: []testdelta.Place{{File: "cart.js", Function: "pay", Line: 3}}, Lines: "TypeError: no cart"},
		{Places: []testdelta.Place{{File: "cart.lua", Line: 4}}}, own, nil, {Kind: "IOError"},
	}, []*testdelta.Fingerprint{r[0].Fingerprint, r[1].Fingerprint, r[2].Fingerprint, r[3].Fingerprint, r[3].Retries[0].Fingerprint}); d != "" {
		t.Error(d)
	}
}
