package report

import (
	"cmp"
	"fmt"
	"io"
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
	// mdShortestTiming is fewer bytes than any line about a slower test takes.
	mdShortestTiming = 20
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
	s, m := view.SectionsOf(o), mdTests{view.GuideTo(o), opt.MentionOwners}
	current, baselines := view.CurrentAndBaselines(o)
	verdict := "## ✅ " + prose(view.Headline(o)) + "\n"
	if !o.Passed() {
		verdict = "## ❌ " + prose(view.Headline(o)) + "\n"
	}
	top := view.Join("\n", verdict, mdParagraph(s.Summary()), mdConfig(o), mdRates(current, baselines))

	bases := mdLines("", o.Comparisons, func(c gate.Comparison) string { return linkedProse(view.LinkedBaseline(c, opt.BaselineName)) })
	bases.heading = ""
	introduced, unproven := m.failures("Introduced", s.Introduced), m.failures("Unproven", s.Unproven)
	rules := &mdList{
		heading: mdHeading("Rules", len(s.Violations)), total: len(s.Violations),
		item: func(i int, d mdDetail) string { return m.violation(s.Violations[i], d) },
	}
	briefs := []*mdList{
		mdLines("Inherited", s.Inherited, m.brief("", view.Reason)),
		mdLines("Flaky", s.Flaky, m.brief("❄", view.Reason)),
		mdLines("Quarantined", s.Quarantined, m.brief("", view.Reason)),
		mdLines("Quarantine entries to look at", o.Stale, func(s gate.Stale) string { return codeSpan(view.StaleLine(s)) }),
		mdLines("Fixed", s.Fixed, m.brief("✓", noRemark)),
		mdLines("Slower", view.LargestFirst(s.Slower, room/mdShortestTiming), m.brief("", view.TimingChange)),
		mdLines("Removed", s.Removed, m.brief("", noRemark)),
		mdLines("Newly skipped", s.Skipped, m.brief("", skipReason)),
		mdLines("Passed only on a retry, for the first time", s.Retried, m.brief("", firstAttempt)),
		mdLines("Not reached, because of a crash", s.Unreached, m.brief("", noRemark)),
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
	if len(current) == 0 {
		return ""
	}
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
