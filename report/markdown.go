package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

const (
	// maxMarkdown fits a GitHub comment and a check's summary.
	maxMarkdown = 65_000
	// mdLeading is how many items of the first lists are explained before the
	// others are named, so that a flood of names still comes with a clue.
	mdLeading = 3
	// mdMessageLines is how much of a message is shown where there is room.
	mdMessageLines = 20
)

// Markdown is [Options.Markdown] with the default options.
func Markdown(w io.Writer, o *gate.Outcome) error { return Options{}.Markdown(w, o) }

// Markdown writes an outcome for a pull request comment or a job summary on
// GitHub or GitLab. It takes at most 65,000 bytes, even with [Options.All], spends
// them on introduced failures first, and says what it left out.
func (opt Options) Markdown(w io.Writer, o *gate.Outcome) error {
	_, err := io.WriteString(w, opt.markdown(o, maxMarkdown))
	return err
}

// markdown renders o in at most room bytes, which may mean not at all.
func (opt Options) markdown(o *gate.Outcome, room int) string {
	s := sectionsOf(o)
	current, baselines := runsOf(o)
	verdict := "## ✅ " + prose(headline(o)) + "\n"
	if !o.Passed() {
		verdict = "## ❌ " + prose(headline(o)) + "\n"
	}
	top := join("\n", verdict, mdParagraph(s.tally()), mdConfig(o), mdRates(current, baselines))

	bases := mdLines("", o.Comparisons, func(c gate.Comparison) string { return prose(baselineLine(c, opt.BaselineName)) })
	bases.heading = ""
	introduced, unproven := mdFailures("Introduced", s.introduced), mdFailures("Unproven", s.unproven)
	rules := &mdList{
		heading: mdHeading("Rules", len(s.violations)), total: len(s.violations),
		item: func(i int, d mdDetail) string { return mdViolation(s.violations[i], d) },
	}
	briefs := []*mdList{
		mdLines("Inherited", s.inherited, mdBrief("", standing)),
		mdLines("Flaky", s.flaky, mdBrief("❄", standing)),
		mdLines("Quarantined", s.quarantined, mdBrief("", standing)),
		mdLines("Quarantine entries to look at", o.Stale, func(s gate.Stale) string { return codeSpan(staleLine(s)) }),
		mdLines("Fixed", s.fixed, mdBrief("✓", nothing)),
		mdLines("Slower", s.slower, mdBrief("", timingChange)),
		mdLines("Removed", s.removed, mdBrief("", nothing)),
		mdLines("Newly skipped", s.skipped, mdBrief("", skipReason)),
		mdLines("Passed only on a retry, for the first time", s.retried, mdBrief("", firstAttempt)),
		mdLines("Not reached, because of a crash", s.unreached, mdBrief("", nothing)),
		mdLines("Notes", outcomeNotes(o), func(note string) string { return prose("Note: " + note) }),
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
		n := maxBrief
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
	for i, line := range configLines(o) {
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
	before, now := countsOf(baselines), countsOf(current)
	head, rule := "| | pass rate |", "|:--|--:|"
	was, is := "| baseline | "+passRate(before)+" |", "| current | "+passRate(now)+" |"
	earlier := byStatus(before)
	for i, a := range byStatus(now) {
		if earlier[i].n+a.n > 0 {
			head, rule = head+" "+a.what+" |", rule+"--:|"
			was, is = fmt.Sprintf("%s %d |", was, earlier[i].n), fmt.Sprintf("%s %d |", is, a.n)
		}
	}
	if len(baselines) == 0 {
		was = ""
	}
	return join("\n", head, rule, was, is) + "\n"
}

// mdFailures lists failures by cause. The first test of a cause brings its message.
func mdFailures(heading string, tests []*gate.Test) *mdList {
	causes := causesOf(tests)
	ordered, alike := slices.Concat(causes...), make(map[*gate.Test]int, len(causes))
	for _, cause := range causes {
		alike[cause[0]] = len(cause)
	}
	item := func(i int, d mdDetail) string {
		t := ordered[i]
		name, message, why := mdTitle(t), "", ""
		if d > mdName {
			name, why = join(" at ", name, codeSpan(location(t.Result))), join(" ", prose(t.Reason), codeSpan(strip(t)), codeSpan(t.Rerun))
		}
		switch {
		case alike[t] == 0:
		case d == mdShort:
			message = codeBlock(failureText(t.Result), 1)
		case d == mdFull:
			message = codeBlock(failureText(t.Result), mdMessageLines)
		}
		if alike[t] == 1 {
			if why != "" {
				why = "  Why: " + why + "\n"
			}
			return "- " + name + "\n" + message + why
		}
		line := "  - " + join(": ", name, why) + "\n"
		if alike[t] > 1 {
			return fmt.Sprintf("- **%d tests fail alike**\n%s%s", alike[t], message, line)
		}
		return line
	}
	return &mdList{heading: mdHeading(heading, len(tests)), total: len(tests), item: item}
}

// failureText is a result's message or, for want of one, its trace.
func failureText(r *testdelta.Result) string {
	if strings.TrimSpace(r.Message) == "" {
		return r.Trace
	}
	return r.Message
}

func mdViolation(v gate.Violation, d mdDetail) string {
	kind := "Rule"
	if v.Warning {
		kind = "Warning from"
	}
	text := "- " + join(": ", join(" ", kind, codeSpan(v.Rule)), prose(v.Message)) + "\n"
	if d == mdName {
		return text
	}
	for _, t := range v.Tests[:min(len(v.Tests), maxBrief)] {
		text += "  - " + mdTitle(t) + "\n"
	}
	if more := len(v.Tests) - maxBrief; more > 0 {
		text += fmt.Sprintf("  - … %d more left out\n", more)
	}
	return text
}

func mdTitle(t *gate.Test) string { return cmp.Or(codeSpan(title(t.ID, t.Env)), "(no name)") }

func mdBrief(mark string, remark func(*gate.Test) string) func(*gate.Test) string {
	return func(t *gate.Test) string { return join(" ", mark, join(": ", mdTitle(t), prose(remark(t)))) }
}
