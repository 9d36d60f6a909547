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
	if len(p.Places) == 0 || len(before.Places) == 0 {
		return len(p.Places) == len(before.Places) || before.Brief || p.tellsApart(before)
	}
	// Format 1 kept one place, which may have been in a library.
	if was := before.Places[0]; before.Brief {
		if !slices.ContainsFunc(p.Places, func(at testdelta.Place) bool { return p.moved || sameFile(at, was) }) {
			return p.tellsApart(before)
		}
		return slices.ContainsFunc(p.Places, func(at testdelta.Place) bool { return p.samePlace(at, was, before) })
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
	case !p.moved && (!sameFile(at, was) || p.inOtherFolder(at, was) || at.Function != was.Function && at.Function != "" && was.Function != ""):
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
	return fileName(a.File) == fileName(b.File)
}

func fileName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// inOtherFolder reports whether two places are in two files of one name, which the work tree both has.
func (p *Print) inOtherFolder(a, b testdelta.Place) bool {
	one, other := fileAmong(p.FilesOfName, a.File), fileAmong(p.FilesOfName, b.File)
	return one != other && one != "" && other != ""
}

// fileAmong returns the longest of some sorted files that a path ends in, or "". The name alone is too little.
func fileAmong(files []string, path string) string {
	if len(files) == 0 {
		return ""
	}
	for end := strings.ReplaceAll(path, `\`, "/"); strings.Contains(end, "/"); _, end, _ = strings.Cut(end, "/") {
		if _, ok := slices.BinarySearch(files, end); ok {
			return end
		}
	}
	return ""
}

// Files tells the files of failures apart as far as places are compared. It holds
// the work tree's files by their name.
type Files map[string][]string

// Learn notes the files that a failure of this work tree knows of.
func (f Files) Learn(of *testdelta.Fingerprint) {
	if of != nil && len(of.FilesOfName) > 0 {
		f[fileName(of.FilesOfName[0])] = of.FilesOfName
	}
}

// Of returns a hash of the file of a failure's first place.
func (f Files) Of(p *Print) uint64 {
	if len(p.Places) == 0 {
		return 0
	}
	name := fileName(p.Places[0].File)
	return uint64(newHash().text(name).text(fileAmong(f[name], p.Places[0].File)))
}

// tellsApart reports whether p's text says by itself that it is before's failure:
// it has words of its own, the whole test timed out, or it has the very same values, and a number other than 0 and 1 among them.
func (p *Print) tellsApart(before *Print) bool {
	switch {
	case p.Kind == failtext.DataRace: // its text names only the function
		return false
	case p.HasOwnWords() || p.timedOut():
		return true
	case p.Kind == "panic": // its numbers are the runtime's, such as a signal's code
		return false
	}
	zero, one := numberValue(newHash(), "0"), numberValue(newHash(), "1")
	rare := func(v value) bool { return !v.quoted() && v != zero && v != one }
	return slices.ContainsFunc(p.lines, func(l line) bool { return slices.ContainsFunc(l.values, rare) }) &&
		slices.EqualFunc(p.lines, before.lines, func(a, b line) bool { return a.wording == b.wording && slices.Equal(a.values, b.values) })
}

// timedOut reports whether the test ran out of time, which it does only once, at whatever line.
func (p *Print) timedOut() bool {
	headline := strings.ToLower(failtext.Headline(failtext.Excerpt(p.message)))
	return strings.Contains(headline, "test timed out") || strings.Contains(headline, "test timeout of")
}
