package report_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

func TestMarkdownGolden(t *testing.T) {
	before, after := reporttest.Shop()
	for _, name := range []string{"pay", "ship"} {
		before.Results = append(before.Results, reporttest.Result(name, testdelta.Passed, 1, ""))
		after.Results = append(after.Results, reporttest.Result(name, testdelta.Broken, 1, "connection refused"))
	}
	reporttest.MatchGolden(t, "outcome.md", reporttest.Render(t, report.Markdown, reporttest.Judge(t, reporttest.Against(after, before))))
}

func TestMarkdownNamesEveryIntroducedFailureBeforeLongMessages(t *testing.T) {
	for n, leftOut := range map[int]string{1000: "Details of", 10_000: "more left out"} {
		after := reporttest.Many(n, testdelta.Failed)
		for i := range after.Results {
			cause := strings.Map(func(r rune) rune { return r - '0' + 'k' }, fmt.Sprint(i))
			after.Results[i].Message = strings.Repeat("cause "+cause+" at length\n", 30)
		}
		got := reporttest.Render(t, report.Markdown, reporttest.Judge(t, reporttest.Against(after, reporttest.Many(n, testdelta.Passed))))
		if len(got) > 65_000 || len(got) < 60_000 || !strings.Contains(got, leftOut) || !strings.Contains(got, "at length") {
			t.Errorf("%d failures: want a full report with a message and %q, got %d bytes", n, leftOut, len(got))
		}
		if named := strings.Count(got, "com.example"); named < 1000 {
			t.Errorf("%d failures: only %d are named", n, named)
		}
	}
}

var (
	ciCommand = regexp.MustCompile(`(?m)^\s*::|##\[|^/|[\x00-\x09\x0b-\x1f]`)
	markup    = regexp.MustCompile("[@#!<>&`|*~\\[/\\\\]")
	parser    = goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
)

// checkInert fails for Markdown that is too long or has live markup, and returns its last heading.
func checkInert(t *rapid.T, markdown string) (last string) {
	got := []byte(markdown)
	if len(got) > 65_000 || ciCommand.Match(got) || !utf8.Valid(got) {
		t.Fatalf("%d bytes, too long or not inert: %q", len(got), got)
	}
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
	return last
}

func TestMarkdownFitsAndIsInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		got := reporttest.Render(t, report.Options{All: rapid.Bool().Draw(t, "all")}.Markdown, reporttest.MarkupOutcome(t))
		if checkInert(t, got) != "Notes (1)" {
			t.Fatalf("the last heading was swallowed in %q", got)
		}
	})
}

func TestMarkdownBytesLowersTheLimitAndNeverRaisesIt(t *testing.T) {
	o := reporttest.Judge(t, reporttest.Against(reporttest.Many(5000, testdelta.Failed), reporttest.Many(5000, testdelta.Passed)))
	for limit, want := range map[int]int{0: 65_000, 5000: 5000, 1 << 20: 65_000} {
		if got := len(reporttest.Render(t, report.Options{MarkdownBytes: limit}.Markdown, o)); got > want || got < want-1000 {
			t.Errorf("MarkdownBytes %d: wrote %d bytes, want just under %d", limit, got, want)
		}
	}
}
