package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/view"
)

const (
	// maxMarkdown fits a GitHub comment and a check's summary.
	maxMarkdown = 65_000
	// mdLeading is how many items of each main list get room first. Without
	// it, thousands of names would leave no room for a single message.
	mdLeading = 3
	// mdMessageLines is how much of a message is shown where there is room.
	mdMessageLines = 20
)

// Markdown writes an outcome for a pull request comment or a job summary on GitHub or GitLab. It
// takes at most 65,000 bytes, even with [Options.All]. Introduced failures get that room first,
// and it says what it left out.
func (opt Options) Markdown(w io.Writer, o *gate.Outcome) error {
	_, err := io.WriteString(w, opt.markdown(o, min(cmp.Or(opt.MarkdownBytes, maxMarkdown), maxMarkdown)))
	return err
}

// markdown renders o in at most room bytes. It is empty if not even the verdict fits.
func (opt Options) markdown(o *gate.Outcome, room int) string {
	s := view.SectionsOf(o)
	current, baselines := view.CurrentAndBaselines(o)
	verdict := "## ✅ " + prose(view.Headline(o)) + "\n"
	if !o.Passed() {
		verdict = "## ❌ " + prose(view.Headline(o)) + "\n"
	}
	top := view.Join("\n", verdict, mdParagraph(s.Summary()), mdConfig(o), mdRates(current, baselines))

	bases := mdLines("", o.Comparisons, func(c gate.Comparison) string { return prose(view.BaselineLine(c, opt.BaselineName)) })
	bases.heading = ""
	introduced, unproven := mdFailures("Introduced", s.Introduced), mdFailures("Unproven", s.Unproven)
	rules := &mdList{
		heading: mdHeading("Rules", len(s.Violations)), total: len(s.Violations),
		item: func(i int, d mdDetail) string { return mdViolation(s.Violations[i], d) },
	}
	briefs := []*mdList{
		mdLines("Inherited", s.Inherited, mdBrief("", view.Reason)),
		mdLines("Flaky", s.Flaky, mdBrief("❄", view.Reason)),
		mdLines("Quarantined", s.Quarantined, mdBrief("", view.Reason)),
		mdLines("Quarantine entries to look at", o.Stale, func(s gate.Stale) string { return codeSpan(view.StaleLine(s)) }),
		mdLines("Fixed", s.Fixed, mdBrief("✓", noRemark)),
		mdLines("Slower", s.Slower, mdBrief("", view.TimingChange)),
		mdLines("Removed", s.Removed, mdBrief("", noRemark)),
		mdLines("Newly skipped", s.Skipped, mdBrief("", skipReason)),
		mdLines("Passed only on a retry, for the first time", s.Retried, mdBrief("", firstAttempt)),
		mdLines("Not reached, because of a crash", s.Unreached, mdBrief("", noRemark)),
		mdLines("Notes", view.OutcomeNotes(o), func(note string) string { return prose("Note: " + note) }),
	}
	lists := append([]*mdList{bases, introduced, unproven, rules}, briefs...)

	left := room - len(top)
	for _, l := range lists {
		left -= l.overhead()
	}
	if left < 0 {
		if short := verdict + "\nThe rest was left out for lack of room.\n"; len(short) <= room {
			return short
		}
		return ""
	}
	left = introduced.grow(mdLeading, mdShort, left)
	left = bases.grow(mdLeading, mdName, left)
	left = rules.grow(mdLeading, mdName, left)
	left = unproven.grow(mdLeading, mdShort, left)
	for _, d := range []mdDetail{mdName, mdShort, mdFull} {
		for _, l := range []*mdList{introduced, unproven, rules} {
			left = l.grow(l.total, d, left)
		}
	}
	for _, l := range append([]*mdList{bases}, briefs...) {
		n := view.MaxListed
		if opt.All {
			n = l.total
		}
		left = l.grow(n, mdFull, left)
	}

	var b strings.Builder
	b.WriteString(top)
	for _, l := range lists {
		l.write(&b)
	}
	return b.String()
}

func mdParagraph(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n"
}

func mdConfig(o *gate.Outcome) (text string) {
	for i, line := range view.ConfigLines(o) {
		if i == 0 {
			text = "⚠️ " + prose(line) + "\n"
		} else {
			text += "- " + codeSpan(line) + "\n"
		}
	}
	return text
}

// mdRates is a table of both runs, without the statuses that neither has.
func mdRates(current, baselines []*testdelta.PastRun) string {
	before, now := view.TotalCounts(baselines), view.TotalCounts(current)
	head, rule := "| | pass rate |", "|:--|--:|"
	was, is := "| baseline | "+view.PassRate(before)+" |", "| current | "+view.PassRate(now)+" |"
	earlier := view.ByStatus(before)
	for i, a := range view.ByStatus(now) {
		if earlier[i].N+a.N > 0 {
			head, rule = head+" "+a.Label+" |", rule+"--:|"
			was, is = fmt.Sprintf("%s %d |", was, earlier[i].N), fmt.Sprintf("%s %d |", is, a.N)
		}
	}
	if len(baselines) == 0 {
		was = ""
	}
	return view.Join("\n", head, rule, was, is) + "\n"
}

// mdFailures lists failures by cause, and shows the message of the first test of each cause.
func mdFailures(heading string, tests []*gate.Test) *mdList {
	causes := view.GroupByCause(tests)
	ordered, groupSize := slices.Concat(causes...), make(map[*gate.Test]int, len(causes))
	for _, cause := range causes {
		groupSize[cause[0]] = len(cause)
	}
	item := func(i int, d mdDetail) string {
		t := ordered[i]
		name, message, why := mdTitle(t), "", ""
		if d > mdName {
			name, why = view.Join(" at ", name, codeSpan(view.Location(t.Result))), view.Join(" ", prose(t.Reason), codeSpan(view.RecentResults(t)), codeSpan(t.Rerun))
		}
		switch {
		case groupSize[t] == 0:
		case d == mdShort:
			message = codeBlock(view.FailureText(t.Result), 1)
		case d == mdFull:
			message = codeBlock(view.FailureText(t.Result), mdMessageLines)
		}
		if groupSize[t] == 1 {
			if why != "" {
				why = "  Why: " + why + "\n"
			}
			return "- " + name + "\n" + message + why
		}
		line := "  - " + view.Join(": ", name, why) + "\n"
		if groupSize[t] > 1 {
			return fmt.Sprintf("- **%d tests fail alike**\n%s%s", groupSize[t], message, line)
		}
		return line
	}
	return &mdList{heading: mdHeading(heading, len(tests)), total: len(tests), item: item}
}

func mdViolation(v gate.Violation, d mdDetail) string {
	kind := "Rule"
	if v.Warning {
		kind = "Warning from"
	}
	text := "- " + view.Join(": ", view.Join(" ", kind, codeSpan(v.Rule)), prose(v.Message)) + "\n"
	if d == mdName {
		return text
	}
	for _, t := range v.Tests[:min(len(v.Tests), view.MaxListed)] {
		text += "  - " + mdTitle(t) + "\n"
	}
	if more := len(v.Tests) - view.MaxListed; more > 0 {
		text += fmt.Sprintf("  - … %d more left out\n", more)
	}
	return text
}

func mdTitle(t *gate.Test) string { return cmp.Or(codeSpan(view.TestName(t.ID, t.Env)), "(no name)") }

func mdBrief(mark string, remark func(*gate.Test) string) func(*gate.Test) string {
	return func(t *gate.Test) string { return view.Join(" ", mark, view.Join(": ", mdTitle(t), prose(remark(t)))) }
}
