package trace

import (
	"slices"
	"strings"
)

// markPythonFrames marks the frames of a traceback, and the source lines under them.
func (t *text) markPythonFrames() {
	margin := func(l *line) int { return len(l.raw) - len(strings.TrimLeft(l.raw, " |")) } // a group has bars
	for i := 0; i < len(t.lines); i++ {
		l := &t.lines[i]
		if l.role != says || len(l.text) > maxFrame {
			continue
		}
		if strings.HasSuffix(l.text, "Traceback (most recent call last):") || joinsExceptions(l.text) {
			l.role = quoted
		}
		rest, isFile := strings.CutPrefix(strings.TrimLeft(l.raw, " |"), `File "`)
		if !isFile {
			continue
		}
		file, rest, _ := strings.Cut(rest, `", line `)
		n, rest := leadingNumber(rest)
		if n == 0 || rest != "" && !strings.HasPrefix(rest, ", in ") {
			continue
		}
		l.role, l.frame, t.python = quoted, newFrame(other, strings.TrimPrefix(rest, ", in "), file, n), true
		i = t.while(i+1, func(source *line) bool {
			if source.role != says || margin(source) <= margin(l) && !strings.HasPrefix(source.text, "[Previous line repeated") {
				return false
			}
			source.role, source.inStack = quoted, true
			return true
		}) - 1
	}
}

func joinsExceptions(text string) bool {
	return hasSuffix(text, "the direct cause of the following exception:", "the above exception, another exception occurred:")
}

// markUnittestOutput marks the output that unittest's --buffer adds to a traceback.
func (t *text) markUnittestOutput() {
	for i := 1; t.python && i < len(t.lines); i++ {
		if raw := t.lines[i].raw; t.lines[i-1].role == blank && (raw == "Stdout:" || raw == "Stderr:") {
			t.mark(i, len(t.lines), varies)
			return
		}
	}
}

func isPytestError(l line) bool { return strings.HasPrefix(l.raw, "E   ") || l.raw == "E" }

// markPytest marks pytest's layout, in which only the lines after an "E" tell what went wrong.
func (t *text) markPytest() {
	if t.isGo || !slices.ContainsFunc(t.lines, isPytestError) ||
		!isPytestError(t.lines[t.first()]) && !slices.ContainsFunc(t.lines, func(l line) bool { f, _ := pytestFrame(l.raw); return f != nil }) {
		return
	}
	t.python = true
	function := "" // of the source that is being quoted
	// A cause that was never raised has no frames, and pytest prints it first, with no "E".
	cause := t.while(0, func(l *line) bool { return !isPytestError(*l) && !joinsExceptions(l.text) })
	if cause == len(t.lines) || isPytestError(t.lines[cause]) {
		cause = 0
	}
	for i := cause; i < len(t.lines); i++ {
		l := &t.lines[i]
		switch {
		case l.role != says:
		case strings.HasPrefix(l.raw, "---") && strings.Contains(l.raw, "- Captured "):
			t.mark(i, len(t.lines), varies)
		case isPytestError(*l):
			if l.text, l.inStack = strings.TrimSpace(l.text[1:]), true; l.text == "" {
				l.role = quoted
			}
		case joinsExceptions(l.text):
			l.role = quoted
		default:
			l.role, l.inStack = quoted, true
			if _, def, ok := strings.Cut(l.text, "def "); ok && function == "" && hasPrefix(l.text, "def ", "async def ") {
				function, _, _ = strings.Cut(def, "(")
			}
			if f, _ := pytestFrame(l.raw); f != nil {
				if l.frame = f; f.Function == "" {
					f.Function = function
				}
				function = ""
			}
		}
	}
}

// pytestFrame reads "cart.py:12: in pay", "cart.py:12: " or "cart.py:12: KeyError".
func pytestFrame(raw string) (f *frame, kind string) {
	file, rest, ok := strings.Cut(raw, ".py:")
	n, rest := leadingNumber(rest)
	if !ok || n == 0 || file == "" || len(raw) > maxFrame || hasPrefix(file, " ", ">", "E  ") || strings.Contains(file, " = ") {
		return nil, ""
	}
	rest = strings.TrimSpace(strings.TrimPrefix(rest, ":"))
	if function, ok := strings.CutPrefix(rest, "in "); ok {
		return newFrame(other, function, raw[:len(file)+len(".py")], n), ""
	}
	if typeName(rest) != rest {
		return nil, ""
	}
	return newFrame(other, "", raw[:len(file)+len(".py")], n), rest
}

// pythonKind returns the type of the last exception, without its module, as pytest gives it.
func (t *text) pythonKind() string {
	last := len(t.lines) - 1
	for last >= 0 && t.lines[last].frame == nil {
		last--
	}
	if last < 0 {
		return ""
	}
	if _, kind := pytestFrame(t.lines[last].raw); kind != "" {
		return kind
	}
	next := t.while(last, func(l *line) bool { return l.role != says })
	if next == len(t.lines) {
		return ""
	}
	text := strings.TrimLeft(t.lines[next].text, " |")
	if strings.HasPrefix(text, "assert ") {
		return "AssertionError"
	}
	name := typeName(text)
	return name[strings.LastIndexByte(name, '.')+1:]
}
