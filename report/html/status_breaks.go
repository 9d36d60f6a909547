package html

import (
	"fmt"
	"slices"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// openStanding is how many causes of standing failures have their first test open.
const openStanding = 3

// addStanding adds the standing failures of every environment, the latest break first. Each has a group for each
// cause of several tests, and one for its other tests. A few tests of every cause come first, as in [outcomePage.addFailures].
func (p *statusPage) addStanding() {
	var (
		leading, rest  []func() pageRow
		groups, causes int
	)
	newGroup := func(title string) *rowGroup {
		groups++
		return &rowGroup{fmt.Sprintf("group:%d:", groups), title, 0}
	}
	for _, b := range p.breaks() {
		others := newGroup(breakTitle(b))
		for _, cause := range view.GroupByCause(b.Tests) {
			causes++
			group, open := others, causes <= openStanding
			if len(cause) > 1 {
				group = newGroup(others.Title + " · " + withCommas(len(cause)) + " tests fail alike")
			}
			group.Size += len(cause)
			for i, t := range cause {
				makeRow := func() pageRow {
					row := p.standingRow(b, t)
					row.Group, row.Open, row.Extra = group, open && i == 0, i >= leadingTests
					return row
				}
				if i < leadingTests {
					leading = append(leading, makeRow)
				} else {
					rest = append(rest, makeRow)
				}
			}
		}
	}
	section := pageSection{Name: "Standing", Hint: "By where they began and by cause, the latest first", Mark: "✗", Tone: "bad", Main: true}
	for _, makeRow := range leading[:min(len(leading), plainRows)] {
		row := makeRow()
		row.Remark = row.Group.Title + ": " + row.Remark
		section.Plain = append(section.Plain, row.cleaned())
	}
	p.add(section, append(leading, rest...))
}

func (p *statusPage) breaks() (all []*health.Break) {
	for _, e := range p.report.Environments {
		all = append(all, e.Breaks...)
	}
	slices.SortStableFunc(all, func(a, b *health.Break) int { return b.Bad.When().Compare(a.Bad.When()) })
	return all
}

func breakTitle(b *health.Break) string {
	title := "Since " + view.RunName(&b.Bad.Info)
	var authors []string
	for _, c := range b.Commits {
		authors = append(authors, c.Author)
	}
	if slices.Sort(authors); len(authors) > 0 {
		title += ", in " + words.Count(len(authors), "commit") + " by " + words.Some(slices.Compact(authors), 3)
	}
	return title
}

func (p *statusPage) standingRow(b *health.Break, t *gate.Test) pageRow {
	row := p.redRow(t)
	row.addFact("Red", p.report.Began(b).Spans())
	for _, c := range b.Commits[:min(len(b.Commits), view.MaxListed)] {
		row.addFact("Commit", p.report.Commit(nil, c).Spans())
	}
	if more := len(b.Commits) - view.MaxListed; more > 0 {
		row.addFact("Commits", plain("… and "+withCommas(more)+" more"))
	}
	row.Step, row.Command = "Find the commit", view.BisectCommand(b, t)
	return row
}

func (p *statusPage) redRow(t *gate.Test) pageRow {
	row := p.row(t.Status.String(), t.ID, t.Env, t.Owners())
	row.Remark, row.At, row.Source, row.Recent = t.Reason, view.Location(t.Result), p.report.SourceURL(t), view.RecentResults(t)
	row.setFailure(t.Result)
	return row
}
