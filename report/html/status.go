package html

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/report/internal/view"
)

// statusPage is the page of a report on the base branch, with a way to make each section's rows.
type statusPage struct {
	page
	report view.Status
	rows   [][]func() pageRow
}

// Status writes a page on the base branch, with charts of each environment's pass rate, flake rate and test time.
func Status(w io.Writer, r *health.Report) error {
	p := statusPage{page: page{Kind: "Base branch", Noun: "row", Counts: true}, report: view.StatusOf(r)}
	headline, style := p.report.Headline()
	look := map[view.Style][2]string{view.Green: {"good", "✓"}, view.Red: {"bad", "✗"}, view.Yellow: {"warn", "?"}}[style]
	p.Title, p.Tone, p.Mark, p.Lead = headline.String(), look[0], look[1], "As of "+r.Now.UTC().Format("2006-01-02 15:04 MST")+"."

	p.addStanding()
	addSection(&p, pageSection{Name: "Red as flakes", Hint: "Red now, with a failure that comes and goes", Mark: "❄", Tone: "cold"},
		func(e *health.Environment) []*gate.Test { return e.Flaking }, func(_ string, t *gate.Test) pageRow { return p.redRow(t) })
	addSection(&p, pageSection{Name: "Flaky", Hint: view.CostOrder, Mark: "❄", Tone: "cold"},
		func(e *health.Environment) []health.Flake { return e.Flakes }, p.flakeRow)
	addSection(&p, pageSection{Name: "Worse", Hint: "In the last week", Mark: "!", Tone: "warn"},
		func(e *health.Environment) []health.Change { return view.Changes(e, false) }, p.changeRow)
	addSection(&p, pageSection{Name: "Better", Hint: "In the last week", Mark: "✓", Tone: "good"},
		func(e *health.Environment) []health.Change { return view.Changes(e, true) }, p.changeRow)
	addSection(&p, pageSection{Name: "Slowest", Hint: "By the median of their latest runs", Mark: "↑"},
		func(e *health.Environment) []health.Timing { return e.Slowest }, func(env string, t health.Timing) pageRow {
			row := p.row("slow", t.ID, env, t.Owners)
			row.Figure = view.ShortDuration(t.Duration)
			return row
		})
	var due []string
	for _, e := range r.Quarantine {
		if e.Due != "" {
			due = append(due, view.StaleLine(gate.Stale{QuarantineEntry: e.QuarantineEntry, Why: string(e.Due)})+"\n"+e.Reason+"; "+e.State)
		}
	}
	p.Sections = append(p.Sections, remarkSection("Quarantine entries that are due", "?", "warn", due), remarkSection("Notes", "i", "", r.Notes))
	p.addTrends()
	return p.write(w, p.allRows())
}

func (p *statusPage) add(section pageSection, rows []func() pageRow) {
	section.Total = len(rows)
	p.Sections, p.rows = append(p.Sections, section), append(p.rows, rows)
}

// addSection adds a list that each environment has. They take turns, so that the first of each come first.
func addSection[T any](p *statusPage, section pageSection, list func(*health.Environment) []T, row func(env string, item T) pageRow) {
	type ranked struct {
		rank int
		row  func() pageRow
	}
	var all []ranked
	for _, e := range p.report.Environments {
		for i, item := range list(e) {
			all = append(all, ranked{i, func() pageRow { return row(e.Name, item) }})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	rows := make([]func() pageRow, len(all))
	for i := range all {
		rows[i] = all[i].row
	}
	p.add(section, rows)
}

// allRows yields the first rows of every section, and then the rest, so that a long one leaves room for the others.
func (p *statusPage) allRows() iter.Seq[pageRow] {
	const leading = 100
	return func(yield func(pageRow) bool) {
		for _, first := range []bool{true, false} {
			for section, rows := range p.rows {
				if few := min(len(rows), leading); first {
					rows = rows[:few]
				} else {
					rows = rows[few:]
				}
				for _, makeRow := range rows {
					row := makeRow()
					if row.Section = section; !yield(row) {
						return
					}
				}
			}
		}
	}
}

func (p *statusPage) row(status string, id testdelta.ID, env string, owners []string) pageRow {
	return pageRow{Status: status, Env: env, Suite: view.ShownSuite(id), Name: p.report.Names.Within(id, ""), Owners: strings.Join(owners, " ")}
}

func (p *statusPage) changeRow(env string, c health.Change) pageRow {
	status, _, _ := strings.Cut(string(c.Kind), " ")
	row := p.row(status, c.ID, env, c.Owners)
	row.Remark = c.Detail
	return row
}

func (p *statusPage) flakeRow(_ string, f health.Flake) pageRow {
	row := Options{Forge: p.report.Forge}.tallyRow(p.report.Names, &f.Tally)
	row.Figure, row.Remark = view.SmallPercent(f.Rate), row.Remark+"; "+view.Cost(&f)
	if f.Suggested {
		row.Remark, row.Step, row.Command = row.Remark+"; worth a quarantine entry", "Quarantine it", view.QuarantineCommand(&f)
	}
	return row
}
