package trace

import (
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
)

// markSourceExcerpts marks the numbered source lines that Jest, Vitest and
// Playwright quote. Only a pointer to one of them tells them from a table.
func (t *text) markSourceExcerpts() {
	for i := 0; i < len(t.lines); i++ {
		pointed := false
		end := t.while(i, func(l *line) bool {
			text, arrow := strings.CutPrefix(l.text, "> ")
			n, rest := leadingNumber(strings.TrimLeft(text, " "))
			rest, ok := strings.CutPrefix(strings.TrimPrefix(rest, " "), "|")
			caret := ok && n == 0 && strings.HasSuffix(rest, "^") && strings.Trim(rest, " \t^") == ""
			pointed = pointed || caret || ok && arrow && n > 0
			return caret || ok && n > 0
		})
		for ; i < end; i++ {
			if l := &t.lines[i]; pointed && l.role == says {
				l.role, l.inStack = quoted, true
			}
		}
	}
}

// markRSpec marks the source that RSpec quotes: the rest of the line, or else the lines up to a blank one.
func (t *text) markRSpec() {
	for i := 0; i < len(t.lines); i++ {
		text := t.lines[i].text
		if n, _ := leadingNumber(text); n > 0 { // "1.2) ", among several failures
			_, text, _ = strings.Cut(text, ") ")
		}
		source, ok := strings.CutPrefix(text, "Failure/Error:")
		if !ok {
			continue
		}
		end := i + 1
		if source == "" {
			if end = t.while(i, func(l *line) bool { return l.role == says }); end == len(t.lines) || t.lines[end].role != blank {
				i = end
				continue
			}
		}
		t.mark(i, end, quoted)
	}
}

// markThreadDumps marks the JVM threads that a message lists.
func (t *text) markThreadDumps() {
	for i := 0; i < len(t.lines); i++ {
		if !failtext.IsThread(t.lines[i].text) {
			continue
		}
		end := t.while(i+1, func(l *line) bool {
			return !isCause(l.text) && (l.role == blank || hasPrefix(l.raw, `"`, " ", "\t", "java.lang.Thread.State"))
		})
		// The exception's own frames follow its message, and start with a tab.
		own := end
		for own > i && t.lines[own-1].role == blank {
			own--
		}
		for own > i && t.lines[own-1].role == quoted && t.lines[own-1].indent() == "\t" {
			own--
		}
		for ; i < own; i++ {
			if l := &t.lines[i]; l.role != blank {
				l.role, l.inDump = varies, true
			}
		}
		i = end - 1
	}
}

func isCause(text string) bool {
	return hasPrefix(text, "Caused by: ", "Suppressed: ", "[cause]: ", "cause: ", "---> ", "--- Caused by:")
}

// markPlaywright marks the headings, attachments and logs of Playwright.
func (t *text) markPlaywright() {
	retried := false
	for i, first := 0, t.first(); i < len(t.lines); i++ {
		l := &t.lines[i]
		l.retried = retried
		ruled := hasSuffix(l.text, "───", "---", "===")
		switch {
		case l.role != says:
		case i == first && isPlaywrightTitle(l.text):
			l.role = quoted
		case ruled && strings.HasPrefix(l.text, "Retry #"):
			l.role, retried = varies, true
		case ruled && strings.HasPrefix(l.text, "attachment #"):
			end := t.while(i, func(l *line) bool { return l.role == blank || strings.Trim(l.text, "─-") != "" })
			if end == len(t.lines) {
				return
			}
			t.mark(i, end+1, varies)
		case l.text == "Browser logs:", hasPrefix(l.text, "Error Context: ", "<launching> ", "<launched> ", "[pid="),
			hasPrefix(l.text, "Received: ", "Previous: ", "Diff: ") && strings.Contains(l.text, "test-results") && strings.HasSuffix(l.text, ".png"):
			l.role = varies
		case l.text == "Call log:":
			t.markCallLog(i, t.while(i+1, func(l *line) bool { return strings.HasPrefix(l.text, "- ") || isRepeat(l.text) }))
		case ruled && strings.HasPrefix(l.text, "=====") && strings.Trim(l.text, "=") == " logs ": // older versions
			end := t.while(i, func(l *line) bool { return strings.Trim(l.text, "=") != "" })
			if end == len(t.lines) {
				return
			}
			t.markCallLog(i, end+1)
		}
	}
}

// isPlaywrightTitle knows "[firefox] › cart.spec.js:7:1 › pays".
func isPlaywrightTitle(text string) bool {
	if strings.HasPrefix(text, "[") {
		_, text, _ = strings.Cut(text, "] › ")
	}
	where, _, ok := strings.Cut(text, " › ")
	file, line := position(where)
	return ok && line > 0 && isSourceFile(file)
}

// isRepeat knows "3 × waiting for element".
func isRepeat(text string) bool {
	n, rest := leadingNumber(text)
	return n > 0 && strings.HasPrefix(rest, " × ")
}

// markCallLog leaves what a call waited for. How far it got, and how often it tried, varies.
func (t *text) markCallLog(i, end int) {
	r, found := quoted, false
	for ; i < end; i++ {
		l := &t.lines[i]
		if isRepeat(l.text) {
			r = varies
		}
		if !found && hasPrefix(strings.TrimPrefix(l.text, "- "), "waiting for ", "navigating to ", "→ ") {
			found = true
		} else {
			t.mark(i, i+1, r)
		}
	}
}
