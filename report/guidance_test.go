package report_test

import (
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

const (
	changeCommit, baseCommit, firstRedCommit = "cccccccc01", "bbbbbbbb01", "aaaaaaaa01"
	sourceURL                                = "https://forge.test/shop/blob/" + changeCommit + "/cart_test.go#L58"
)

// guidedOutcome has a test that is red in a new way and was run again, and an inherited failure. Both have owners.
func guidedOutcome(t *testing.T) *gate.Outcome {
	run := func(id, commit, cart, tax string, line int) *testdelta.Run {
		run := reporttest.Run(id, reporttest.Result("TestCart", testdelta.Failed, 1, cart), reporttest.Result("TestTax", testdelta.Failed, 1, tax))
		run.Commit, run.Committed = commit, time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
		run.Forge = testdelta.Forge{Kind: testdelta.GitHub, URL: "https://forge.test/shop", RunPrefix: "https://forge.test/runs/"}
		r := &run.Results[0]
		r.File, r.Line, r.Fingerprint = "cart_test.go", line, &testdelta.Fingerprint{Places: []testdelta.Place{{File: "cart_test.go", Line: line, Text: uint32(line)}}}
		if tax == "" {
			run.Results[1].Status = testdelta.Passed
		}
		return run
	}
	past := testdelta.PastOf(run("35", baseCommit, "no font", "wrong rate", 40), run("34", firstRedCommit, "no font", "wrong rate", 40), run("33", "", "no font", "", 40))
	g := gate.Gate{Owners: func(r *testdelta.Result) []string { return []string{"@shop/" + strings.ToLower(r.Name[4:])} }}
	o, err := g.Check(run("36", changeCommit, "nil coupon", "wrong rate", 58), past)
	if err != nil {
		t.Fatal(err)
	}
	o.Tests[0].Reruns = &gate.Evidence{Base: baseCommit, Tries: []testdelta.Try{
		{Extent: testdelta.Alone, Failure: o.Tests[0].Failure()}, {AtBase: true, Extent: testdelta.Alone, Failure: *o.Tests[0].Prior},
	}}
	return o
}

func TestGuidanceGolden(t *testing.T) {
	o := guidedOutcome(t)
	for name, got := range map[string]string{
		"guided.txt":     reporttest.Render(t, report.Console, o),
		"guided-all.txt": reporttest.Render(t, report.Options{All: true}.Console, o),
		"guided.md":      reporttest.Render(t, report.Markdown, o),
		"guided.json":    reporttest.Render(t, report.JSON, o),
		"guided.xml":     reporttest.Render(t, report.JUnit, o),
	} {
		reporttest.MatchGolden(t, name, got)
		for _, want := range []string{"go test shop -run", sourceURL, "@shop/cart", "@shop/tax", "2026-03-01"} {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
}

func TestMarkdownMentionsOnlyOwnersOfWhatBlocksAndOnlyIfAsked(t *testing.T) {
	o := guidedOutcome(t)
	if got := reporttest.Render(t, report.Markdown, o); strings.Contains(got, " @") {
		t.Errorf("a mention in:\n%s", got)
	}
	got := reporttest.Render(t, report.Options{MentionOwners: true}.Markdown, o)
	if !strings.Contains(got, "owned by @shop/cart") || !strings.Contains(got, "owned by `@shop/tax`") {
		t.Errorf("with MentionOwners:\n%s", got)
	}
}

func TestEditedFileHasNoLinkToItsCommit(t *testing.T) {
	o := guidedOutcome(t)
	o.Comparisons[0].Run.Edits = []string{"cart_test.go"}
	if got := reporttest.Render(t, report.Console, o); strings.Contains(got, sourceURL) {
		t.Errorf("a link to a line that the commit may lack:\n%s", got)
	}
}

func TestConsoleSaysOnceWhatTestsOfOneCauseShare(t *testing.T) {
	o := reporttest.Breaking(t, "refused", "refused", "refused")
	o.Tests[0].SetOwners("@till")
	o.Tests[1].SetOwners("@till")
	got := reporttest.Render(t, report.Console, o)
	if strings.Count(got, "why:") != 1 || strings.Count(got, "owners: @till") != 2 {
		t.Error(got)
	}
}

func TestRunThatCannotBeJudgedSaysSoOnce(t *testing.T) {
	o := &gate.Outcome{Violations: []gate.Violation{{Rule: "cannotJudge", Message: "cannot judge: no report"}}}
	for _, got := range []string{reporttest.Render(t, report.Console, o), reporttest.Render(t, report.Markdown, o)} {
		if strings.Contains(got, "cannotJudge") || strings.Contains(got, "pass rate") || !strings.Contains(got, "cannot judge: no report") {
			t.Error(got)
		}
	}
}
