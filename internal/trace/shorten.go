package trace

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// maxShownLine bounds a line of a trace that was too long, in bytes.
const maxShownLine = failtext.MaxTrace / 8

// Shorten bounds a trace of r's test as [Explain] does.
func Shorten(r *testdelta.Result, trace string) string {
	if trace = strings.TrimSpace(trace); len(trace) <= failtext.MaxTrace {
		return trace
	}
	return scanTrace(trace).shorten(newTest(r))
}

// shorten returns the text within [failtext.MaxTrace]. It keeps the start, the
// causes, the project's frames and the end. A mark stands for each gap.
func (t *text) shorten(in test) string {
	if whole := strings.TrimSpace(t.source); len(whole) <= failtext.MaxTrace {
		if len(t.source) > failtext.MaxTrace {
			return strings.Clone(whole)
		}
		return whole
	}
	const gap = len(failtext.Mark) + 1
	kept, size := make([]bool, len(t.lines)), gap
	// keep takes a line unless the text would then be over a number of eighths of the limit.
	keep := func(i, eighths int) bool {
		if kept[i] {
			return true
		}
		cost := min(len(t.lines[i].raw), maxShownLine) + 1
		if (i == 0 || !kept[i-1]) && (i+1 == len(kept) || !kept[i+1]) {
			cost += gap
		}
		if size+cost > failtext.MaxTrace/8*eighths {
			return false
		}
		kept[i], size = true, size+cost
		return true
	}
	keepStart := func(eighths int) {
		for i := 0; i < len(kept) && keep(i, eighths); i++ {
			continue
		}
	}
	// keepOwn takes the project's frames: all, or the first of each stack.
	keepOwn := func(all bool, eighths int) {
		found := false
		for i, l := range t.lines {
			if l.frame != nil && !l.inDump && (all || !found) && in.rank(l.frame) >= notKnownLibrary {
				if found = keep(i, eighths); found && l.frame.language == golang && i+1 < len(kept) {
					keep(i+1, eighths) // its file
				}
			}
			found = found && l.role != says
		}
	}
	keepStart(2)
	for i, l := range t.lines {
		if isCause(l.text) || isPytestError(l) || t.crash != "" && i == t.crashLine {
			keep(i, 5)
		}
	}
	keepOwn(false, 6)
	keepOwn(true, 7)
	for i, room := len(kept)-1, size/(failtext.MaxTrace/8)+2; i >= 0 && keep(i, min(room, 8)); i-- {
		continue
	}
	keepStart(8)

	var b strings.Builder
	for i, l := range t.lines {
		if kept[i] {
			b.WriteString(failtext.Clip(l.raw, maxShownLine) + "\n")
		} else if i == 0 || kept[i-1] {
			b.WriteString(failtext.Mark + "\n")
		}
	}
	return strings.TrimSpace(b.String())
}
