package verify

import (
	"context"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/lazy"
)

// guessesReports reports whether nothing says where a task's tests are to be found.
func (t *task) guessesReports() bool { return len(t.Report) == 0 && t.goTest == nil }

// reportGlobs returns where a task may write reports.
func (t *task) reportGlobs() []string {
	if t.guessesReports() {
		return usualReports()
	}
	return t.Report
}

// usualReports returns where runners write by default. No glob walks the whole tree.
func usualReports() []string {
	const built = "{target/surefire-reports,target/failsafe-reports,build/test-results/*}/*.xml"
	return []string{"*.xml", "*/*.xml", built, "*/" + built}
}

// guessTests looks for tests in a command's output and, if it failed, in the files it
// wrote to the usual places. Nobody asked for these, so what does not load is no error.
// If the report was printed, cut takes it out of the output.
func guessTests(ctx context.Context, dir string, before reports, e exit) (_ []testdelta.Result, cut func(string) string) {
	load := func(format string, paths ...string) []testdelta.Result {
		run, err := formats.Loader{PassOver: true, Only: format}.Load(ctx, paths...)
		if err != nil || !slices.ContainsFunc(run.Results, func(r testdelta.Result) bool { return !r.Ownerless }) {
			return nil
		}
		return run.Results
	}
	if results := load("junit", e.output); results != nil {
		return results, withoutJUnit
	}
	if results := load("tap", e.output); results != nil {
		return results, withoutTAP
	}
	if e.code != 0 {
		after, _ := listReports(dir, usualReports()) // the globs are sound
		if fresh := after.since(before); len(fresh) > 0 {
			return load("", fresh...), nil
		}
	}
	return nil, nil
}

var (
	junitText = lazy.Regexp(`(?s)<\?xml.*?\?>|<testsuites\b.*?</testsuites>|<testsuite\b.*?</testsuite>`)
	tapLine   = lazy.Regexp(`^(TAP version \d+$|\d+\.\.\d+\s*(#|$)|(not )?ok( |$)|#)`)
	// banner is what npm and Yarn print before a script's own output.
	banner = lazy.Regexp(`^\s*(> \S+@\S+ \S+|> \S+|yarn run v\S+)\n[>$] .*\n`)
)

func withoutJUnit(output string) string { return junitText().ReplaceAllLiteralString(output, "") }

// withoutTAP drops a stream's plans, tests, comments and YAML blocks. It keeps the
// comments in which Node reports an error that came after its test had ended.
func withoutTAP(output string) string {
	var (
		rest  strings.Builder
		block string // the indent of the open YAML block
	)
	for line := range strings.Lines(banner().ReplaceAllLiteralString(output, "")) {
		switch text := strings.TrimSpace(line); {
		case text == "":
		case block != "" && strings.HasPrefix(line, block):
			if strings.HasPrefix(line, block+"...") {
				block = ""
			}
		case text == "---":
			block, _, _ = strings.Cut(line, text)
		default:
			block = ""
			late := strings.HasPrefix(text, "# ") && strings.Contains(text, "asynchronous activity after the test ended")
			if late || !tapLine().MatchString(text) {
				rest.WriteString(line)
			}
		}
	}
	return rest.String()
}
