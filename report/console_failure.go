package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// causes prints failures in full, and those of one cause together.
func (p printer) causes(heading string, tests []*gate.Test) {
	if len(tests) > 0 {
		p.heading(heading, len(tests))
		list(p, causesOf(tests), maxDetailed, p.cause)
	}
}

func (p printer) cause(tests []*gate.Test) {
	first := tests[0]
	if len(tests) == 1 {
		p.detailed(first)
		return
	}
	p.styled(red.bold(), fmt.Sprintf("  ✗ %d tests fail alike, the first with:", len(tests)))
	p.message(first.Result)
	same := !slices.ContainsFunc(tests, func(t *gate.Test) bool { return t.Reason != first.Reason })
	if same {
		p.styled(dim, "    why: "+p.clip(first.Reason))
	}
	list(p, tests, maxDetailed, func(t *gate.Test) {
		p.styled(red, "    ✗ "+join(" at ", p.clip(title(t.ID, t.Env)), p.clip(location(t.Result))))
		why := strip(t)
		if !same {
			why = join("  ", why, p.clip(t.Reason))
		}
		if why != "" {
			p.styled(dim, "      "+why)
		}
		p.rerun(t)
	})
}

func (p printer) detailed(t *gate.Test) {
	p.failure(t.Result, t.Env)
	p.styled(dim, "    why: "+p.clip(t.Reason))
	p.rerun(t)
	if recent := strip(t); recent != "" {
		p.styled(dim, "    "+recent)
	}
}

// rerun prints a command whole, since a part of one is another command.
func (p printer) rerun(t *gate.Test) {
	if t.Rerun != "" {
		p.line("    run: " + t.Rerun)
	}
}

// failure prints a red result with its message and location.
func (p printer) failure(r *testdelta.Result, env string) {
	p.styled(red.bold(), "  ✗ "+p.clip(title(r.ID, env)))
	p.message(r)
	if at := location(r); at != "" {
		p.line("    at " + p.clip(at))
	}
}

func (p printer) message(r *testdelta.Result) {
	text := r.Message
	if p.all || strings.TrimSpace(text) == "" {
		text += "\n" + r.Trace
	}
	limit := maxMessageLines
	if p.all {
		limit = math.MaxInt
	}
	for _, line := range firstLines(text, limit, p.clip) {
		p.line("      " + line)
	}
}
