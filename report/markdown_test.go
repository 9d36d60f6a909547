package report_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
)

func matchGoldenFile(t *testing.T, name, got string) {
	t.Helper()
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

func TestMarkdownGolden(t *testing.T) {
	before, after := shop()
	for _, name := range []string{"pay", "ship"} {
		before.Results = append(before.Results, result(name, testdelta.Passed, 1, ""))
		after.Results = append(after.Results, result(name, testdelta.Broken, 1, "connection refused"))
	}
	matchGoldenFile(t, "outcome.md", render(t, report.Markdown, judge(t, against(after, before))))
}

func TestMarkdownNamesEveryIntroducedFailureBeforeLongMessages(t *testing.T) {
	for n, leftOut := range map[int]string{1000: "Details of", 10_000: "more left out"} {
		after := many(n, testdelta.Failed)
		for i := range after.Results {
			cause := strings.Map(func(r rune) rune { return r - '0' + 'k' }, fmt.Sprint(i))
			after.Results[i].Message = strings.Repeat("cause "+cause+" at length\n", 30)
		}
		got := render(t, report.Markdown, judge(t, against(after, many(n, testdelta.Passed))))
		if len(got) > 65_000 || len(got) < 60_000 || !strings.Contains(got, leftOut) || !strings.Contains(got, "at length") {
			t.Errorf("%d failures: want a full report with a message and %q, got %d bytes", n, leftOut, len(got))
		}
		if named := strings.Count(got, "com.example"); named < 1000 {
			t.Errorf("%d failures: only %d are named", n, named)
		}
	}
}

// markupOutcome is an outcome with markup and CI commands in all of its text.
func markupOutcome(t *rapid.T) *gate.Outcome {
	pieces := []string{
		"a", " ", "\n", "\r", "`", "```", "~~~", "|", "\\", "<b>", "</code>", "[a](b)", "![a](b)", "@all", "#1", "!1", "www.a.test",
		"http://a.test", "&lt;", "*a*", "/close", "::", "##", "[", "%0A", "\x1b", "\xff", "\x00", "\ufffe", "]]>", strings.Repeat("#", 300),
	}
	words := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(s []string) string { return strings.Join(s, "") })
	before, after := runOf(words.Draw(t, "id")), runOf("")
	copies := rapid.SampledFrom([]int{1, 1, 2, 150}).Draw(t, "copies")
	for range rapid.IntRange(1, 5).Draw(t, "tests") {
		was, is := rapid.IntRange(0, 4).Draw(t, "was"), rapid.IntRange(0, 4).Draw(t, "is")
		name, message, file := words.Draw(t, "name"), words.Draw(t, "message"), words.Draw(t, "file")
		for i := range copies {
			r := result(name+strings.Repeat("x", i), testdelta.Status(is), 1, message)
			r.File = file
			before.Results, after.Results = append(before.Results, result(r.Name, testdelta.Status(was), 1, "")), append(after.Results, r)
		}
	}
	after.Notes = []string{words.Draw(t, "note")}
	o := judge(t, against(after, before))
	o.Stale = []gate.Stale{{QuarantineEntry: gate.QuarantineEntry{Test: words.Draw(t, "entry")}, Why: "expired"}}
	o.Violations = append(o.Violations, gate.Violation{Rule: words.Draw(t, "rule"), Message: words.Draw(t, "broken"), Warning: rapid.Bool().Draw(t, "warning")})
	return o
}

func TestMarkdownFitsAndIsInert(t *testing.T) {
	command := regexp.MustCompile(`(?m)^\s*::|##\[|^/|[\x00-\x09\x0b-\x1f]`)
	markup := regexp.MustCompile("[@#!<>&`|*~\\[/\\\\]")
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	rapid.Check(t, func(t *rapid.T) {
		got := []byte(render(t, report.Options{All: rapid.Bool().Draw(t, "all")}.Markdown, markupOutcome(t)))
		if len(got) > 65_000 || command.Match(got) || !utf8.Valid(got) {
			t.Fatalf("%d bytes, too long or not inert: %q", len(got), got)
		}
		last := ""
		_ = ast.Walk(parser.Parse(text.NewReader(got)), func(n ast.Node, _ bool) (ast.WalkStatus, error) {
			switch n := n.(type) {
			case *ast.CodeSpan:
				return ast.WalkSkipChildren, nil
			case *ast.Link, *ast.AutoLink, *ast.Image, *ast.RawHTML, *ast.HTMLBlock:
				t.Fatalf("live %s in %q", n.Kind(), got)
			case *ast.Text:
				if markup.Match(n.Value(got)) {
					t.Fatalf("%q is outside code in %q", n.Value(got), got)
				}
			case *ast.Heading:
				last = string(n.Lines().Value(got))
			}
			return ast.WalkContinue, nil
		})
		if last != "Notes (1)" {
			t.Fatalf("the last heading was swallowed in %q", got)
		}
	})
}
