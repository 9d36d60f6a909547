package trace

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
)

// stack is the frames of one exception, innermost first.
type stack []*frame

// places returns where each exception in the text was raised, the outer
// exception first. Frames that the text only repeats from its message do not count.
func (t *text) places(in test, message string) []testdelta.Place {
	if places := t.goPlaces(in); places != nil || t.isGo {
		return places
	}
	stacks := t.stacks(message)
	best := library
	for _, s := range stacks {
		for _, f := range s {
			best = max(best, in.rank(f))
			if best == inOwnPackage {
				break
			}
		}
	}
	var places []testdelta.Place
	for i := 0; i < len(stacks) && best > library; i++ {
		places = stacks[i].appendPlaces(places, in, best)
	}
	return places
}

// own returns the index of the first frame of a rank, or -1.
func (s stack) own(in test, rank int) int {
	return slices.IndexFunc(s, func(f *frame) bool { return in.rank(f) >= rank })
}

// appendPlaces appends the first frame of a rank. If that is in a helper of the
// tests, which fails alike for every caller, it also appends the test's call.
func (s stack) appendPlaces(places []testdelta.Place, in test, rank int) []testdelta.Place {
	first := s.own(in, rank)
	if first < 0 {
		return places
	}
	places = append(places, s[first].place())
	if !in.isTestCode(s[first].File) {
		return places
	}
	for _, f := range slices.Backward(s[first+1:]) {
		if in.isTestFile(f.File) && in.rank(f) >= rank {
			if call := f.place(); call.Function == "" || call.Function != places[len(places)-1].Function {
				places = append(places, call)
			}
			break
		}
	}
	return places
}

// stacks returns the runs of frames that belong to exceptions.
func (t *text) stacks(message string) []stack {
	type run struct {
		stack
		inMessage, spaced bool
	}
	var (
		runs       []run
		open       bool
		indent     string
		tabs       bool // the JVM indents its own frames with tabs
		offset     int
		messageEnd int
	)
	if i := strings.Index(t.source, message); i >= 0 {
		messageEnd = i + len(message)
	}
	for i := range t.lines {
		l := &t.lines[i]
		switch {
		case l.frame != nil && !l.inDump && l.frame.language != golang:
			isJVM := l.frame.language == jvm
			if !open || isJVM && l.indent() != indent {
				indent = l.indent()
				runs = append(runs, run{inMessage: offset < messageEnd, spaced: isJVM && !strings.HasPrefix(indent, "\t")})
				tabs = tabs || isJVM && strings.HasPrefix(indent, "\t")
			}
			runs[len(runs)-1].stack, open = append(runs[len(runs)-1].stack, l.frame), true
		case !l.inStack && l.role != blank:
			open = false
		}
		offset += len(l.raw) + 1
	}
	var stacks []stack
	for _, r := range runs {
		if (!r.inMessage || runs[len(runs)-1].inMessage) && (!r.spaced || !tabs) {
			if t.python {
				slices.Reverse(r.stack)
			}
			stacks = append(stacks, r.stack)
		}
	}
	if t.python {
		slices.Reverse(stacks)
	}
	return stacks
}

// mentionedPlace finds the first "file.ext:12" in the failure's own lines, for runners that write no stack.
func (t *text) mentionedPlace() testdelta.Place {
	for i := 0; i < len(t.lines) && !t.isGo; i++ {
		if l := &t.lines[i]; l.role == says {
			if file, line := mention(l.text); line > 0 && !IsLibraryPath(file) && baseName(file) != goTestingFile {
				return testdelta.Place{File: file, Line: line}
			}
		}
	}
	return testdelta.Place{}
}

func mention(text string) (file string, line int) {
	start := 0
	for i := range min(len(text), maxFrame) {
		switch text[i] {
		case ' ', '\t', '(', '[', '"', '\'':
			start = i + 1
		case ':':
			if line, _ = leadingNumber(strings.TrimPrefix(text[i+1:], "line ")); line == 0 {
				continue
			}
			if file = strings.TrimPrefix(text[start:i], "file://"); isSourceFile(file) {
				if isWholePath(text, start, i) {
					file = text[:i]
				}
				return file, line
			}
			start = i + 1
		}
	}
	return "", 0
}

// isWholePath reports whether the word from start to end continues an absolute path
// with spaces that starts the line, as in a compiler's "/gift cards/a.cc:7: error".
func isWholePath(text string, start, end int) bool {
	_, rest := leadingNumber(text[end+1:])
	return start > 0 && isAbsolute(text) && strings.HasPrefix(rest, ":") && !strings.Contains(text[:end], ": ") &&
		strings.IndexAny(text[start:end], `/\`) > 0 && text[start] != '.'
}

// place returns the frame without what harmless edits change in its function's name.
func (f *frame) place() testdelta.Place {
	p := f.Place
	switch f.language {
	case jvm:
		p.Function = withoutNumbers(strings.Replace(p.Function, ".lambda$", ".", 1), "$", "$lambda-", "_closure", "$spock_feature_")
	case dotnet:
		p.Function = withoutNumbers(p.Function, "__DisplayClass", ">b__", ">d__", "|")
	case golang:
		for _, closure := range [...]string{".func", ".gowrap", ".deferwrap", "-range", ".init."} {
			p.Function = beforeNumbered(p.Function, closure)
		}
	}
	return p
}

// withoutNumbers drops the numbers that a compiler counts up after any of the marks.
func withoutNumbers(name string, marks ...string) string {
	var kept []byte
	from := 0
	for i := 0; i < len(name); i++ {
		if isDigit(name[i]) && hasSuffix(name[:i], marks...) {
			kept = append(kept, strings.TrimSuffix(name[from:i], "$")...)
			from = len(name) - len(strings.TrimLeft(name[i:], digits+"_"))
			i = from - 1
		}
	}
	return string(kept) + name[from:]
}

// beforeNumbered cuts a name at the first mark that a number follows.
func beforeNumbered(name, mark string) string {
	for from := strings.LastIndexByte(name, '/') + 1; ; {
		i := strings.Index(name[from:], mark)
		if i < 0 {
			return name
		}
		if from += i + len(mark); from < len(name) && isDigit(name[from]) {
			return name[:from-len(mark)]
		}
	}
}
