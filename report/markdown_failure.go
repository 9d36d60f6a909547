package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/view"
)

// mdMessageLines is how much of a message is shown where there is room.
const mdMessageLines = 20

// mdTests writes the tests of one outcome.
type mdTests struct {
	view.Guide
	mention bool // see [Options.MentionOwners]
}

func (m mdTests) title(t *gate.Test) string { return cmp.Or(codeSpan(m.Name(t)), "(no name)") }

func (m mdTests) owners(t *gate.Test) string {
	if len(t.Owners()) == 0 {
		return ""
	}
	return "(owned by " + mdPeople(t.Owners(), m.mention && t.Blocking) + ")"
}

// brief returns a function that writes a test on one line.
func (m mdTests) brief(mark string, remark func(*gate.Test) string) func(*gate.Test) string {
	return func(t *gate.Test) string {
		return view.Join(" ", mark, view.Join(": ", view.Join(" ", m.title(t), m.owners(t)), m.remark(t, remark(t))))
	}
}

// remark writes a sentence about a test, with links to the run in which its failure began, and to the base.
func (m mdTests) remark(t *gate.Test, text string) string {
	var runs []*testdelta.Info
	if t.Since != nil {
		runs = append(runs, &t.Since.Info)
	}
	if t.Reruns != nil {
		runs = append(runs, &testdelta.Info{Commit: t.Reruns.Base})
	}
	return linkedProse(view.Linked(text, m.Forge(t), runs...))
}

// failures lists failures by cause, and shows the message of the first test of each cause.
func (m mdTests) failures(heading string, tests []*gate.Test) *mdList {
	causes := view.GroupByCause(tests)
	ordered, causeOf := slices.Concat(causes...), make(map[*gate.Test][]*gate.Test, len(tests))
	for _, cause := range causes {
		for _, t := range cause {
			causeOf[t] = cause
		}
	}
	item := func(i int, d mdDetail) string {
		t, cause, message := ordered[i], causeOf[ordered[i]], ""
		if t == cause[0] && d == mdShort {
			message = codeBlock("  ", view.FailureText(t.Result), 1)
		} else if t == cause[0] && d == mdFull {
			message = codeBlock("  ", view.FailureText(t.Result), mdMessageLines)
		}
		if len(cause) == 1 {
			return "- " + m.headline(t, d) + "\n" + message + m.facts("  ", t, d)
		}
		text := "  - " + m.headline(t, d) + "\n"
		if t == cause[0] {
			text = fmt.Sprintf("- **%d tests fail alike**, the first with:\n%s%s", len(cause), message, text)
		} else if d == mdFull {
			text += codeBlock("    ", ownMessage(t, cause[0]), 1)
		}
		return text + m.facts("    ", t, d)
	}
	return &mdList{heading: mdHeading(heading, len(tests)), total: len(tests), item: item}
}

func (m mdTests) headline(t *gate.Test, d mdDetail) string {
	if d == mdName {
		return m.title(t)
	}
	return view.Join(" ", view.Join(" at ", m.title(t), mdLink(codeSpan(view.Location(t.Result)), m.SourceURL(t))), m.owners(t))
}

// facts lists why a test blocks, the evidence, and what to do next.
func (m mdTests) facts(indent string, t *gate.Test, d mdDetail) string {
	if d == mdName {
		return ""
	}
	var b strings.Builder
	add := func(label, text string) {
		if text != "" {
			b.WriteString(indent + "- " + label + ": " + text + "\n")
		}
	}
	add("Why", view.Join(" ", m.remark(t, view.Reason(t)), codeSpan(view.RecentResults(t))))
	if old, where := view.Before(t); old != nil && d == mdFull {
		b.WriteString(indent + "- Before, " + view.Join(", in ", prose(where), codeSpan(view.FailureLocation(old))) + ":\n")
		b.WriteString(codeBlock(indent+"  ", view.OldText(old), beforeLines))
	}
	if d == mdFull {
		add("Reruns", prose(view.Reruns(t)))
	}
	if next := m.Next(t); next.Command != "" {
		add(view.Capitalized(next.Label), wholeCodeSpan(next.Command))
	}
	return b.String()
}

func (m mdTests) violation(v gate.Violation, d mdDetail) string {
	kind := "Rule"
	if v.Warning {
		kind = "Warning from"
	}
	text := "- " + view.Join(": ", view.Join(" ", kind, codeSpan(view.RuleName(v))), prose(v.Message)) + "\n"
	if d == mdName {
		return text
	}
	for _, t := range v.Tests[:min(len(v.Tests), view.MaxListed)] {
		text += "  - " + view.Join(" ", m.title(t), m.owners(t)) + "\n"
	}
	if more := len(v.Tests) - view.MaxListed; more > 0 {
		text += fmt.Sprintf("  - … %d more left out\n", more)
	}
	return text
}
