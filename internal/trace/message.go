package trace

import (
	"math"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
)

// gistLines is how much of a trace stands in for a missing message.
const gistLines = 10

// Gist returns up to limit lines of a trace, or all if limit is negative: not
// blank lines, indented frames, goroutines' stacks or the Go runner's progress.
func Gist(trace string, limit int) string {
	var (
		kept   []string
		filter gistFilter
	)
	for raw := range strings.Lines(trace) {
		if len(kept) == limit {
			break
		}
		if filter.keeps(raw) {
			kept = append(kept, strings.TrimSpace(raw))
		}
	}
	return strings.Join(kept, "\n")
}

// gistFilter chooses the lines of a gist. Stored messages were made by its rules, so they must not change.
type gistFilter struct{ inGoroutine bool }

func (g *gistFilter) keeps(raw string) bool {
	text := strings.TrimSpace(raw)
	g.inGoroutine = g.inGoroutine && text != "" || strings.HasPrefix(text, "goroutine ") && strings.HasSuffix(text, "]:")
	return text != "" && !g.inGoroutine && !isGoProgress(text) && (raw[0] != ' ' && raw[0] != '\t' || !likeFrame(text))
}

func likeFrame(text string) bool {
	return strings.HasPrefix(text, "at ") && strings.ContainsAny(text, "(:") ||
		strings.HasPrefix(text, "... ") && strings.HasSuffix(text, " more")
}

// belongs reports whether a line goes into a message that has n lines so far. Quoted
// lines stay among the first, because history format 1 knows a failure by those.
func (l *line) belongs(n int) bool {
	return l.role == says || l.role == quoted && n < failtext.ExcerptLines
}

// gist returns the lines that stand in for a missing message, and marks them as taken.
func (t *text) gist(all bool) string {
	var (
		kept   []string
		filter gistFilter
		limit  = gistLines
	)
	if all {
		limit = math.MaxInt
	}
	for i := 0; i < len(t.lines) && len(kept) < limit; i++ {
		if l := &t.lines[i]; filter.keeps(l.raw) && l.belongs(len(kept)) {
			kept, l.taken = append(kept, strings.TrimSpace(plainMargin(l.raw))), true
		}
	}
	return strings.Join(kept, "\n")
}

// message returns the text without the lines that are no part of the failure.
func (t *text) message() string {
	var b strings.Builder
	b.Grow(len(t.source) + 1)
	n, dropping := 0, false
	for i := range t.lines {
		l := &t.lines[i]
		if l.role != blank {
			if dropping = !l.belongs(n); !dropping {
				n, l.taken = n+1, true
			}
		}
		if !dropping {
			b.WriteString(plainMargin(l.raw))
			b.WriteByte('\n')
		}
	}
	return strings.TrimSpace(b.String())
}

// hasDropped reports whether [text.message] left a line out.
func (t *text) hasDropped() bool {
	return slices.ContainsFunc(t.lines, func(l line) bool { return l.role != blank && !l.taken })
}

// appendLacking appends the lines of the failure that neither its message nor its gist has.
func (t *text) appendLacking(lines []string, message *text, kind string) []string {
	if !slices.ContainsFunc(t.lines, func(l line) bool { return l.role == says && !l.taken }) {
		return lines
	}
	spare := map[string]int{} // how often the message has a line that the trace has yet to repeat
	for _, l := range message.lines {
		spare[l.text]++
	}
	for _, l := range t.lines {
		if l.role != says {
			continue
		}
		text := l.text
		if rest, ok := strings.CutPrefix(text, kind); ok && (rest == "" || rest[0] == ':') && spare[text] == 0 {
			text = strings.TrimSpace(strings.TrimPrefix(rest, ":")) // a trace leads the message with its kind
		}
		switch n, seen := spare[text]; {
		case n > 0:
			spare[text]--
		case text == "" || l.retried && seen:
		default:
			if spare[text] = 0; !l.taken {
				lines = append(lines, l.text)
			}
		}
	}
	return lines
}

// cutMessage bounds a message, and returns the lines that it no longer has whole.
func cutMessage(message string, limit int) (start string, rest []string) {
	if len(message) <= limit {
		return strings.Clone(message), nil
	}
	end := strings.LastIndexByte(message[:limit-len(failtext.Mark)], '\n') + 1
	for line := range strings.Lines(message[end:]) {
		if line = strings.TrimSpace(line); line != "" {
			rest = append(rest, line)
		}
	}
	if end <= failtext.ExcerptBytes { // too little would be left
		return failtext.Clip(message, limit), rest
	}
	return message[:end] + failtext.Mark, rest
}

// joinLines joins as many lines as fit the limit, and ends in a mark if any text is lost.
func joinLines(lines []string, limit int, lost bool) string {
	size := len(failtext.Mark)
	for i, line := range lines {
		if size += len(line) + 1; size > limit {
			lines, lost = lines[:i], true
			break
		}
	}
	if lost && (len(lines) == 0 || !strings.HasSuffix(lines[len(lines)-1], failtext.Mark)) {
		lines = append(lines, failtext.Mark)
	}
	if len(lines) == 1 {
		return strings.Clone(lines[0]) // or it might keep a long trace alive
	}
	return strings.Join(lines, "\n")
}
