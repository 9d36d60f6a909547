package report_test

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/internal/reporttest"
	"github.com/testdelta/testdelta/report/listing"
)

var forge = testdelta.Forge{Kind: testdelta.GitHub, URL: "https://example.com/shop", RunPrefix: "https://example.com/shop/runs/"}

func flakyMarkdown(w io.Writer, r *health.Report) error {
	var tallies []flaky.Tally
	for _, f := range r.Environments[0].Flakes {
		tallies = append(tallies, f.Tally)
	}
	return report.Options{}.FlakyMarkdown(w, tallies, r.Forge)
}

func TestStatusGolden(t *testing.T) {
	r, opt := reporttest.Health(reporttest.Plain), report.Options{}
	r.Forge = forge
	for name, write := range map[string]func(io.Writer, *health.Report) error{
		"status.txt": opt.StatusConsole, "status.md": opt.StatusMarkdown, "quarantine.txt": opt.QuarantineConsole, "flaky.md": flakyMarkdown,
	} {
		reporttest.MatchGolden(t, name, reporttest.Render(t, write, r))
	}
}

func TestStatusMentionsOnlyWhenAsked(t *testing.T) {
	r, mention := reporttest.Health(reporttest.Plain), regexp.MustCompile("[^`]@shop/payments")
	for asked, want := range map[bool]int{false: 0, true: 3} { // two standing failures, and an entry that is due
		got := reporttest.Render(t, report.Options{MentionOwners: asked}.StatusMarkdown, r)
		if n := len(mention.FindAllString(got, -1)); n != want {
			t.Errorf("asked %t: %d mentions in\n%s", asked, n, got)
		}
	}
}

func TestStatusIsInert(t *testing.T) {
	validate := strictSchema(t, "health")
	rapid.Check(t, func(t *rapid.T) {
		r, opt := reporttest.MarkupHealth(t), report.Options{All: rapid.Bool().Draw(t, "all")}
		if last := checkInert(t, reporttest.Render(t, opt.StatusMarkdown, r)); last != "Notes (1)" {
			t.Fatalf("the last heading is %q", last)
		}
		checkInert(t, reporttest.Render(t, flakyMarkdown, r))
		if got := reporttest.Render(t, opt.StatusConsole, r) + reporttest.Render(t, opt.QuarantineConsole, r); ciCommand.MatchString(got) {
			t.Fatalf("not inert: %q", got)
		}
		if err := validate(reporttest.Render(t, opt.StatusJSON, r)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestStatusMarkdownKeepsToItsLimit(t *testing.T) {
	r := reporttest.Health(reporttest.Plain)
	r.Environments = slices.Repeat(r.Environments, 200)
	for _, limit := range []int{10, 60, 200, 3000, 65_000} {
		got := reporttest.Render(t, report.Options{All: true, MarkdownBytes: limit}.StatusMarkdown, r)
		if len(got) > limit || got != "" && !strings.Contains(got, "left out") {
			t.Errorf("limit %d: %d bytes:\n%s", limit, len(got), got)
		}
	}
}

func TestHealthDocumentsMatchTheSchema(t *testing.T) {
	r, opt := reporttest.Health(reporttest.Plain), report.Options{}
	r.Forge, r.Owners = forge, []string{"@shop/*"}
	culprit := &testdelta.Culprit{Commit: "c0ffee", Why: "why", Owners: r.Owners, Forge: forge, Suspects: []testdelta.Suspect{{ID: "c0ffee"}}}
	for kind, doc := range map[string]string{
		"health":         reporttest.Render(t, opt.StatusJSON, r),
		"quarantineList": reporttest.Render(t, opt.QuarantineJSON, r),
		"bisect":         reporttest.Render(t, listing.JSON{}.Culprit, culprit),
	} {
		if err := strictSchema(t, kind)(doc); err != nil {
			t.Errorf("%s: %v\n%s", kind, err, doc)
		}
	}
}

func TestStatusSaysThatAFlakesPresentFailureIsNotCounted(t *testing.T) {
	r := reporttest.Health(reporttest.Plain)
	const remark = "its latest failure does not count until it passes again"
	if got := reporttest.Render(t, report.Options{}.StatusConsole, r); !strings.Contains(got, remark) {
		t.Errorf("a flake that is red now:\n%s", got)
	}
	flake := &r.Environments[0].Flakes[0]
	flake.Samples = flake.Samples[1:]
	if got := reporttest.Render(t, report.Options{}.StatusConsole, r); strings.Contains(got, remark) {
		t.Errorf("a flake that passes now:\n%s", got)
	}
}

func TestARareFlakeHasARateAboveZero(t *testing.T) {
	rare := []flaky.Tally{{ID: testdelta.ID{Name: "pays"}, Flakes: 1, Runs: 1000, Rate: 0.001, Low: 0.000177}}
	if got := reporttest.Render(t, listing.Console{}.Flaky, rare); !strings.Contains(got, "at least 0.018%") {
		t.Error(got)
	}
}
