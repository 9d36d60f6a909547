package gotest

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// describe fills in the text, place and fingerprint of a test that failed or
// was skipped, given the races that were reported while it ran.
func (o *output) describe(res *testdelta.Result, races []byte, subtestFailed bool) {
	all := readtext.Clean(unglue(o.log() + string(o.panic)))
	entries, stray := splitEntries(all)
	if len(entries) == 0 {
		o.describePrinted(res, all, subtestFailed)
		return
	}
	log := strings.Join(entries, "")
	message := strings.TrimSpace(log)
	if failtext.Excerpt(message) != message {
		// The stream does not tell errors from logs. The first lines identify a
		// failure, so they must hold the last entry, which is where t.Fatal is.
		last := len(entries) - 1
		message = joinLines(entries[last], strings.Join(entries[:last], ""))
	}
	file, line, rest := trace.GoPosition(message)
	f := trace.Failure{Message: joinLines(rest, o.mark(false)), Whole: true}
	res.File, res.Line = strings.Clone(file), line
	if !res.Status.Red() {
		trace.Explain(res, f)
		return
	}
	// The entry that leads the message has the first place, unless there was a race.
	f.Trace = indent + strings.ReplaceAll(message, "\n", "\n"+indent)
	if strings.Contains(log, trace.RaceDetected) {
		f.Trace = readtext.Clean(string(races)) + f.Trace
		stray = stray || len(races) > 0
		if !strings.Contains(all, trace.RaceStart) {
			all = readtext.Clean(string(races)) + all
		}
	}
	trace.Explain(res, f)
	if stray {
		res.Trace = trace.Shorten(res, all)
	} else if res.Message == strings.TrimSpace(rest) {
		res.Trace = ""
	}
}

// describePrinted describes a test that reported nothing. What it merely printed
// may hold secrets, so it is no message for a history to keep. But an example
// has no other way to say how it failed, and nothing else tells the failures of
// a framework that prints them apart.
func (o *output) describePrinted(res *testdelta.Result, all string, subtestFailed bool) {
	printed := trace.Failure{Message: joinLines(all, o.mark(true))}
	switch {
	case strings.HasPrefix(res.Name, "Example"):
		trace.Explain(res, printed)
	case !res.Status.Red():
	case subtestFailed:
		res.Trace, res.Fingerprint = trace.Shorten(res, all), new(testdelta.Fingerprint)
	default:
		res.Trace, res.Fingerprint = trace.Shorten(res, all), trace.Fingerprint(res, "", printed.Message)
	}
}

// splitEntries returns an entry for each call of t.Log, t.Error and the like, and whether there is other text.
func splitEntries(log string) (entries []string, stray bool) {
	var entry strings.Builder
	inEntry := false
	for line := range strings.Lines(log) {
		rest, indented := strings.CutPrefix(line, indent)
		if file, _, _ := trace.GoPosition(strings.TrimLeft(rest, " ")); indented && file != "" && (!inEntry || rest[0] != ' ') {
			entries, inEntry = append(entries, entry.String()), true
			entry.Reset()
		}
		if inEntry = inEntry && indented; inEntry {
			entry.WriteString(rest)
		} else {
			stray = true
		}
	}
	return append(entries, entry.String())[1:], stray
}

// unglue starts a line for each entry that follows output with no line end.
func unglue(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for line := range strings.Lines(text) {
		for at := trace.GluedGoEntry(line); at >= 0; at = trace.GluedGoEntry(line) {
			b.WriteString(line[:at] + "\n")
			line = line[at:]
		}
		b.WriteString(line)
	}
	return b.String()
}

// disown makes res a failure that stands for many.
func disown(res *testdelta.Result, message, stack string) {
	res.Status, res.Ownerless = testdelta.Broken, true
	trace.Explain(res, trace.Failure{Message: readtext.Clean(message), Trace: readtext.Clean(stack), Whole: true})
}

var (
	goroutineDump = lazy.Regexp(`(?m)^(?:goroutine \d+ .*\]:|runtime stack:)$`)
	address       = lazy.Regexp(`\b0x[0-9a-f]+\b`)
	runningTime   = lazy.Regexp(`(?m)^(\t\t\S+) \([\dhms.]+\)$`)
)

// beforeDump returns what a crash says before it lists the goroutines.
func beforeDump(text string) string {
	if at := goroutineDump().FindStringIndex(text); at != nil {
		return text[:at[0]]
	}
	return text
}

// steady drops the addresses and times that differ between two runs of the same crash.
func steady(text string) string {
	return runningTime().ReplaceAllString(address().ReplaceAllString(text, "0x…"), "$1")
}

// joinLines joins the texts that are not blank.
func joinLines(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n")
}
