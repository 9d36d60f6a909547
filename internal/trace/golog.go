package trace

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
)

const (
	// goIndent is what package testing puts before the lines of t.Log and t.Error.
	goIndent = "    "
	// goTestingFile is where package testing reports from, when it speaks for itself.
	goTestingFile = "testing.go"
	// RaceStart is the first line of the report of a data race.
	RaceStart = "WARNING: DATA RACE"
	// RaceEnd is the line after it.
	RaceEnd = "=================="
	// RaceDetected is what package testing says of each test that ran during a race.
	RaceDetected = "race detected during execution of "
)

// goLog is what a text holds of Go's output.
type goLog struct {
	isGo      bool   // it is the output of a test that logged, raced or crashed
	crash     string // the line that starts a panic or a fatal error
	crashLine int
	raced     bool
	entries   []goEntry
	goStacks  []goStack
}

// goEntry is one call of t.Log, t.Error or the like.
type goEntry struct {
	testdelta.Place
	start, end int // its lines
}

// GoPosition cuts a leading "file.go:12:" or "file.go:12:3:" from text. The line is 0 if there is none.
func GoPosition(text string) (file string, line int, rest string) {
	end := strings.Index(text[:min(len(text), maxFrame)], ".go:") + len(".go")
	if end <= len(".go") || strings.ContainsAny(text[:end], "\t\n") || strings.Contains(text[:end], " ") && !isAbsolute(text) {
		return "", 0, text
	}
	line, rest = leadingNumber(text[end+1:])
	rest, ok := strings.CutPrefix(rest, ":")
	if !ok || line == 0 {
		return "", 0, text
	}
	if column, after := leadingNumber(rest); column > 0 && strings.HasPrefix(after, ":") {
		rest = after[1:]
	}
	return text[:end], line, rest
}

// GluedGoEntry returns where an entry of t.Log or t.Error starts in a line after
// output that had no line end, or -1.
func GluedGoEntry(line string) int {
	for i := 1; ; i++ {
		n := strings.Index(line[min(i, len(line)):], goIndent)
		if n < 0 {
			return -1
		}
		if i += n; line[i-1] != ' ' && line[i-1] != '\t' {
			word, _, spaced := strings.Cut(line[i+len(goIndent):], " ")
			if _, n, rest := GoPosition(word); n > 0 && rest == "" && spaced {
				return i
			}
		}
	}
}

func isGoProgress(text string) bool {
	return text == "FAIL" || text == "PASS" || hasPrefix(text,
		"=== RUN", "=== PAUSE", "=== CONT", "=== NAME", "--- FAIL: ", "--- PASS: ", "--- SKIP: ", "FAIL\t", "exit status ")
}

// IsGoCrash reports whether a line starts a panic, a fatal error or the report of a signal.
func IsGoCrash[T string | []byte](line T) bool {
	for _, start := range [...]string{"panic: ", "fatal error: ", "SIGSEGV: ", "SIGABRT: ", "SIGQUIT: "} {
		if len(line) >= len(start) && string(line[:len(start)]) == start {
			return true
		}
	}
	return false
}

// markGoLog finds the entries and the crash in the output of a Go test. If it
// has either, or a race, the rest is what the test merely printed.
func (t *text) markGoLog() {
	first := t.first()
	if first == len(t.lines) {
		return
	}
	start := &t.lines[first]
	if file, _, _ := GoPosition(start.text); !isGoProgress(start.text) && !t.raced && (!IsGoCrash(start.raw) || t.goStacks == nil) &&
		(file == "" || !strings.HasPrefix(start.raw, goIndent) && !strings.HasSuffix(file, "_test.go") || isCompilerError(start.text)) {
		return
	}
	var printed []int
	for i := first; i < len(t.lines); i++ {
		switch l := &t.lines[i]; {
		case l.role != says:
		case isGoProgress(l.text):
			l.role = varies
		case IsGoCrash(l.raw):
			t.crash, t.crashLine = l.raw, i
			if dump := slices.IndexFunc(t.lines[i:], func(l line) bool { return l.role == varies || isGoProgress(l.text) }); dump > 0 {
				i += dump - 1
			} else {
				i = len(t.lines)
			}
		default:
			if end := t.goEntry(i, i == first); end > i {
				i = end - 1
			} else {
				printed = append(printed, i)
			}
		}
	}
	if t.isGo = t.entries != nil || t.crash != "" || t.raced; t.isGo {
		for _, i := range printed {
			t.lines[i].role = varies
		}
	}
}

// isCompilerError knows "cart_test.go:12:3: undefined: x" by its column.
func isCompilerError(text string) bool {
	file, _, rest := GoPosition(text)
	return strings.Count(text[len(file):len(text)-len(rest)], ":") > 2
}

// goEntry reads the entry at a line, if there is one, and returns its end. A
// report may have trimmed the first line.
func (t *text) goEntry(i int, first bool) (end int) {
	l := &t.lines[i]
	if file, _, _ := GoPosition(l.text); file == "" || !first && !strings.HasPrefix(l.raw, goIndent) {
		at := GluedGoEntry(l.raw)
		if at < 0 {
			return i
		}
		l.raw, l.text = l.raw[at:], strings.TrimSpace(l.raw[at:])
	}
	file, n, _ := GoPosition(l.text)
	depth := max(len(l.indent()), len(goIndent))
	end = t.while(i+1, func(l *line) bool {
		file, _, _ := GoPosition(l.text)
		return strings.HasPrefix(l.raw, goIndent) && (len(l.indent()) > depth || file == "" && !isGoProgress(l.text))
	})
	t.entries = append(t.entries, goEntry{testdelta.Place{File: file, Line: n}, i, end})
	return end
}

// markTestify marks the frames under testify's "Error Trace:".
func (t *text) markTestify() {
	for i := 0; i < len(t.lines); i++ {
		if !strings.HasPrefix(t.lines[i].text, "Error Trace:") {
			continue
		}
		i = t.while(i, func(l *line) bool {
			file, n := trailingNumber(strings.TrimSpace(strings.TrimPrefix(l.text, "Error Trace:")), ":")
			if n == 0 || !hasSuffix(file, ".go", ".s") || len(file) > maxFrame || strings.Contains(file, "\t") {
				return false
			}
			l.role, l.frame = quoted, newFrame(golang, "", file, n)
			return true
		})
	}
}

// appendEntryPlaces appends the line that each entry came from. Where testify
// lists the calls, the innermost and the outermost count.
func (t *text) appendEntryPlaces(places []testdelta.Place) []testdelta.Place {
	for _, e := range t.entries {
		var calls []testdelta.Place
		for _, l := range t.lines[e.start:e.end] {
			if f := l.frame; f != nil && f.Function == "" && !IsLibraryPath(f.File) && !contains(f.File, "/src/runtime/", "/src/reflect/") {
				calls = append(calls, f.Place)
			}
		}
		if baseName(e.File) != goTestingFile &&
			(calls == nil || slices.ContainsFunc(calls, func(p testdelta.Place) bool { return samePlace(p, e.Place) })) {
			places = append(places, e.Place)
		}
		if calls != nil {
			places = append(places, calls[0], calls[len(calls)-1])
		}
	}
	return places
}
