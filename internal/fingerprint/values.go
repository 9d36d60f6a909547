package fingerprint

import (
	"cmp"
	"slices"
)

// A failure may have several lines of one wording, such as the rows of a table. This
// file compares their values. A column is the first value of each line, or the second, and so on.

// valueFilter picks the values that count.
type valueFilter func(column int, v value) bool

func anyValue(int, value) bool      { return true }
func anyString(_ int, v value) bool { return v.quoted() }

// key returns a hash of the values of a line that count.
func (counts valueFilter) key(l *line) hash {
	sum := newHash()
	for column, v := range l.values {
		if counts(column, v) {
			sum = sum.number(uint32(v))
		}
	}
	return sum
}

// split sorts lines into those that one of others is equal to, and the rest. Each of others serves once.
func (counts valueFilter) split(lines, others []line) (matched, rest []line) {
	left := map[hash]int{}
	for i := range others {
		left[counts.key(&others[i])]++
	}
	for i, l := range lines {
		key := counts.key(&lines[i])
		if left[key]--; left[key] >= 0 {
			matched = append(matched, l)
		} else {
			rest = append(rest, l)
		}
	}
	return matched, rest
}

// unmatched returns a line of now that no line of was is left over for, or nil.
func unmatched(now, was []line, counts valueFilter) *line {
	if _, rest := counts.split(now, was); len(rest) > 0 {
		return &rest[0]
	}
	return nil
}

// dropConstant takes the lines that all of runs have out of each, and returns now without them.
// What varies in one line then frees no value in another.
func dropConstant(now []line, runs [][]line, counts valueFilter) []line {
	constant := runs[0]
	for _, run := range runs[1:] {
		constant, _ = counts.split(constant, run)
	}
	if len(constant) == 0 {
		return now
	}
	for i, run := range runs {
		_, runs[i] = counts.split(run, constant)
	}
	_, now = counts.split(now, constant)
	return now
}

// column returns the values that some lines have in a column.
func column(lines []line, n int) map[value]bool {
	values := map[value]bool{}
	for _, l := range lines {
		if n < len(l.values) {
			values[l.values[n]] = true
		}
	}
	return values
}

// newString returns a line of now with a string that runs[0] lacks, in a column where
// no run had another string than the run after it. Lines that only come or go do not count.
func newString(now []line, runs [][]line) *line {
	now = dropConstant(now, runs, anyString)
	if len(now) == 0 {
		return nil
	}
	varied := make([]bool, len(now[0].values))
	for n := range varied {
		for i := 1; i < len(runs) && !varied[n] && now[0].values[n].quoted(); i++ {
			a, b := column(runs[i-1], n), column(runs[i], n)
			varied[n] = hasMore(a, b) && hasMore(b, a)
		}
	}
	return unmatched(now, runs[0], func(n int, v value) bool { return v.quoted() && (n >= len(varied) || !varied[n]) })
}

func hasMore(a, b map[value]bool) bool {
	for v := range a {
		if !b[v] {
			return true
		}
	}
	return false
}

// variety is how many different values flakes must have shown for any value to be accepted in their stead.
const variety = 3

// Unseen says what p has that some flakes, which it resembles, do not account
// for: a value or a line more. It is empty if there is nothing. There must be a flake.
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
		runs := groupsOf(seen, now[0].wording)
		if len(now) > mostLines(runs) {
			return "a line more" + quote(&now[len(now)-1])
		}
		if l := unseenValue(now, runs); l != nil {
			return "another value" + quote(l)
		}
	}
	return ""
}

func mostLines(runs [][]line) int {
	return len(slices.MaxFunc(runs, func(a, b []line) int { return cmp.Compare(len(a), len(b)) }))
}

// unseenValue returns a line with a value that no flake has shown, unless they vary in its column.
func unseenValue(now []line, flakes [][]line) *line {
	if len(now[0].values) == 0 {
		return nil
	}
	if now = dropConstant(now, flakes, anyValue); len(now) == 0 {
		return nil
	} else if len(now) > mostLines(flakes) {
		return &now[len(now)-1]
	}
	for n := range now[0].values {
		seen, varies := seenValues(flakes, n)
		if i := slices.IndexFunc(now, func(l line) bool { return n < len(l.values) && !seen[l.values[n]] }); i >= 0 && !varies {
			return &now[i]
		}
	}
	return nil
}

// seenValues returns the values that flakes had in a column, or reports that they vary there.
// All the lines of one flake count as one variant, so that a single table frees no column.
func seenValues(flakes [][]line, n int) (seen map[value]bool, varies bool) {
	seen, variants := map[value]bool{}, map[uint64]bool{}
	for _, lines := range flakes {
		var variant uint64
		for v := range column(lines, n) {
			seen[v], variant = true, variant+uint64(v)
		}
		if len(lines) > 0 {
			variants[variant] = true
		}
		if len(variants) >= variety && len(seen) >= variety {
			return nil, true
		}
	}
	return seen, false
}
