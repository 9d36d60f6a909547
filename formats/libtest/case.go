package libtest

import (
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

var statuses = map[string]testdelta.Status{
	"ok": testdelta.Passed, "failed": testdelta.Failed, "ignored": testdelta.Skipped, "allowed_failure": testdelta.Skipped,
}

// end adds the result of a test.
func (p *parser) end(e *event) {
	name, attempts := e.name, 1
	// nextest ends a test that it retried as "name#3".
	if i := strings.LastIndexByte(name, '#'); i > 0 && !p.running[name] && isNextest(name) {
		if n, err := strconv.Atoi(name[i+1:]); err == nil && n > 1 {
			name, attempts = name[:i], n
		}
	}
	delete(p.running, name)
	r := p.named(name)
	r.Status, r.Duration = statuses[e.event], e.duration
	switch {
	case e.kind == "bench":
		r.Status = testdelta.Passed
	case r.Status == testdelta.Skipped:
		p.unlistedSkips--
		trace.Explain(&r, trace.Failure{Message: e.message})
	case r.Status == testdelta.Failed:
		p.unlistedFailures--
		if e.reason == "time limit exceeded" {
			r.Status = testdelta.Broken
		}
		out := output(e.stdout)
		trace.Explain(&r, failures(out, strings.TrimSpace(e.message+"\n"+e.reason), testdelta.Place{File: r.File, Line: r.Line})...)
		if _, frames, ok := strings.Cut(out, "\nstack backtrace:\n"); ok && r.Trace == "" {
			r.Trace = strings.Clone(failtext.Clip(frames, failtext.MaxTrace))
		}
	}
	r.Retries = jsonreport.Retries(&r, attempts-1)
	p.Add(r)
}

// isNextest knows nextest's names: "package::binary$path".
func isNextest(name string) bool {
	binary, _, found := strings.Cut(name, "$")
	return found && strings.Contains(binary, "::") && !strings.Contains(binary, " ")
}

// doctest is a name such as "src/lib.rs - Cart::pay (line 12) - compile fail".
var doctest = lazy.Regexp(`^(.+?) - (.*?) ?\(line (\d{1,9})\)`)

// named returns a result that has only what a name in the report tells.
func (p *parser) named(name string) (r testdelta.Result) {
	r.Name, r.Scope = name, p.binary
	if isNextest(name) {
		r.Suite, r.Name, _ = strings.Cut(name, "$")
		r.Suite, _, _ = strings.Cut(r.Suite, "@stress-")
	} else if strings.Contains(name, "(line ") {
		if match := doctest().FindStringSubmatch(name); match != nil {
			r.ID, r.File = jsonreport.InFile(match[1]), match[1]
			r.Name = strings.TrimSpace(match[2] + " (doctest)")
			r.Line, _ = strconv.Atoi(match[3]) // it has only digits
		}
	}
	return r
}

var (
	// panicStart is how a panic begins. Before Rust 1.73, its message comes before its place.
	panicStart = lazy.Regexp(`(?m)^thread '.*' (?:\(\d+\) )?panicked at (?:([^'\n].*):(\d{1,9}):\d+:$|'((?s:.*?))', (.+):(\d{1,9}):\d+$)`)
	// aside is what follows a panic's message and is no part of it.
	aside = lazy.Regexp(`(?m)^(?:stack backtrace:\n(?: +(?:\d+:|at) .*\n?)*|note: .*RUST_BACKTRACE.*\n?)`)
	// summary is the harness's own text, which nextest leaves around a test that should panic.
	summary = lazy.Regexp(`(?m)^(?:test .* \.\.\. FAILED|failures:(?:\n    \S.*)*|---- .* stdout ----|test result: FAILED\. .*)$`)
)

// output returns a failed test's output as clean text. Of a long one it keeps what follows the first panic.
func output(out string) string {
	if at := strings.Index(out, "\nthread '"); at > 0 && len(out) > failtext.MaxRead {
		out = out[at:]
	}
	return summary().ReplaceAllString(readtext.Clean(failtext.Clip(out, failtext.MaxRead)), "")
}

// failures finds what went wrong: a test's panics, what the harness said, or the error that it
// returned. What it printed counts only if it has none of these. A doctest's panic names a line
// of generated code, so the doctest's own place stands in.
func failures(out, said string, doctest testdelta.Place) []trace.Failure {
	var found jsonreport.Failures
	panics := panicStart().FindAllStringSubmatchIndex(out, -1)
	for i, at := range panics {
		end := len(out)
		if i+1 < len(panics) {
			end = panics[i+1][0]
		}
		group := func(n int) string { return out[max(at[2*n], 0):max(at[2*n+1], 0)] }
		f := trace.Failure{Message: group(3) + aside().ReplaceAllString(out[at[1]:end], ""), Place: doctest}
		if doctest.Line == 0 {
			f.Place.File = group(1) + group(4)
			f.Place.Line, _ = strconv.Atoi(group(2) + group(5)) // it has only digits
		}
		if jsonreport.IsAbsolute(f.Place.File) { // in a library, so only a backtrace has the project's own line
			f.Trace, f.Whole = out[at[0]:end], true
		}
		found.Add(f)
	}
	if len(panics) == 0 && said == "" {
		returned := strings.Index("\n"+out, "\nError: ")
		found.Add(trace.Failure{Message: aside().ReplaceAllString(out[max(returned, 0):], "")})
	}
	if said != "" {
		found.Add(trace.Failure{Message: said})
	}
	return found.All
}
