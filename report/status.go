package report

import (
	"cmp"
	"io"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// StatusConsole writes a report on the base branch for a terminal or a CI log.
func (opt Options) StatusConsole(w io.Writer, r *health.Report) error {
	p, s := view.NewPrinter(w, opt.All), view.StatusOf(r)
	headline, style := s.Headline()
	p.Styled(style.Bold(), p.Text(headline))
	for _, e := range r.Environments {
		if p.Line(""); e.Name != "" || len(r.Environments) > 1 {
			p.Styled(view.Cyan.Bold(), "== "+p.Clip(view.EnvName(e))+" ==")
		}
		p.Line(p.Text(s.Latest(e)))
		if weeks := view.Weeks(e); weeks != nil {
			p.Line("")
			p.Table("  ", 1, weeks)
		}
		for _, b := range s.Blocks(e) {
			p.Block(b)
		}
	}
	p.Block(s.Entries(false))
	p.Notes(r.Notes)
	return p.Flush()
}

// QuarantineConsole lists a report's quarantine entries, and says which are due.
func (opt Options) QuarantineConsole(w io.Writer, r *health.Report) error {
	p := view.NewPrinter(w, opt.All)
	if len(r.Quarantine) == 0 {
		p.Line("No test is in quarantine.")
		return p.Flush()
	}
	due := view.StatusOf(r).Entries(false).Total
	p.Linef("%d in quarantine, %d due", len(r.Quarantine), due)
	p.Items("  ", view.StatusOf(r).Entries(true).Items)
	return p.Flush()
}

// StatusMarkdown writes a report on the base branch for an issue or a job summary, within the limit of
// [Options.Markdown]. With MentionOwners, it mentions the owners of standing failures and of entries that are due.
func (opt Options) StatusMarkdown(w io.Writer, r *health.Report) error {
	m, s := mdOutline{opt}, view.StatusOf(r)
	headline, style := s.Headline()
	parts := []mdPart{{text: "## " + map[view.Style]string{view.Green: "✅", view.Red: "❌", view.Yellow: "⚠️"}[style] + " " + m.line(headline) + "\n"}}
	for _, e := range r.Environments {
		text, level := "\n"+m.line(s.Latest(e))+"\n"+mdTable(view.Weeks(e)), ""
		if e.Name != "" || len(r.Environments) > 1 {
			text, level = "\n### "+codeSpan(view.EnvName(e))+"\n"+text, "#"
		}
		parts = append(parts, mdPart{text: text})
		for _, b := range s.Blocks(e) {
			parts = append(parts, m.block(level, b))
		}
	}
	notes := view.Block{Heading: "Notes", Total: len(r.Notes), Items: view.ItemsOf(r.Notes, view.MaxListed, func(note string) view.Item {
		return view.Item{Line: view.Say("Note: " + note)}
	})}
	return m.write(w, append(parts, m.block("", s.Entries(false)), m.block("", notes)))
}

// FlakyMarkdown writes flaky tests in the order given, within the limit of [Options.Markdown]. The forge makes its links.
func (opt Options) FlakyMarkdown(w io.Writer, tallies []flaky.Tally, forge testdelta.Forge) error {
	m, names := mdOutline{opt}, view.TallyNames(tallies)
	if len(tallies) == 0 {
		return m.write(w, []mdPart{{text: "## ✅ The history shows no flaky tests\n"}})
	}
	list := m.block("", view.Block{Items: view.ItemsOf(tallies, view.MaxDetailed, func(t flaky.Tally) view.Item {
		item := view.FlakeItem(&t, view.Line{}.Add(view.Name, cmp.Or(names.Of(t.ID, t.Env), "(no name)"), ""), forge)
		item.Mark, item.Line = "", item.Line.Say(", and at least "+view.RateBound(t.Low))
		return item
	})})
	list.heading = view.FlakyOrder + "\n\n"
	return m.write(w, []mdPart{{text: "## ❄ " + words.Count(len(tallies), "flaky test") + ", worst first\n"}, list})
}

// mdTable writes rows of our own words and figures, of which the first is the heading.
func mdTable(rows [][]string) (text string) {
	for i, row := range rows {
		if text += "| " + strings.Join(row, " | ") + " |\n"; i == 0 {
			text = "\n" + text + "|:--|" + strings.Repeat("--:|", len(row)-1) + "\n"
		}
	}
	return text
}
