package fingerprint

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// within reports whether each of p's places is one of before's.
func (p *Print) within(before *Print) bool {
	if p.findings() { // each line names its own file
		return true
	}
	// Format 1 kept one place, which may have been in a library or the test's first line.
	if before.Brief {
		inFile := func(at testdelta.Place) bool { return len(before.Places) > 0 && sameFile(at, before.Places[0]) }
		at := slices.IndexFunc(p.Places, inFile)
		return at < 0 && (len(p.Places) == 0 || len(before.Places) == 0 || p.tellsApart(before)) ||
			at >= 0 && slices.ContainsFunc(p.Places, func(at testdelta.Place) bool { return p.samePlace(at, before.Places[0], before) })
	}
	if len(p.Places) == 0 || len(before.Places) == 0 {
		return len(p.Places) == len(before.Places) || p.tellsApart(before)
	}
	for i, at := range p.Places {
		same := func(was testdelta.Place) bool {
			// After a stack's first frame come its callers. Without the source, they are known by their function.
			if i > 0 && at.Function != "" && (at.Text == 0 || was.Text == 0) && p.Kind != failtext.DataRace {
				was.Line = at.Line
			}
			return p.samePlace(at, was, before)
		}
		if !slices.ContainsFunc(before.Places, same) {
			return false
		}
	}
	return true
}

// samePlace reports whether at, of p, is the line that was, of before. Edits above a line move it.
func (p *Print) samePlace(at, was testdelta.Place, before *Print) bool {
	switch {
	case !p.moved && (!sameFile(at, was) || at.Function != was.Function && at.Function != "" && was.Function != ""):
		return false
	case at.Text == 0 || was.Text == 0:
		return at.Line == was.Line || p.tellsApart(before)
	case at.Text != was.Text:
		return false
	}
	// The file may have this text more than once.
	return at.Above == was.Above || at.Above == 0 && was.Above != 0 || at.Line == was.Line || p.tellsApart(before)
}

// sameFile compares names alone, since checkouts and reports differ in the folders that they give.
func sameFile(a, b testdelta.Place) bool {
	return a.File[strings.LastIndexAny(a.File, `/\`)+1:] == b.File[strings.LastIndexAny(b.File, `/\`)+1:]
}

// tellsApart reports whether p's text says by itself that it is before's failure:
// it has words of its own, it is a time-out, or it has the very same values and they are no common ones.
func (p *Print) tellsApart(before *Print) bool {
	if p.HasOwnWords() || p.timedOut() {
		return true
	}
	var s splitter
	s.scan("0 and 1", true)
	rare := func(v value) bool { return !v.quoted() && !slices.Contains(s.room, v) }
	return slices.ContainsFunc(p.lines, func(l line) bool { return slices.ContainsFunc(l.values, rare) }) &&
		slices.EqualFunc(p.lines, before.lines, func(a, b line) bool { return a.wording == b.wording && slices.Equal(a.values, b.values) })
}

// timedOut reports whether the test ran out of time, which it does only once, at whatever line.
func (p *Print) timedOut() bool {
	headline := strings.ToLower(failtext.Headline(p.message))
	return strings.Contains(headline, "test") && (strings.Contains(headline, "timed out") || strings.Contains(headline, "timeout of"))
}

// stockWords are those of assertion libraries, and of failures that any line can have.
const stockWords = " a actual after an and any are array assert asserted assertion at be been being blank bool boolean but call called" +
	" calls condition contain contains count data deadline deep deeply defined dereference detected did diff differ does during empty" +
	" equal equality equals eq err error evaluated exceeded exception execution exist expect expected expecting expression fail failed" +
	" failure false falsy for found get got greater has have in index instance int invalid is it java lang left length less line" +
	" match memory message messages mismatch must never nil no none not nothing null number object of ok on or out panic pointer" +
	" previous race range read received result returned right runtime same satisfied should size strict strictly string test than" +
	" that the thrown time timed timeout times to trace true truthy type undefined unexpected value values waiting want wanted" +
	" warning was were with write zero address context ms s seconds milliseconds millis compared using "

// HasOwnWords reports whether the message has a word that no assertion library would have put there.
func (p *Print) HasOwnWords() (found bool) {
	s := splitter{onWord: func(word string) { found = found || !isStock(word) }}
	for text := range failureLines(p.message) {
		fields := slices.DeleteFunc(strings.Fields(text), func(field string) bool {
			field = strings.TrimRight(field, ":,")
			return positionIn(field) || field == p.Kind || strings.HasSuffix(field, "Error") || strings.HasSuffix(field, "Exception")
		})
		if !strings.HasPrefix(text, "Test:") { // testify names the test
			s.scan(strings.Join(fields, " "), true)
		}
		if found {
			break
		}
	}
	return found
}

func positionIn(field string) bool {
	colon := strings.LastIndexByte(field, ':')
	return colon > 0 && positionAt(field, colon) > 0
}

// isStock takes a word such as toBeTruthy apart.
func isStock(word string) bool {
	if hasWord(stockWords, strings.ToLower(word)) {
		return true
	}
	for start, i := 0, 1; i <= len(word); i++ {
		if i == len(word) || 'A' <= word[i] && word[i] <= 'Z' {
			if !hasWord(stockWords, strings.ToLower(word[start:i])) {
				return false
			}
			start = i
		}
	}
	return true
}
