package runner

import (
	"context"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/lazy"
)

// usualReports returns where runners write by default. No glob walks the whole tree.
func usualReports() []string {
	const built = "{target/surefire-reports,target/failsafe-reports,build/test-results/*}/*.xml"
	return []string{"*.xml", "*/*.xml", built, "*/" + built}
}

// guessTests looks for tests in a command's output and in the files that it
// wrote to the usual places. Nobody asked for these, so what does not load is no error.
// If the report was printed, cut takes it out of the output.
func guessTests(ctx context.Context, e Ended) (_ *testdelta.Run, cut func(string) string) {
	load := func(format string, paths ...string) *testdelta.Run {
		run, err := Ended{Dir: e.Dir, Reports: paths, first: e.first}.Load(ctx, formats.Loader{Only: format})
		if err != nil || format != "gotest" && !slices.ContainsFunc(run.Results, func(r testdelta.Result) bool { return !r.Ownerless }) {
			return new(testdelta.Run)
		}
		return run
	}
	for _, printed := range []struct {
		format string
		cut    func(string) string
	}{{"gotest", withoutEvents}, {"junit", withoutJUnit}, {"tap", withoutTAP}} {
		if run := load(printed.format, e.Output); len(run.Results) > 0 {
			return run, printed.cut
		}
	}
	return load("", e.Reports...), nil
}

// withoutEvents drops the events of go test -json.
func withoutEvents(output string) string { return goEvent().ReplaceAllLiteralString(output, "") }

var (
	goEvent   = lazy.Regexp(`(?m)^\{"(Time|Action|ImportPath)":.*$`)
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
