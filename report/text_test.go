package report_test

import (
	"html"
	"io"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/ci"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

// writers are the formats that people read as they are.
func writers() map[string]func(io.Writer, *gate.Outcome) error {
	onGitHub := ci.Options{Getenv: func(name string) string { return map[string]string{"GITHUB_ACTIONS": "true"}[name] }}
	return map[string]func(io.Writer, *gate.Outcome) error{
		"console": report.Console, "console, all": report.Options{All: true}.Console, "markdown": report.Options{MentionOwners: true}.Markdown,
		"junit": report.Options{}.JUnit, "annotations": onGitHub.GitHub,
	}
}

func TestANameThatHoldsItsSuiteIsNotDoubled(t *testing.T) {
	for want, id := range map[string]testdelta.ID{
		"Cart adds an item":  {Suite: "Cart adds an item", Name: "Cart adds an item"},
		"Cart rounds":        {Suite: "Cart", Name: "Cart rounds"},
		"Shop.Cart.Adds":     {Suite: "Shop.Cart", Name: "Shop.Cart.Adds"},
		"Cart is empty":      {Suite: "is empty", Name: "Cart is empty"},
		"Cart ships":         {Suite: "Cart ships", Name: "ships"},
		"a.js Cart tax adds": {Suite: "a.js > Cart > tax", Name: "Cart tax adds"},
		"Cart Carton":        {Suite: "Cart", Name: "Carton"},
	} {
		before, after := reporttest.Result("", testdelta.Passed, 1, ""), reporttest.Result("", testdelta.Failed, 1, "no")
		before.ID, after.ID = id, id
		o := reporttest.Judge(t, reporttest.Against(reporttest.Run("2", after), reporttest.Run("1", before)))
		for format, write := range writers() {
			got := reporttest.Render(t, write, o)
			if format != "junit" && (!strings.Contains(got, want) || want != id.String() && strings.Contains(got, id.String())) { // JUnit keeps both fields
				t.Errorf("%s should name %q once, as %q:\n%s", format, id, want, got)
			}
		}
	}
}

func TestNoFormatHoldsAControlCharacter(t *testing.T) {
	const controls = "\x00\a\b\v\f\r\x1b[2J\x1b\x7f\u0085\u009b\u061c\u200e\u200f\u202a\u202d\u202e\u2028\u2029\u2066\u2069\ufeff\xff"
	text := func(plain string) string { return plain + controls + "z" }
	check := func(format, got string) {
		t.Helper()
		raw := func(r rune) bool {
			return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		}
		if got = html.UnescapeString(got); strings.ContainsFunc(got, raw) || !utf8.ValidString(got) || !strings.Contains(got, "pays") {
			t.Errorf("%s: %q", format, got)
		}
	}
	result := func(name string, status testdelta.Status, message string) testdelta.Result {
		r := reporttest.Result(text(name), status, 1, text(message))
		r.Suite, r.File, r.Line, r.Trace = text("shop"), text("cart.go"), 7, text("trace")
		return r
	}
	before := reporttest.Run(text("1"), result("pays", testdelta.Failed, "old"), result("ships", testdelta.Failed, "same"),
		result("skips", testdelta.Passed, ""), result("goes", testdelta.Passed, ""))
	after := reporttest.Run(text("2"), result("pays", testdelta.Failed, "new"), result("ships", testdelta.Failed, "same"),
		result("skips", testdelta.Skipped, "later"), result("waits", testdelta.Broken, "muted"))
	before.Env, after.Env, after.Branch, after.Notes = text("linux"), text("linux"), text("topic"), []string{text("note")}
	o, err := gate.Gate{
		Owners:     func(*testdelta.Result) []string { return []string{text("@owner")} },
		Quarantine: []gate.QuarantineEntry{{Test: "*waits*", Reason: text("reason")}, {Test: text("stale"), Reason: "gone"}},
	}.Check(after, testdelta.PastOf(before))
	if err != nil {
		t.Fatal(err)
	}
	for format, write := range writers() {
		check(format, reporttest.Render(t, write, o))
	}
	all := report.Options{All: true, MentionOwners: true}
	for format, write := range map[string]func(io.Writer, *health.Report) error{"status": all.StatusConsole, "status in Markdown": all.StatusMarkdown} {
		check(format, reporttest.Render(t, write, reporttest.Health(text)))
	}
}
