package report

import (
	"fmt"
	"slices"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/view"
)

// causes prints failures in full, grouped by cause.
func (p console) causes(heading string, tests []*gate.Test) {
	if len(tests) > 0 {
		p.Heading(heading, len(tests))
		view.List(p.Printer, view.GroupByCause(tests), view.MaxDetailed, p.cause)
	}
}

func (p console) cause(tests []*gate.Test) {
	first := tests[0]
	if len(tests) == 1 {
		p.detailed(first)
		return
	}
	p.Styled(view.Red.Bold(), fmt.Sprintf("  ✗ %d tests fail alike, the first with:", len(tests)))
	p.Message(first.Result)
	same := !slices.ContainsFunc(tests, func(t *gate.Test) bool { return t.Reason != first.Reason })
	if same {
		p.Styled(view.Dim, "    why: "+p.Clip(first.Reason))
	}
	view.List(p.Printer, tests, view.MaxDetailed, func(t *gate.Test) {
		p.Styled(view.Red, "    ✗ "+view.Join(" at ", p.Clip(view.TestName(t.ID, t.Env)), p.Clip(view.Location(t.Result))))
		why := view.RecentResults(t)
		if !same {
			why = view.Join("  ", why, p.Clip(t.Reason))
		}
		if why != "" {
			p.Styled(view.Dim, "      "+why)
		}
		p.rerun(t)
	})
}

func (p console) detailed(t *gate.Test) {
	p.Failure(t.Result, t.Env)
	p.Styled(view.Dim, "    why: "+p.Clip(t.Reason))
	p.rerun(t)
	if recent := view.RecentResults(t); recent != "" {
		p.Styled(view.Dim, "    "+recent)
	}
}

// rerun prints the command that repeats a failure. It is never shortened, since a cut command
// would do something else.
func (p console) rerun(t *gate.Test) {
	if t.Rerun != "" {
		p.Line("    run: " + t.Rerun)
	}
}
