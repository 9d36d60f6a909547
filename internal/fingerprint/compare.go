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
	f, g := a.Fingerprint, b.Fingerprint
	if f == nil || g == nil {
		f, g = cmp.Or(f, &testdelta.Fingerprint{}), cmp.Or(g, &testdelta.Fingerprint{})
	}
	return a.Message == b.Message && a.Ownerless == b.Ownerless && !strings.HasSuffix(a.Message, failtext.Mark) &&
		f.Lines == g.Lines && !strings.HasSuffix(f.Lines, failtext.Mark) && f.Hashes == "" && g.Hashes == "" &&
		f.Kind == g.Kind && slices.Equal(f.Places, g.Places)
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
		odd := unmatched(now, was, func(_ int, v value) bool { return v.quoted() })
		if odd != nil && earlier != nil {
			if runs == nil {
				runs = append([]*Print{before}, slices.Collect(earlier)...)
			}
			varied := variedStrings(runs, now[0])
			odd = unmatched(now, was, func(slot int, v value) bool { return v.quoted() && !varied[slot] })
		}
		if odd != nil {
			return Comparison{Differs: "it has another value" + quote(odd)}
		}
	}
	return Comparison{Changed: changed}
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

func leadingLines(lines []line, wording uint32) int {
	n := 0
	for n < len(lines) && lines[n].wording == wording {
		n++
	}
	return n
}

func anyValue(int, value) bool { return true }

// unmatched returns a line of now that no line of was is left over for, if any,
// going by the values that count.
func unmatched(now, was []line, counts func(slot int, v value) bool) *line {
	key := func(l *line) hash {
		sum := newHash()
		for slot, v := range l.values {
			if counts(slot, v) {
				sum = sum.number(uint32(v))
			}
		}
		return sum
	}
	left := map[hash]int{}
	for i := range was {
		left[key(&was[i])]++
	}
	for i := range now {
		k := key(&now[i])
		if left[k]--; left[k] < 0 {
			return &now[i]
		}
	}
	return nil
}

// variedStrings reports, for each value of a line, whether one of some runs had
// another in its stead than the next run. Rows that come or go do not count.
func variedStrings(runs []*Print, l line) []bool {
	varied := make([]bool, len(l.values))
	for i := 1; i < len(runs) && runs[0].like(runs[i]).differsFrom(runs[i].like(runs[0])) == ""; i++ {
		a, b := runs[i-1].group(l.wording), runs[i].group(l.wording)
		for slot := range varied {
			only := func(s int, _ value) bool { return s == slot }
			varied[slot] = varied[slot] || unmatched(a, b, only) != nil && unmatched(b, a, only) != nil
		}
	}
	return varied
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

// variety is how many different values flakes must have shown for any value to be accepted in their stead.
const variety = 3

// Unseen says what p has that some flakes, which it resembles, do not account
// for: a value or a line more. It is empty if there is nothing.
func (p *Print) Unseen(flakes []*Print) string {
	if i := slices.IndexFunc(flakes, func(f *Print) bool { return f.Brief }); i >= 0 && !p.Brief {
		whole := slices.DeleteFunc(slices.Clone(flakes), func(f *Print) bool { return f.Brief })
		if len(whole) > 0 && p.Unseen(whole) == "" {
			return ""
		}
		p = p.like(flakes[i])
	}
	seen := make([]*Print, len(flakes))
	for i, f := range flakes {
		seen[i] = f.like(p)
	}
	for now := range p.groups() {
		if !slices.ContainsFunc(seen, func(f *Print) bool { return len(f.group(now[0].wording)) >= len(now) }) {
			return "a line more" + quote(&now[len(now)-1])
		}
		for slot := range now[0].values {
			if l := unseenValue(now, slot, seen); l != nil {
				return "another value" + quote(l)
			}
		}
	}
	return ""
}

// unseenValue returns a line whose value in a slot no flake has shown, unless they vary there.
func unseenValue(now []line, slot int, flakes []*Print) *line {
	// Several rows of one flake count as one variant, so that a table does not free its columns.
	values, variants := map[value]bool{}, map[uint64]bool{}
	for _, f := range flakes {
		var variant uint64
		own := map[value]bool{}
		for _, l := range f.group(now[0].wording) {
			if slot < len(l.values) && !own[l.values[slot]] {
				v := l.values[slot]
				own[v], values[v], variant = true, true, variant+uint64(v)
			}
		}
		if variants[variant] = true; len(variants) >= variety && len(values) >= variety {
			return nil
		}
	}
	for i := range now {
		if slot < len(now[i].values) && !values[now[i].values[slot]] {
			return &now[i]
		}
	}
	return nil
}
