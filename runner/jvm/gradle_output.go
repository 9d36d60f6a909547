package jvm

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/findings"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner"
)

// taskSuite is the suite of a failed task.
const taskSuite = "gradle"

// cacheMemo is the key of the folder in which the user's own run had the configuration
// cache on. The other keys of [runner.Outcome.Memo] are the tasks that it got to.
const cacheMemo = "configuration cache"

// gradleOutput is what Gradle printed, as far as the reports do not say it.
type gradleOutput struct {
	outcomes map[string]string   // by task, such as "UP-TO-DATE"; empty if it ran and passed
	told     map[string][]string // the tasks that the init script named, by what it said of them
	failures []*text             // each "What went wrong"
	redTasks map[string]bool     // the lines that say that a task had failing tests
	said     text                // all before the failures, but for what is about tests
	// configurationCache is set if Gradle spoke of that.
	configurationCache bool
}

var (
	// testEvent starts what Gradle prints of a test. The rest is indented.
	testEvent  = lazy.Regexp(`^\S.* > .* (FAILED|PASSED|SKIPPED|STARTED|STANDARD_OUT|STANDARD_ERROR)$|^\d+ tests? completed, |^` + failingTests)
	failedTask = lazy.Regexp(`^(?:Execution failed for|.* found with the configuration of) task '([^']+)'`)
	testCrash  = lazy.Regexp(`Gradle Test Executor|Test process encountered`)
)

const failingTests = "There were failing tests"

func readGradleOutput(path string) (*gradleOutput, error) {
	o := &gradleOutput{outcomes: map[string]string{}, told: map[string][]string{}, redTasks: map[string]bool{}}
	var (
		open          *text
		inTest, ended bool
	)
	return o, eachLine(path, func(line string) {
		if strings.HasPrefix(strings.TrimPrefix(line, "> "), failingTests) {
			o.redTasks[strings.TrimPrefix(line, "> ")] = true
		}
		o.configurationCache = o.configurationCache || strings.Contains(line, "onfiguration cache")
		switch {
		case strings.HasPrefix(line, "> Task :"):
			task, outcome, _ := strings.Cut(line[len("> Task "):], " ")
			o.outcomes[task], inTest = cmp.Or(outcome, o.outcomes[task]), false
		case strings.HasPrefix(line, "testdelta: "):
			what, task, _ := strings.Cut(line[len("testdelta: "):], " ")
			o.told[what] = append(o.told[what], task)
		case line == "* What went wrong:":
			open = new(text)
			o.failures = append(o.failures, open)
		case line == "* Try:" || line == "* Exception is:":
			open = nil
		case open != nil:
			open.add(line)
		case strings.HasPrefix(line, "FAILURE: Build "):
			ended = true
		case ended || line == "" || strings.HasPrefix(line, "[Incubating] ") || inTest && line[0] <= ' ':
		default:
			if inTest = testEvent().MatchString(line); !inTest {
				o.said.add(line)
			}
		}
	})
}

func (g *gradleRun) read(ctx context.Context, e runner.Ended) (*testdelta.Run, error) {
	o, err := readGradleOutput(e.Output)
	if err != nil {
		return nil, err
	}
	folders, files := g.folders(o)
	run, err := load(ctx, e, folders, slices.Compact(slices.Sorted(slices.Values(append(files, e.Reports...)))))
	if err != nil {
		return nil, err
	}
	red := len(slices.DeleteFunc(folders, func(f folder) bool { return !f.red }))
	tasks, whole := o.results(e.Code, red)
	run.Results = slices.Concat(run.Results, tasks, g.askedFor(o, tasks, whole))
	if whole.Status == testdelta.Unknown && len(tasks) > 0 && lacksAny(run, g.req.Tests) {
		whole = failure(testdelta.ID{}, tasks[0].Message) // such as a compiler's, which may be why the tests are missing
	} else if len(run.Results) == 0 && e.Code == 0 && g.req.First == nil {
		whole = testdelta.Result{Status: testdelta.Passed, Duration: e.Took} // all was up to date, or it has no tests to run
	}
	if whole.Status != testdelta.Unknown {
		run.Results = append(run.Results, whole)
	}
	if g.req.First != nil {
		e.Traits.LeftOut = o.leftOut(whole, g.req.First.Memo)
		return run, nil
	}
	for task := range o.outcomes {
		e.Memo[task] = "ran"
	}
	if o.configurationCache && !testCrash().MatchString(whole.Message) {
		e.Memo[cacheMemo] = g.root
	}
	return run, nil
}

// folders returns the folders of reports, and the files in those whose tasks Gradle did not need to run.
func (g *gradleRun) folders(o *gradleOutput) (folders []folder, cached []string) {
	for _, project := range g.projects {
		entries, _ := os.ReadDir(g.results(project)) // it may have no tests
		for _, entry := range entries {
			f := folder{path: filepath.Join(g.results(project), entry.Name()), scope: scopeOf(project, entry.Name())}
			// A project may have only its folder's own name.
			outcome, ok := o.outcomes[f.scope]
			if !ok {
				outcome = o.outcomes[scopeOf(filepath.Base(project), entry.Name())]
			}
			if f.cached = outcome == "UP-TO-DATE" || outcome == "FROM-CACHE"; f.cached {
				files, _ := os.ReadDir(f.path)
				for _, file := range files {
					cached = append(cached, filepath.Join(f.path, file.Name()))
				}
			}
			folders = append(folders, f)
		}
	}
	return folders, cached
}

// results returns the failed tasks that are not tests, and the command's own failure, if it has one.
// Failures were read from red folders.
func (o *gradleOutput) results(code, red int) (tasks []testdelta.Result, whole testdelta.Result) {
	for _, f := range o.failures {
		switch text, task := f.String(), failedTask().FindStringSubmatch(f.String()); {
		case task == nil || testCrash().MatchString(text):
			whole = failure(testdelta.ID{}, text)
		case !strings.Contains(text, "\n> "+failingTests):
			// Which task printed a line is not known, since the two streams are not in step.
			tasks = append(tasks, failure(testdelta.ID{Suite: taskSuite, Name: task[1]}, findings.In(text+o.said.String())))
		}
	}
	switch {
	case whole.Status != testdelta.Unknown:
	case len(o.told["exited"]) > 0:
		whole = failure(testdelta.ID{}, "a test of "+o.told["exited"][0]+" ended its JVM")
	case len(o.redTasks) > red:
		whole = failure(testdelta.ID{}, "")
		whole.Trace = "Gradle has failing tests that are not reported in build/test-results: name the reports with --report"
	case code != 0 && len(o.failures) == 0 && red > 0:
		whole = failure(testdelta.ID{}, "")
		whole.Trace = "Gradle failed, and did not say that tests were the cause"
	}
	return tasks, whole
}

// askedFor returns a result for each failure of the build that a rerun was asked for, and did not have.
// One that the rerun could not have had is skipped, or it would pass for a flake.
func (g *gradleRun) askedFor(o *gradleOutput, failed []testdelta.Result, whole testdelta.Result) (results []testdelta.Result) {
	for _, t := range g.req.Tests {
		r := testdelta.Result{ID: t.ID, Status: testdelta.Skipped}
		mayBeOfCache := g.req.First.Memo[cacheMemo] == g.root // which a rerun has off
		switch outcome, ran := o.outcomes[t.Name]; {
		case t.Scope != "" || slices.ContainsFunc(failed, func(r testdelta.Result) bool { return r.ID == t.ID }):
			continue
		case t.Suite != taskSuite && (!mayBeOfCache || whole.Status.Red()):
			continue
		case ran && outcome != "SKIPPED" && outcome != "FAILED" && !mayBeOfCache:
			r.Status = testdelta.Passed
		}
		results = append(results, r)
	}
	return results
}

// lacksAny reports whether a run has nothing of the class of one of some tests.
func lacksAny(run *testdelta.Run, tests []runner.Test) bool {
	suites := map[string]bool{}
	for i := range run.Results {
		suites[run.Results[i].Suite] = true
	}
	return slices.ContainsFunc(tests, func(t runner.Test) bool { return t.Scope != "" && !suites[t.Suite] })
}

// leftOut says what a rerun could not run, if anything.
func (o *gradleOutput) leftOut(whole testdelta.Result, ranFirst map[string]string) string {
	for _, task := range slices.Concat(o.told["tests"], o.told["checks"]) {
		if outcome, ran := o.outcomes[task]; !ran {
			return "a task that fails keeps " + task + " from running"
		} else if outcome == "FAILED" && slices.Contains(o.told["tests"], task) {
			return task + " ends early, so some of its tests never run"
		}
	}
	if whole.Status.Red() {
		return "the build or its tests' JVM ends early, so some tests never run"
	}
	for _, task := range o.told["unknown"] {
		if ranFirst[task] == "" {
			return "a failure keeps " + task + ` from running, and a rerun leaves it out: if it only checks, give it the group "verification"`
		}
	}
	return ""
}
