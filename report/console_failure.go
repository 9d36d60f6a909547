package report

import (
	"fmt"
	"slices"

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
			p.Styled(view.Dim, "    why: "+p.Clip(view.Reason(t)))
			p.evidence("    ", t)
			p.next("    ", p.NextLines(t))
		}
		return
	}
	p.Styled(view.Red.Bold(), fmt.Sprintf("  ✗ %d tests fail alike, the first with:", len(tests)))
	p.Message(first.Result)
	same := !slices.ContainsFunc(tests, func(t *gate.Test) bool { return t.Reason != first.Reason })
	if same {
		p.Styled(view.Dim, "    why: "+p.Clip(first.Reason))
	}
	var last []string
	view.List(p.Printer, tests, view.MaxDetailed, func(t *gate.Test) {
		p.Styled(view.Red, "    ✗ "+view.Join(" at ", p.Clip(p.Name(t)), p.Clip(view.Location(t.Result))))
		if own := ownMessage(t, first); own != "" {
			p.Line("        " + p.Clip(own))
		}
		if !same {
			p.Styled(view.Dim, "      why: "+p.Clip(view.Reason(t)))
		}
		p.evidence("      ", t)
		if lines := p.NextLines(t); !slices.Equal(lines, last) {
			p.next("      ", lines)
			last = lines
		}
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

// evidence prints how a test failed before, its recent results and its reruns.
func (p console) evidence(indent string, t *gate.Test) {
	if old, where := view.Before(t); old != nil {
		p.Styled(view.Dim, indent+"before, "+p.Clip(view.Join(" at ", where, view.FailureLocation(old)))+":")
		p.Quote(indent+"  ", view.OldText(old), beforeLines)
	}
	if recent := view.RecentResults(t); recent != "" {
		p.Styled(view.Dim, indent+"recent: "+recent)
	}
	if reruns := view.Reruns(t); reruns != "" {
		p.Styled(view.Dim, indent+"reruns: "+reruns)
	}
	for i := 0; p.All && t.Reruns != nil && i < len(t.Reruns.Tries); i++ {
		try := &t.Reruns.Tries[i]
		p.Linef("%s  %d. %s", indent, i+1, view.Join(": ", view.TryText(t.Reruns, try), failtext.Headline(try.Message)))
	}
}

// next prints lines that are never shortened, since a cut command or address would be another.
func (p console) next(indent string, lines []string) {
	for _, line := range lines {
		p.Line(indent + line)
	}
}
