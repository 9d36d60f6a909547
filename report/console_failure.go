package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/report/internal/view"
)

// beforeLines is how much is shown of the way in which a test failed before.
const beforeLines = 3

// causes prints failures in full, grouped by cause.
func (p console) causes(heading string, tests []*gate.Test) {
	if len(tests) > 0 {
		p.Heading(heading, len(tests))
		view.List(p.Printer, view.GroupByCause(tests), view.MaxDetailed, p.cause)
	}
}

func (p console) cause(tests []*gate.Test) {
	first := tests[0]
	if len(tests) == 1 || p.All { // tests that fail alike still have their own traces
		for _, t := range tests {
			p.Failure(p.Name(t), t.Result)
			p.facts("    ", p.factsOf(t))
		}
		return
	}
	p.Styled(view.Red.Bold(), fmt.Sprintf("  ✗ %d tests fail alike, the first with:", len(tests)))
	p.Message(first.Result)
	shared := p.factsOf(first)
	for i := 1; i < len(tests) && len(shared) > 0; i++ {
		own := p.factsOf(tests[i])
		shared = slices.DeleteFunc(shared, func(f fact) bool { return !slices.Contains(own, f) })
	}
	p.facts("    ", shared)
	view.List(p.Printer, tests, view.MaxDetailed, func(t *gate.Test) {
		p.Styled(view.Red, "    ✗ "+view.Join(" at ", p.Clip(p.Name(t)), p.Clip(view.Location(t.Result))))
		if own := ownMessage(t, first); own != "" {
			p.Line("        " + p.Clip(own))
		}
		p.facts("      ", slices.DeleteFunc(p.factsOf(t), func(f fact) bool { return slices.Contains(shared, f) }))
	})
}

// ownMessage returns the first line in which a test's message differs from that of the first test
// with its cause, as in a date or an id.
func ownMessage(t, first *gate.Test) string {
	shared := view.SanitizeLines(first.Message, view.MaxMessageLines)
	for _, line := range view.SanitizeLines(t.Message, view.MaxMessageLines) {
		if !slices.Contains(shared, line) {
			return failtext.Headline(line)
		}
	}
	return ""
}

// fact is a line about a failure, and any text of the test's that stands under it.
type fact struct {
	style       view.Style
	line, quote string
}

// factsOf says why a test blocks, how it failed before, how it did in its latest runs and reruns,
// and what to do next.
func (p console) factsOf(t *gate.Test) []fact {
	facts := []fact{{view.Dim, "why: " + p.Clip(view.Reason(t)), ""}}
	if old, where := view.Before(t); old != nil {
		facts = append(facts, fact{view.Dim, "before, " + p.Clip(view.Join(", in ", where, view.FailureLocation(old))) + ":", view.OldText(old)})
	}
	if recent := view.RecentResults(t); recent != "" {
		facts = append(facts, fact{view.Dim, "recent: " + recent, ""})
	}
	if reruns := view.Reruns(t); reruns != "" {
		var each strings.Builder
		for i := 0; p.All && i < len(t.Reruns.Tries); i++ {
			try := &t.Reruns.Tries[i]
			fmt.Fprintf(&each, "%d. %s\n", i+1, view.Join(": ", view.TryText(t.Reruns, try), failtext.Headline(try.Message)))
		}
		facts = append(facts, fact{view.Dim, "reruns: " + reruns, each.String()})
	}
	for _, line := range p.NextLines(t) { // never shortened, since a cut command or address would be another
		facts = append(facts, fact{view.Normal, line, ""})
	}
	return facts
}

func (p console) facts(indent string, facts []fact) {
	for _, f := range facts {
		p.Styled(f.style, indent+f.line)
		p.Quote(indent+"  ", f.quote, beforeLines)
	}
}
