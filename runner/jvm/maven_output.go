package jvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner"
)

// The keys of [runner.Outcome.Memo]: the flags that repeat a random order, and the goal that failed.
const seedsMemo, goalMemo = "seeds", "goal"

// mavenOutput is what Maven printed, as far as the reports do not say it. A goal is named as in "check (default) @ core".
type mavenOutput struct {
	ran        map[string]bool
	failures   []*mavenFailure
	redFolders []string // where Surefire says that failures are reported
	crash      string   // the line that says that a test's JVM ended
	seeds      []string
	skipped    bool // a module was
	idle       bool // tests were skipped, or their results came from a cache
}

// mavenFailure is the failure of a goal.
type mavenFailure struct {
	goal    string
	ofTests bool
	text
}

var (
	goalStart  = lazy.Regexp(`\] --- \S+:(\S+ \(\S+\) @ \S+) ---$`)
	goalFailed = lazy.Regexp(`\[ERROR\] Failed to execute goal (?:\S+:(\S+ \(\S+\)) )?on project (\S+):`)
	seeReports = lazy.Regexp(`(?:Please refer to|See) (.+) for the individual test results`)
	seedFlag   = lazy.Regexp(`-D(surefire|failsafe)\.runOrder\.random\.seed=-?\d+`)
)

// crashSigns are how Surefire says that it lost tests. With failures ignored, it then exits with 0.
var crashSigns = []string{
	"The forked VM terminated", "There was a timeout", "There was an error in the forked process", "Error occurred in starting fork",
	"SurefireBooterForkException",
}

func readMavenOutput(path string) (*mavenOutput, error) {
	o := &mavenOutput{ran: map[string]bool{}}
	var open *mavenFailure
	// Tests may print a great deal, so a quick look comes before each regular expression.
	find := func(line, sign string, pattern func() *regexp.Regexp) []string {
		if !strings.Contains(line, sign) {
			return nil
		}
		return pattern().FindStringSubmatch(line)
	}
	return o, eachLine(path, func(line string) {
		has := func(sign string) bool { return strings.Contains(line, sign) }
		if match := find(line, "] --- ", goalStart); match != nil {
			o.ran[match[1]] = true
		} else if match := find(line, "Failed to execute goal", goalFailed); match != nil {
			open = &mavenFailure{goal: match[1] + " @ " + match[2]}
			o.failures = append(o.failures, open)
		} else if match := find(line, "To reproduce ordering", seedFlag); match != nil {
			o.seeds = append(o.seeds, match[0])
		}
		if match := find(line, "individual test results", seeReports); match != nil {
			if o.redFolders = append(o.redFolders, match[1]); open != nil {
				open.ofTests = true
			}
		}
		// A test may print such words too.
		if o.crash == "" && (len(o.redFolders)+len(o.failures) > 0 || has("[ERROR] ")) && slices.ContainsFunc(crashSigns, has) {
			o.crash = strings.TrimPrefix(line, "[ERROR] ")
		}
		o.skipped = o.skipped || strings.HasSuffix(line, " SKIPPED") && has("[INFO] ")
		o.idle = o.idle || has("] Tests are skipped") || has("] Found cached build")
		if open != nil {
			if open.add(strings.TrimPrefix(line, "[ERROR] ")); has("-> [Help ") {
				open = nil
			}
		}
	})
}

func (m *mavenRun) read(ctx context.Context, e runner.Ended) (*testdelta.Run, error) {
	o, err := readMavenOutput(e.Output)
	if err != nil {
		return nil, err
	}
	run, err := load(ctx, e, m.folders, e.Reports)
	if err != nil {
		return nil, err
	}
	if e.Memo[seedsMemo] = strings.Join(o.seeds[:min(len(o.seeds), 2)], " "); len(o.failures) > 0 {
		e.Memo[goalMemo] = o.failures[len(o.failures)-1].goal
	}
	whole, failed := m.buildFailure(o, e.Code, run.Counts().Red())
	switch {
	case failed:
		run.Results = append(run.Results, whole)
	case asksForBuild(m.req) && m.cut && !o.ran[m.req.First.Memo[goalMemo]]:
		// Or the failure would pass for a flake.
		run.Results = append(run.Results, testdelta.Result{Status: testdelta.Skipped, Message: "what failed may be among the goals that a rerun leaves out"})
	case len(run.Results) == 0 && o.idle && m.req.First == nil:
		run.Results = append(run.Results, testdelta.Result{Status: testdelta.Passed, Duration: e.Took})
	}
	if m.req.First != nil {
		e.Traits.LeftOut = m.leftOut(o, failed, run.Counts().Red())
	}
	return run, nil
}

// buildFailure returns the command's own failure, if the tests in the reports do not explain all that Maven said.
func (m *mavenRun) buildFailure(o *mavenOutput, code, red int) (_ testdelta.Result, failed bool) {
	var message strings.Builder
	for _, f := range o.failures {
		if !f.ofTests {
			message.WriteString(f.String())
		}
	}
	whole := failure(testdelta.ID{}, cmp.Or(o.crash, message.String()))
	unread := slices.IndexFunc(o.redFolders, func(path string) bool { return !m.isRed(path) })
	switch {
	case whole.Message != "":
	case unread >= 0:
		whole.Trace = fmt.Sprintf("Maven reports failures in %s, but none was read from there: name the reports with --report", o.redFolders[unread])
	case code != 0 && len(o.failures) == 0 && red > 0:
		whole.Trace = fmt.Sprintf("Maven exited with status %d, and did not say that tests were the cause", code)
	default:
		return whole, false
	}
	return whole, true
}

// isRed reports whether a failure was read from a folder.
func (m *mavenRun) isRed(path string) bool {
	named, _ := os.Stat(path) // nothing is the same as a folder that is missing
	return slices.ContainsFunc(m.folders, func(f folder) bool {
		if !f.red {
			return false
		}
		info, _ := os.Stat(f.path)
		return os.SameFile(named, info)
	})
}

// leftOut says what a rerun could not run, if anything.
func (m *mavenRun) leftOut(o *mavenOutput, failed bool, red int) string {
	switch {
	case o.crash != "":
		return "the tests' JVM ends early, so the tests after that never run"
	case failed:
		return "the build fails for more than its tests, and Maven runs nothing after that"
	case len(o.failures) > 0 && (o.skipped || m.lastPhase() > 0 || len(m.goals) > 1):
		return "the POM sets testFailureIgnore, so Maven cannot be made to go on after a failed test"
	case m.skipsTests && red > 0:
		return "the POM sets skipAfterFailureCount, so the tests after a failure never run"
	case len(m.unknown) > 0:
		return "a failure keeps " + m.unknown[0] + " from running, and a rerun leaves it out, since it may do more than check"
	}
	return ""
}
