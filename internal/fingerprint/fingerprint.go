// Package fingerprint decides whether two failures are the same one.
//
// It splits each line of a failure into wording and values. Ports, addresses,
// ids, times, durations and temporary paths are volatile, and are dropped. Every
// other number or quoted string is a value. docs/verdicts.md has the rules.
package fingerprint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// Print is a failure in the form in which it is compared. It is not safe for concurrent use.
type Print struct {
	testdelta.Fingerprint
	message   string
	ownerless bool
	lines     []line // sorted by wording
	cut       bool   // some lines were lost, so it equals nothing
	moved     bool   // its test has moved, so the names of files and functions may differ
	volatile  bool   // it has a volatile part
	ownWords  *bool  // nil until HasOwnWords is first called
}

// line is a hash of a line's wording, and of each of its values.
type line struct {
	wording uint32
	values  []value
	text    string // empty if only hashes were stored
}

// value is a hash, in which the lowest bit marks a quoted string.
type value uint32

func (v value) quoted() bool { return v&1 != 0 }

// Of returns a failure's print.
func Of(f *testdelta.Failure) *Print {
	p := &Print{message: strings.TrimSpace(f.Message), ownerless: f.Ownerless}
	if f.Fingerprint != nil {
		p.Fingerprint = *f.Fingerprint
	}
	if p.Brief { // history format 1 kept the remains of colour codes
		p.message = failtext.WithoutColors(p.message)
	}
	if p.Hashes != "" {
		p.decode()
	} else {
		p.read()
	}
	return p
}

// OfResult returns the print of a red result.
func OfResult(r *testdelta.Result) *Print { return Of(new(r.Failure())) }

// FullText returns all that a failure says.
func FullText(f *testdelta.Failure) string {
	if f.Fingerprint == nil {
		return f.Message
	}
	return f.Message + "\n" + f.Fingerprint.Lines
}

// Moved returns the print of the same failure in a test that has moved to another file.
func (p *Print) Moved() *Print {
	moved := *p
	moved.moved = true
	return &moved
}

// Anywhere returns the print of the same failure with no regard to its place.
func (p *Print) Anywhere() *Print {
	anywhere := *p
	anywhere.Places = nil
	return &anywhere
}

// findings reports whether the failure is the output of a compiler or a linter.
// Each of its lines is a finding, which is compared whole.
func (p *Print) findings() bool { return p.ownerless && p.Kind == "" }

func (p *Print) read() {
	message, cut := strings.CutSuffix(p.message, failtext.Mark)
	more := p.Lines
	if more != "" {
		if cut { // Lines has the last line whole
			message = message[:strings.LastIndexByte(message, '\n')+1]
		}
		more, cut = strings.CutSuffix(more, failtext.Mark)
	} else if cut && p.Brief && !p.ownerless {
		message = withoutLastWord(message)
	}
	// Some versions of a runner start the message with the kind, and others do not.
	if rest, ok := strings.CutPrefix(message, p.Kind); ok && p.Kind != "" && (rest == "" || rest[0] == ':' || rest[0] == '\n') {
		message = strings.TrimPrefix(rest, ":")
	}
	if p.cut = cut && (!p.Brief || p.ownerless); failtext.Mute(strings.TrimSpace(message)) {
		message = ""
	}
	var s splitter
	for text := range failureLines(p.Places, message, more) {
		if p.ownerless && strings.Contains(text, ".py:") {
			text = pythonLibrary().ReplaceAllLiteralString(text, "")
		}
		if p.findings() {
			p.lines = append(p.lines, line{wording: hashOf(Finding(text)), text: text})
		} else if l, ok := s.split(text); ok {
			p.lines = append(p.lines, l)
		}
	}
	p.volatile = s.volatile
	slices.SortStableFunc(p.lines, func(a, b line) int { return cmp.Compare(a.wording, b.wording) })
}

// withoutLastWord drops the word in which an excerpt ends. Part of an id would pass for a value.
func withoutLastWord(excerpt string) string {
	const longestWord = 100
	if end := strings.LastIndexAny(excerpt, " \n,"); end >= max(len(excerpt)-longestWord, 0) {
		return excerpt[:end]
	}
	return excerpt
}

// like returns p in a form that can be compared with other. If other is brief, that is brief too.
func (p *Print) like(other *Print) *Print {
	if p.Brief || !other.Brief {
		return p
	}
	brief := &Print{Fingerprint: testdelta.Fingerprint{Places: p.Places, Brief: true}, message: p.message, ownerless: p.ownerless, moved: p.moved}
	if !p.ownerless {
		brief.message = failtext.Excerpt(p.message)
	}
	brief.read()
	return brief
}

// Silent reports whether the failure has neither text nor a place, and so could be any failure.
func (p *Print) Silent() bool { return len(p.lines) == 0 && len(p.Places) == 0 }

// HasVolatile reports whether the failure names something that flakes depend on: a
// port, a host's address, an id, a time or a temporary path.
func (p *Print) HasVolatile() bool { return p.volatile }

// Cause returns a hash that is equal for failures of one cause: they have one
// kind, text and values and, unless the text tells failures apart, one place.
// It is 0 for a failure that cannot be told from others.
func (p *Print) Cause() uint64 {
	sum := hash(p.Text())
	if sum == 0 || p.HasOwnWords() {
		return uint64(sum)
	}
	for _, at := range p.Places {
		sum = sum.text(at.File).number(uint32(at.Line))
	}
	return max(uint64(sum), 1)
}

// Text is [Print.Cause] with no regard to the place.
func (p *Print) Text() uint64 {
	if p.Silent() || p.cut {
		return 0
	}
	sum := newHash().text(p.Kind)
	var lines hash // a sum, as lines have no order
	for _, l := range p.lines {
		one := newHash().number(l.wording)
		for _, v := range l.values {
			one = one.number(uint32(v))
		}
		lines += one
	}
	sum = sum.number(uint32(lines)).number(uint32(lines >> 32))
	return max(uint64(sum), 1)
}

// Wording returns a hash that is equal for failures of one kind and wording.
func (p *Print) Wording() uint64 {
	sum := newHash().text(p.Kind)
	for _, l := range p.lines {
		sum = sum.number(l.wording)
	}
	return uint64(sum)
}
