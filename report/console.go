package report

import (
	"io"
	"strconv"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/view"
)

// console prints the parts of an outcome.
type console struct {
	view.Printer
	view.Guide
}

// Console writes an outcome for a terminal or a CI log: the verdict, both runs' pass rates,
// introduced and unproven failures in full, and the rest in brief.
func (opt Options) Console(w io.Writer, o *gate.Outcome) error {
	p, s := console{view.NewPrinter(w, opt.All), view.GuideTo(o)}, view.SectionsOf(o)
	current, baselines := view.CurrentAndBaselines(o)

	verdict := view.Green
	if !o.Passed() {
		verdict = view.Red
	}
	p.Styled(verdict.Bold(), view.Headline(o))
	if summary := s.Summary(); summary != "" {
		p.Line(summary)
	}
	for i, line := range view.ConfigLines(o) {
		if i > 0 {
			line = "  " + line
		}
		p.Styled(view.Yellow, p.Clip(line))
	}
	if len(current) > 0 {
		p.Line("")
		p.rates(current, baselines)
		p.Line("")
	}
	for _, c := range o.Comparisons {
		p.Styled(view.Dim, view.BaselineLine(c, opt.BaselineName))
	}

	p.causes("Introduced", s.Introduced)
	p.causes("Unproven", s.Unproven)
	for _, v := range s.Violations {
		p.violation(v)
	}
	p.section("Inherited", s.Inherited, p.brief(view.Yellow, "•", view.Reason))
	p.section("Flaky", s.Flaky, p.brief(view.Cyan, "❄", view.Reason))
	p.section("Quarantined", s.Quarantined, p.brief(view.Yellow, "•", view.Reason))
	p.section("Fixed", s.Fixed, p.brief(view.Green, "✓", noRemark))
	p.section("Slower", view.LargestFirst(s.Slower, p.Limit(view.MaxNonBlocking)), p.brief(view.Normal, "↑", view.TimingChange))
	p.section("Removed", s.Removed, p.brief(view.Normal, "-", noRemark))
	p.section("Newly skipped", s.Skipped, p.brief(view.Normal, "-", skipReason))
	p.section("Passed only on a retry, for the first time", s.Retried, p.brief(view.Cyan, "~", firstAttempt))
	p.section("Not reached, because of a crash", s.Unreached, p.brief(view.Normal, "-", noRemark))
	if opt.All {
		p.section("Faster", view.LargestFirst(s.Faster, len(s.Faster)), p.brief(view.Normal, "↓", view.TimingChange))
		p.section("New", s.Added, p.brief(view.Normal, "+", noRemark))
	}
	if len(o.Stale) > 0 {
		p.Heading("Quarantine entries to look at", len(o.Stale))
		view.List(p.Printer, o.Stale, view.MaxListed, func(s gate.Stale) { p.Line("  ? " + p.Clip(view.StaleLine(s))) })
	}
	p.Notes(view.OutcomeNotes(o))
	return p.Flush()
}

// rates prints the counts of both runs side by side, without the statuses that neither has.
func (p console) rates(current, baselines []*testdelta.PastRun) {
	before, now := view.TotalCounts(baselines), view.TotalCounts(current)
	row := func(label, before, now string) []string {
		if len(baselines) == 0 {
			return []string{label, now}
		}
		return []string{label, before, now}
	}
	rows := [][]string{row("", "baseline", "current"), row("pass rate", view.PassRate(before), view.PassRate(now))}
	was := view.ByStatus(before)
	for i, is := range view.ByStatus(now) {
		if was[i].N+is.N > 0 {
			rows = append(rows, row(is.Label, strconv.Itoa(was[i].N), strconv.Itoa(is.N)))
		}
	}
	p.Table("  ", 1, rows)
}

func (p console) section(heading string, tests []*gate.Test, show func(*gate.Test)) {
	if len(tests) > 0 {
		p.Heading(heading, len(tests))
		view.List(p.Printer, tests, view.MaxNonBlocking, show)
	}
}

// brief returns a function that prints a test on one line.
func (p console) brief(s view.Style, mark string, remark func(*gate.Test) string) func(*gate.Test) {
	return func(t *gate.Test) {
		p.StyledPrefix(s, "  "+mark, " "+view.Join(": ", view.Join(" ", p.Clip(p.Name(t)), p.Clip(view.Owned(t))), p.Clip(remark(t))))
	}
}

func (p console) violation(v gate.Violation) {
	kind, color := "Broken rule", view.Red
	if v.Warning {
		kind, color = "Warning from", view.Yellow
	}
	p.Line("")
	p.Styled(color.Bold(), view.Join(": ", view.Join(" ", kind, view.RuleName(v)), v.Message))
	view.List(p.Printer, v.Tests, view.MaxListed, p.brief(view.Normal, "!", func(t *gate.Test) string {
		if t.Percent() > 0 && !t.Status.Red() {
			return view.TimingChange(t)
		}
		return t.Status.String()
	}))
}
