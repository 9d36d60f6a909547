package jvm

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/realpath"
	"github.com/testdelta/testdelta/runner"
)

// Maven runs Maven with Surefire 2.19 or later. A test's group is its class, with those nested in it.
//
// A rerun goes no further than the phase verify, and has only those goals of plugins that build or check.
type Maven struct{}

// Name returns "maven".
func (Maven) Name() string { return "maven" }

// Detect reports whether the command is mvn or mvnw, and may run tests.
func (Maven) Detect(c runner.Command) bool {
	cmd := parseMaven(c.Words())
	return cmd != nil && (len(cmd.goals) == 0 || cmd.lastPhase() >= 0 || slices.ContainsFunc(cmd.goals, testGoal().MatchString))
}

// mavenRun is one call of Maven.
type mavenRun struct {
	*mavenCommand
	reactor
	req     runner.Request
	folders []folder
	// unknown are the goals that a rerun dropped although they may be checks, and cut is set if it dropped any.
	unknown []string
	cut     bool
}

// Prepare implements [runner.Runner].
func (Maven) Prepare(c runner.Command, req runner.Request) (runner.Plan, error) {
	cmd := parseMaven(c.Words())
	if cmd == nil {
		return runner.Plan{}, errors.New("the command is not Maven")
	}
	dir, err := filepath.Abs(c.Dir)
	m := &mavenRun{mavenCommand: cmd, reactor: cmd.reactor(dir), req: req}
	// A failed test ends its module's build, and what else that has is not known.
	plan := runner.Plan{Command: c, NeedsOutput: true, Traits: runner.Traits{StopsEarly: req.First == nil}}
	for _, module := range m.modules {
		for _, plugin := range []string{"surefire", "failsafe"} {
			path := filepath.Join(m.root, module, "target", plugin+"-reports")
			m.folders, plan.Paths = append(m.folders, folder{path: path, scope: scopeOf(module, plugin)}), append(plan.Paths, path)
		}
	}
	if req.First != nil {
		plan.Extent, plan.Keep = m.narrow(), slices.Clone(plan.Paths)
		for _, module := range m.modules {
			target := filepath.Join(m.root, module, "target")
			plan.Keep = append(plan.Keep, filepath.Join(target, "jacoco.exec"), filepath.Join(target, "site", "jacoco"))
		}
		plan.Command = c.With(m.argv()...)
	}
	plan.Read = func(ctx context.Context, e runner.Ended) (*testdelta.Run, error) {
		if log := m.value("-l --log-file"); log != "" {
			e.Output = realpath.From(dir, log)
		}
		return m.read(ctx, e)
	}
	return plan, err
}

// maxSelection keeps a command line within the 8191 characters of Windows's cmd, which runs mvn.cmd.
const maxSelection = 4 << 10

var methodName = lazy.Regexp(`^([\pL_$][\pL\pN_$]*)([({\[].*)?$`)

// mavenSyntax cuts the parameters off a name, as from "pays{String}[2]", so all of them run.
var mavenSyntax = syntax{join: "#", method: func(name string) string {
	match := methodName().FindStringSubmatch(name)
	if match == nil {
		return ""
	} else if match[2] != "" {
		return match[1] + "*"
	}
	return name
}}

// narrow makes the command a rerun of the request's tests, and returns how much it then runs.
func (m *mavenRun) narrow() testdelta.Extent {
	m.drop("-q --quiet -l --log-file -ff --fail-fast -fn --fail-never -fae --fail-at-end -rf --resume-from -r --resume")
	m.add("--fail-at-end", "-Dmaven.test.failure.ignore=true", "-Dsurefire.skipAfterFailureCount=0",
		"-Dfailsafe.skipAfterFailureCount=0", "-Dmaven.build.cache.enabled=false")
	if m.value("-pl --projects") != "" { // or other modules come from the local repository, which may have the changed ones
		m.drop("-am --also-make")
		m.add("--also-make")
	}
	if !asksForBuild(m.req) {
		m.add("-Djacoco.skip=true")
	}
	m.add(strings.Fields(m.req.First.Memo[seedsMemo])...)
	if len(m.goals) == 0 {
		m.goals = strings.Fields(m.defaultGoal)
	}
	unit, integration, extent := mavenSelection(m.req.Tests, m.req.Extent)
	phase := "verify"
	if extent != testdelta.WithAll {
		m.add("-Dtest="+unit, "-Dit.test="+integration, "-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false",
			"-Dit.failIfNoSpecifiedTests=false", "-Dfailsafe.failIfNoSpecifiedTests=false")
		if integration == noClass && len(m.modules) > 1 {
			phase = "package" // a module may need another's jar
		} else if integration == noClass {
			phase = "test"
		}
	}
	m.unknown, m.cut = m.limitGoals(phase)
	return extent
}

// noClass selects no test.
const noClass = "NoSuchTestClass"

// mavenSelection returns the values that select tests for Surefire and for Failsafe, and how much they run.
func mavenSelection(tests []runner.Test, extent testdelta.Extent) (unit, integration string, _ testdelta.Extent) {
	byScope, extent := mavenSyntax.patterns(tests, extent)
	join := func(plugin string) string {
		var all []string
		for scope, patterns := range byScope {
			if strings.HasSuffix(scope, plugin) {
				all = append(all, patterns...)
			}
		}
		return cmp.Or(strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), ","), noClass)
	}
	if unit, integration = join(":surefire"), join(":failsafe"); len(unit)+len(integration) > maxSelection {
		return mavenSelection(tests, extent-1)
	}
	return unit, integration, extent
}

// Repeat implements [runner.Runner].
func (Maven) Repeat(c runner.Command, t runner.Test) runner.Command {
	cmd := parseMaven(c.Words())
	unit, integration, extent := mavenSelection([]runner.Test{t}, testdelta.Alone)
	if cmd == nil || extent == testdelta.WithAll {
		return c
	}
	if cmd.add("-Dtest="+unit, "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"); integration == noClass {
		cmd.limitGoals("package")
	} else {
		cmd.add("-Dit.test="+integration, "-Dit.failIfNoSpecifiedTests=false")
		cmd.limitGoals("verify")
	}
	return c.With(cmd.argv()...)
}
