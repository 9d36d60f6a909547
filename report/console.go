package report

import (
	"io"
	"strconv"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
)

// How much the console shows unless [Options.All] is set.
const (
	maxDetailed     = 20 // causes in full, in each section, and tests of each cause
	maxBrief        = 10 // lines of a list
	maxAside        = 5  // the same, for tests that do not block
	maxMessageLines = 8
	maxLineBytes    = 240
)

// Console writes an outcome for a terminal or a CI log: the verdict, both runs'
// pass rates, the failures to answer for in full, and the rest in brief.
func (opt Options) Console(w io.Writer, o *gate.Outcome) error {
	p, s := opt.printer(w), sectionsOf(o)
	current, baselines := runsOf(o)

	verdict := green
	if !o.Passed() {
		verdict = red
	}
	p.styled(verdict.bold(), headline(o))
	if tally := s.tally(); tally != "" {
		p.line(tally)
	}
	for i, line := range configLines(o) {
		if i > 0 {
			line = "  " + line
		}
		p.styled(yellow, p.clip(line))
	}
	p.line("")
	p.rates(current, baselines)
	p.line("")
	for _, c := range o.Comparisons {
		p.styled(dim, baselineLine(c, opt.BaselineName))
	}

	p.causes("Introduced", s.introduced)
	p.causes("Unproven", s.unproven)
	for _, v := range s.violations {
		p.violation(v)
	}
	p.section("Inherited", s.inherited, p.brief(yellow, "•", standing))
	p.section("Flaky", s.flaky, p.brief(cyan, "❄", standing))
	p.section("Quarantined", s.quarantined, p.brief(yellow, "•", standing))
	p.section("Fixed", s.fixed, p.brief(green, "✓", nothing))
	p.section("Slower", s.slower, p.brief(normal, "↑", timingChange))
	p.section("Removed", s.removed, p.brief(normal, "-", nothing))
	p.section("Newly skipped", s.skipped, p.brief(normal, "-", skipReason))
	p.section("Passed only on a retry, for the first time", s.retried, p.brief(cyan, "~", firstAttempt))
	p.section("Not reached, because of a crash", s.unreached, p.brief(normal, "-", nothing))
	if opt.All {
		p.section("Faster", s.faster, p.brief(normal, "↓", timingChange))
		p.section("New", s.added, p.brief(normal, "+", nothing))
	}
	if len(o.Stale) > 0 {
		p.heading("Quarantine entries to look at", len(o.Stale))
		list(p, o.Stale, maxBrief, func(s gate.Stale) { p.line("  ? " + p.clip(staleLine(s))) })
	}
	p.notes(outcomeNotes(o))
	return p.flush()
}

// rates sets the runs side by side, without the statuses that neither has.
func (p printer) rates(current, baselines []*testdelta.PastRun) {
	before, now := countsOf(baselines), countsOf(current)
	row := func(label, before, now string) []string {
		if len(baselines) == 0 {
			return []string{label, now}
		}
		return []string{label, before, now}
	}
	rows := [][]string{row("", "baseline", "current"), row("pass rate", passRate(before), passRate(now))}
	was := byStatus(before)
	for i, is := range byStatus(now) {
		if was[i].n+is.n > 0 {
			rows = append(rows, row(is.what, strconv.Itoa(was[i].n), strconv.Itoa(is.n)))
		}
	}
	p.table("  ", 1, rows)
}

func (p printer) section(heading string, tests []*gate.Test, show func(*gate.Test)) {
	if len(tests) > 0 {
		p.heading(heading, len(tests))
		list(p, tests, maxAside, show)
	}
}

// brief returns a function that prints a test on one line.
func (p printer) brief(s style, mark string, remark func(*gate.Test) string) func(*gate.Test) {
	return func(t *gate.Test) {
		p.marked(s, "  "+mark, " "+join(": ", p.clip(title(t.ID, t.Env)), p.clip(remark(t))))
	}
}

func nothing(*gate.Test) string { return "" }

func skipReason(t *gate.Test) string { return failtext.Headline(t.Message) }

func firstAttempt(t *gate.Test) string { return failtext.Headline(t.Retries[0].Message) }

func standing(t *gate.Test) string {
	if t.Changed {
		return join("; ", t.Reason, "the message changed to "+strconv.Quote(plain(failtext.Headline(t.Message))))
	}
	return t.Reason
}

func (p printer) violation(v gate.Violation) {
	kind, color := "Broken rule", red
	if v.Warning {
		kind, color = "Warning from", yellow
	}
	p.line("")
	p.styled(color.bold(), kind+" "+v.Rule+": "+v.Message)
	list(p, v.Tests, maxBrief, p.brief(normal, "!", func(t *gate.Test) string {
		if t.Percent() > 0 && !t.Status.Red() {
			return timingChange(t)
		}
		return t.Status.String()
	}))
}

func (p printer) notes(notes []string) {
	if len(notes) > 0 {
		p.line("")
		list(p, notes, maxBrief, func(note string) { p.line("Note: " + note) })
	}
}
