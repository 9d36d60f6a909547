package html

import (
	"slices"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/view"
)

const (
	leadingTests = 3  // of each cause, before any cause has more
	openCauses   = 10 // in each section, the causes whose first test starts open
	plainRows    = 20 // in each section, the rows that can be read without JavaScript
)

// addFailures adds a section of failures by cause. A few tests of every cause come first, so that
// a thousand that fail alike neither hide another cause nor take its room.
func (p *outcomePage) addFailures(name, hint string, tests []*gate.Test) {
	type place struct {
		group       *rowGroup
		open, extra bool
	}
	var leading, rest []*gate.Test
	places := make(map[*gate.Test]place, len(tests))
	for i, cause := range view.GroupByCause(tests) {
		var group *rowGroup
		if len(cause) > 1 {
			group = &rowGroup{"cause:" + view.CauseID(cause[0]), withCommas(len(cause)) + " tests fail alike", len(cause)}
		}
		for j, t := range cause {
			places[t] = place{group, j == 0 && i < openCauses, j >= leadingTests}
		}
		few := min(len(cause), leadingTests)
		leading, rest = append(leading, cause[:few]...), append(rest, cause[few:]...)
	}
	rowOf := func(t *gate.Test) pageRow {
		row, at := testRow(p.guide, t), places[t]
		row.Group, row.Open, row.Extra = at.group, at.open, at.extra
		return row
	}
	section := pageSection{Name: name, Hint: hint, Mark: "✗", Tone: "bad", Main: true, Total: len(tests)}
	for _, t := range leading[:min(len(leading), plainRows)] {
		section.Plain = append(section.Plain, rowOf(t).cleaned())
	}
	p.Sections, p.lists = append(p.Sections, section), append(p.lists, testList{slices.Concat(leading, rest), rowOf})
}
