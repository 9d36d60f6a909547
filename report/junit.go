package report

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/report/internal/view"
)

// JUnit writes every result as JUnit XML that is red exactly when the outcome
// is. Only tests that block fail. Excused failures are skipped, with their verdict
// and reason. A blocking rule that no failed case shows gets a failed case of its own.
func (opt Options) JUnit(w io.Writer, o *gate.Outcome) error {
	x := junitWriter{bufio.NewWriterSize(w, view.BufferSize), map[*gate.Test]string{}, view.GuideTo(o)}
	tests := view.SortedTests(o.Tests)
	tests = append(tests, x.collectRules(o)...)

	x.raw(xml.Header + "<testsuites")
	x.totals("testdelta", tests)
	for len(tests) > 0 {
		first, n := tests[0], 1
		for n < len(tests) && tests[n].Suite == first.Suite && tests[n].Env == first.Env {
			n++
		}
		x.raw("  <testsuite")
		x.totals(first.Suite, tests[:n])
		for _, t := range tests[:n] {
			x.testCase(t)
		}
		x.raw("  </testsuite>\n")
		tests = tests[n:]
	}
	x.raw("</testsuites>\n")
	return x.out.Flush()
}

type junitWriter struct {
	out    *bufio.Writer         // keeps the first error for Flush
	ruleOf map[*gate.Test]string // the first blocking rule that names each test
	guide  view.Guide
}

// collectRules fills in ruleOf. It returns a failed case for each blocking rule that names no
// test, or names one with no result, such as a removed test.
func (x junitWriter) collectRules(o *gate.Outcome) []*gate.Test {
	blocking := map[*gate.Test]bool{}
	for _, t := range o.Tests {
		if t.Blocking {
			blocking[t] = true
		}
	}
	var ruleCases []*gate.Test
	for _, v := range o.Violations {
		if v.Warning {
			continue
		}
		rule := view.RuleLine(v)
		for _, t := range v.Tests {
			x.ruleOf[t] = cmp.Or(x.ruleOf[t], rule)
		}
		if len(v.Tests) == 0 || slices.ContainsFunc(v.Tests, func(t *gate.Test) bool { return !blocking[t] }) {
			ruleCases = append(ruleCases, view.RuleAsTest(v))
		}
	}
	return ruleCases
}

// junitTag is the element that gives a case its status, or empty for a pass.
func junitTag(t *gate.Test) string {
	switch {
	case t.Blocking && t.Status == testdelta.Broken:
		return "error"
	case t.Blocking:
		return "failure"
	case t.Status == testdelta.Passed:
		return ""
	}
	return "skipped"
}

// totals writes a suite's name, counts and time, and ends its opening tag.
func (x junitWriter) totals(name string, tests []*gate.Test) {
	var took time.Duration
	count := map[string]int{}
	for _, t := range tests {
		took += t.Duration
		if tag := junitTag(t); tag != "" {
			count[tag]++
		}
	}
	x.attr("name", name)
	_, _ = fmt.Fprintf(x.out, ` tests="%d" failures="%d" errors="%d" skipped="%d"`,
		len(tests), count["failure"], count["error"], count["skipped"])
	x.time(took)
	x.raw(">\n")
}

func (x junitWriter) testCase(t *gate.Test) {
	x.raw("    <testcase")
	x.attr("classname", t.Suite)
	x.attr("name", x.guide.Names().Within(t.ID, t.Env)) // with the scope and environment, or CI would merge the results
	if t.File != "" {
		x.attr("file", t.File)
	}
	if t.Line > 0 {
		x.attr("line", strconv.Itoa(t.Line))
	}
	x.time(t.Duration)
	tag := junitTag(t)
	if tag == "" {
		x.raw("/>\n")
		return
	}

	verdict := view.Join(": ", string(t.Verdict), view.Reason(t))
	message, body := view.Join(": ", t.Status.String(), t.Message), ""
	switch {
	case t.Blocking && t.Status.Red():
		message, body = cmp.Or(failtext.Headline(t.Message), verdict), view.Join("\n\n", view.WholeFailure(t.Result), verdict, x.ruleOf[t])
	case t.Blocking:
		message, body = x.ruleOf[t], x.ruleOf[t]
	case t.Status.Red():
		message, body = cmp.Or(verdict, message), view.WholeFailure(t.Result)
	}
	body = view.Join("\n\n", body, strings.Join(x.guide.NextLines(t), "\n"))
	x.raw("><" + tag)
	x.attr("message", message)
	x.raw(">")
	x.text(body)
	x.raw("</" + tag + "></testcase>\n")
}

func (x junitWriter) raw(s string) { _, _ = x.out.WriteString(s) }

func (x junitWriter) time(d time.Duration) {
	x.raw(` time="`)
	_, _ = x.out.Write(strconv.AppendFloat(x.out.AvailableBuffer(), float64(d)/float64(time.Second), 'f', -1, 64))
	x.raw(`"`)
}

func (x junitWriter) attr(name, value string) {
	x.raw(" ")
	x.raw(name)
	x.raw(`="`)
	x.text(value)
	x.raw(`"`)
}

// text escapes s, and drops its control characters. Line ends and "##" become character
// references, so that printing the file in a CI log runs no command.
func (x junitWriter) text(s string) {
	if !strings.ContainsFunc(s, func(r rune) bool {
		return r < ' ' || r > '~' || r == '<' || r == '>' || r == '&' || r == '"' || r == '#'
	}) {
		x.raw(s)
		return
	}
	s = view.StripControls(s)
	for more := true; more; {
		var piece string
		piece, s, more = strings.Cut(s, "##")
		_ = xml.EscapeText(x.out, []byte(piece))
		if more {
			x.raw("#&#35;")
		}
	}
}
