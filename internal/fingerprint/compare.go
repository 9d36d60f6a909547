package fingerprint

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// Identical reports whether two failures are equal to the letter, which spares reading them.
func Identical(a, b *testdelta.Failure) bool {
	var none testdelta.Fingerprint
	f, g := cmp.Or(a.Fingerprint, &none), cmp.Or(b.Fingerprint, &none)
	cut := strings.HasSuffix(strings.TrimSpace(cmp.Or(f.Lines, a.Message)), failtext.Mark)
	if f.Hashes != "" {
		cut = f.Hashes[0]&flagCut != 0
	}
	return !cut && a.Message == b.Message && a.Ownerless == b.Ownerless &&
		f.Lines == g.Lines && f.Hashes == g.Hashes && f.Kind == g.Kind && slices.Equal(f.Places, g.Places)
}

// Comparison is how a failure stands to the one before it.
type Comparison struct {
	// Differs says how it is another failure. It is empty if it is the same one.
	Differs string
	// Cut is set if that is only because some of either's text was lost.
	Cut bool
	// Changed marks the same failure with other values or fewer lines.
	Changed bool
}

// Continues compares a failure with the one before it. It is the same if it has
// that one's kind, place and wording, and no line more. Numbers may differ. A
// quoted string may differ if it did between earlier runs of the failure, which
// are asked for, newest first, only if that is in question.
func (p *Print) Continues(before *Print, earlier iter.Seq[*Print]) Comparison {
	p, before = p.like(before), before.like(p)
	if differs := p.differsFrom(before); differs != "" {
		return Comparison{Differs: differs, Cut: differs == tooLong}
	}
	changed := len(p.lines) != len(before.lines)
	var runs []*Print
	for now := range p.groups() {
		was := before.group(now[0].wording)
		if len(now) > len(was) {
			return Comparison{Differs: "it has a line more" + quote(cmp.Or(unmatched(now, was, anyValue), &now[len(was)]))}
		}
		changed = changed || unmatched(now, was, anyValue) != nil
		odd := unmatched(now, was, anyString)
		if odd != nil && earlier != nil {
			if runs == nil {
				runs = before.withEarlier(earlier)
			}
			odd = newString(now, groupsOf(runs, now[0].wording))
		}
		if odd != nil {
			return Comparison{Differs: "it has another value" + quote(odd)}
		}
	}
	return Comparison{Changed: changed}
}

// withEarlier returns p and the earlier runs of the same failure, newest first.
func (p *Print) withEarlier(earlier iter.Seq[*Print]) []*Print {
	runs := []*Print{p}
	for run := range earlier {
		if p.like(run).differsFrom(run.like(p)) != "" {
			break
		}
		runs = append(runs, run)
	}
	return runs
}

const tooLong = "its text is too long to compare in full"

// differsFrom compares all but the values and the number of lines of each wording.
func (p *Print) differsFrom(before *Print) string {
	switch {
	case p.Kind != before.Kind && !p.Brief:
		return fmt.Sprintf("it is %s, and was %s", kindName(p.Kind), kindName(before.Kind))
	case len(p.lines) == 0 && len(before.lines) > 0:
		return "it has no message"
	}
	for now := range p.groups() {
		if len(before.group(now[0].wording)) == 0 && !before.cut {
			return "it has a new line" + quote(&now[0])
		}
	}
	switch {
	case !p.within(before):
		return "it is at another place"
	case p.cut || before.cut:
		return tooLong
	}
	return ""
}

func kindName(kind string) string { return cmp.Or(failtext.Clip(kind, 100), "a plain failure") }

func quote(l *line) string {
	if l.text == "" {
		return ""
	}
	return ": " + failtext.Clip(l.text, 200)
}

// groups yields the lines of each wording together.
func (p *Print) groups() iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		for rest := p.lines; len(rest) > 0; {
			n := leadingLines(rest, rest[0].wording)
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func (p *Print) group(wording uint32) []line {
	at, _ := slices.BinarySearchFunc(p.lines, wording, func(l line, w uint32) int { return cmp.Compare(l.wording, w) })
	return p.lines[at : at+leadingLines(p.lines[at:], wording)]
}

// groupsOf returns each print's lines of one wording.
func groupsOf(prints []*Print, wording uint32) [][]line {
	groups := make([][]line, len(prints))
	for i, p := range prints {
		groups[i] = p.group(wording)
	}
	return groups
}

func leadingLines(lines []line, wording uint32) int {
	n := 0
	for n < len(lines) && lines[n].wording == wording {
		n++
	}
	return n
}

// Resembles reports whether two failures have one kind, place and wording, whatever their values.
func (p *Print) Resembles(other *Print) bool {
	p, other = p.like(other), other.like(p)
	for was := range other.groups() {
		if len(p.group(was[0].wording)) == 0 {
			return false
		}
	}
	return p.differsFrom(other) == ""
}
