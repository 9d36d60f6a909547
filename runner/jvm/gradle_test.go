package jvm_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/jvm"
	"github.com/testdelta/testdelta/runner/runnertest"
)

// JUnit is Debian's. The lint prints a project's file "lint", and fails, if there is one.
const buildScript = `subprojects {
	apply plugin: 'java'
	dependencies {
		testImplementation fileTree(dir: '/usr/share/java', includes: ['junit-jupiter-api.jar', 'junit-jupiter-engine.jar',
			'junit-platform-commons.jar', 'junit-platform-engine.jar', 'junit-platform-launcher.jar', 'opentest4j.jar', 'apiguardian-api.jar'])
	}
	compileTestJava.options.encoding = 'UTF-8'
	test {
		useJUnitPlatform()
		systemProperty 'faults', '../faults'
		testLogging.exceptionFormat = 'full'
	}
	def findings = file('lint'), mark = providers.environmentVariable('PUBLISHED')
	check.dependsOn tasks.register('lint') {
		mustRunAfter 'test'
		doLast { if (findings.exists()) { System.err.println findings.text; throw new GradleException('lint failed') } }
	}
	tasks.register('publish') { doLast { new File(mark.get()).text = 'x' } }
	tasks.register('notify') { doLast { new File(mark.get()).text = 'x' } }
}`

func gradle(t *testing.T) runnertest.Project {
	runnertest.NeedExtra(t, "gradle")
	return runnertest.Project{
		Runner: jvm.Gradle{}, Command: gradleWith("test --continue"), FailFast: gradleWith("test --fail-fast"), Ignore: "build\n.gradle", Names: names,
		Write: write(true, func(groups []string) map[string]string {
			return map[string]string{"build.gradle": buildScript, "settings.gradle": "include '" + strings.Join(groups, "', '") + "'"}
		}),
	}
}

func gradleWith(args string) runner.Command {
	return runner.Command{Shell: "gradle --offline --build-cache " + args, Env: []string{"LC_ALL=C.UTF-8"}}
}

// uncached is for a project in which a first run has to run the tests, although Gradle cannot see its faults.
func uncached(t *testing.T) runnertest.Project {
	p := gradle(t)
	p.Command, p.FailFast = gradleWith("test --rerun --continue"), gradleWith("test --rerun --fail-fast")
	return p
}

func TestGradleConformance(t *testing.T) { runnertest.Run(t, uncached(t)) }

func TestGradleVerdicts(t *testing.T) { runnertest.Verdicts(t, uncached(t)) }

func TestGradleHiddenFailures(t *testing.T) { runnertest.HiddenFailures(t, uncached(t)) }

func TestGradleCrash(t *testing.T) { runnertest.Crash(t, uncached(t)) }

func TestGradleKeepsReports(t *testing.T) {
	p := gradle(t)
	p.Command = gradleWith("clean test --rerun --configuration-cache")
	checkReportsStay(t, p, "cart/build/test-results/test/TEST-shop.ShopTest.xml")
}

func TestGradleReplaysOnlyInTheUsersOwnRun(t *testing.T) {
	p := gradle(t)
	c := p.Command.Setenv("RUNNERTEST_CALLS", t.TempDir())
	c.Dir = t.TempDir()
	p.Write(t, c.Dir, []runnertest.Test{{Group: "cart", Name: "a"}})
	var last *runner.Outcome
	for i := range 3 {
		req := runner.Request{}
		if i == 2 {
			req.First = last
		}
		o, err := runner.Run(t.Context(), p.Runner, c, req)
		if err != nil || len(o.Results) != 1 || o.Results[0].Name != "a()" || i > 0 && o.Results[0].Cached != (i == 1) {
			t.Fatalf("run %d: %v: %+v", i, err, o.Run)
		}
		last = o
	}
}

func TestGradleBehindAStandingFailure(t *testing.T) {
	const standing = ":cart:test pays()"
	type files = map[string]string
	type verdicts = map[string]gate.Verdict
	for name, c := range map[string]struct {
		tasks        string
		base, change files
		want         verdicts
	}{
		"nothing":     {"build publish", files{}, files{"README": "x"}, verdicts{standing: gate.Inherited}},
		"a lint":      {"-q build", files{}, files{"till/lint": "A.java: bad"}, verdicts{standing: gate.Inherited, ":till:lint": gate.Introduced}},
		"an old lint": {"build --continue", files{"till/lint": "A.java: bad"}, files{"README": "x"}, verdicts{standing: gate.Inherited, ":till:lint": gate.Inherited}},
		"one more finding": {
			"build", files{"till/lint": "A.java: bad"}, files{"till/lint": "A.java: bad\nB.java: bad"},
			verdicts{standing: gate.Inherited, ":till:lint": gate.Introduced},
		},
		"an unknown task": {"test notify", files{}, files{"README": "x"}, verdicts{standing: gate.Unproven}},
		"a compiler's error": {
			"test", files{}, files{"till/src/main/java/A.java": "class"},
			verdicts{standing: gate.Inherited, ":till:compileJava": gate.Introduced},
		},
	} {
		t.Run(name, func(t *testing.T) {
			published := filepath.Join(t.TempDir(), "published")
			c.base["faults/0"] = "F"
			command := gradleWith("--no-build-cache "+c.tasks).Setenv("PUBLISHED", published)
			command.Shell = strings.Replace(command.Shell, "--build-cache", "", 1)
			wantVerdicts(t, runnertest.Judge(t, gradle(t), command, c.base, c.change), c.want)
			if _, err := os.Stat(published); err == nil {
				t.Error("a rerun published")
			}
		})
	}
}
