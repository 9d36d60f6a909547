package nextest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/nextest"
	"github.com/testdelta/testdelta/runner/runnertest"
)

func TestDetect(t *testing.T) {
	for line, want := range map[string]bool{
		"cargo nextest run": true, "cargo +nightly --locked nextest r -p a": true, "cargo-nextest nextest run": true,
		"cargo nextest list": false, "cargo test --locked": false, "cargo llvm-cov nextest": false, "cargo --locked nextest": false, "cargo": false,
	} {
		if got := (nextest.Runner{}).Detect(runner.Command{Shell: line}); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestRerunCommand(t *testing.T) {
	c := runner.Command{Argv: strings.Fields("cargo nextest run -Eall() --partition count:1/2 --max-fail=2 --ff -p shop -- --skip slow")}
	many := make([]runner.Test, 2000)
	for i := range many {
		many[i].Name = fmt.Sprint("cart::pays_", i)
	}
	for want, tests := range map[string][]runner.Test{
		`-p shop --no-fail-fast -E test(/^(a\x{2f}b|cart::pays_0)$/)`: {many[0], {ID: testdelta.ID{Name: "a/b"}}},
		"-p shop --no-fail-fast -E test(/^(cart:::?([^:]:?)*)$/)":     many,
		"-Eall() --partition count:1/2 -p shop --no-fail-fast":        {many[0], {Ownerless: true}},
	} {
		plan, err := nextest.Runner{}.Prepare(c, runner.Request{First: new(runner.Outcome), Extent: testdelta.Alone, Tests: tests, Scratch: t.TempDir()})
		argv := plan.Command.Argv
		if at := slices.Index(argv, "--tool-config-file"); err != nil || strings.Join(argv[3:at], " ") != want || argv[at+2] != "--" {
			t.Errorf("%v: got %q, want %q", err, argv, want)
		}
	}
}

func TestTheBaseNeverRunsTheChangesArchive(t *testing.T) {
	c := runner.Command{Dir: "base", Shell: "cargo nextest run --archive-file tests.tar.zst"}
	first := &runner.Outcome{Memo: map[string]string{"dir": "here"}}
	if _, err := (nextest.Runner{}).Prepare(c, runner.Request{First: first, Scratch: t.TempDir()}); err == nil {
		t.Error("there is no error")
	}
}

const ownConfig = "[store]\ndir = 'out'\n[profile.default]\nfail-fast = { max-fail = 2 }\njunit.path = 'own.xml'\n[profile.ci]\nfail-fast = false\n"

func TestStopsEarly(t *testing.T) {
	dir := t.TempDir()
	runnertest.WriteFiles(t, dir, map[string]string{"Cargo.toml": "", ".config/nextest.toml": ownConfig, "cart/Cargo.toml": ""})
	for flags, want := range map[string]bool{"": true, "--no-fail-fast": false, "-P ci": false, "--profile=ci --max-fail 3": true} {
		c := runner.Command{Dir: filepath.Join(dir, "cart"), Shell: "cargo nextest run " + flags}
		if plan, err := (nextest.Runner{}).Prepare(c, runner.Request{Scratch: t.TempDir()}); err != nil || plan.StopsEarly != want {
			t.Errorf("%q: got %v, %v", flags, plan.StopsEarly, err)
		}
	}
}

const library = `#![allow(non_snake_case)]
#[cfg(test)]
fn check(n: &str) {
    let calls = format!("{}/{n}", std::env::var("RUNNERTEST_CALLS").unwrap());
    let before = std::fs::read(&calls).unwrap_or_default().len();
    std::fs::write(calls, "x".repeat(before + 1)).unwrap();
    let fault = std::fs::read(format!("faults/{n}")).unwrap_or(vec![b'.']);
    match fault[before % fault.len()] {
        b'F' => panic!("fault {n}"),
        b'C' => std::process::abort(),
        _ => {}
    }
}
`

func project(t *testing.T) runnertest.Project {
	runnertest.NeedExtra(t, "cargo-nextest")
	return runnertest.Project{
		Runner:   nextest.Runner{},
		Command:  runner.Command{Shell: "cargo nextest run --no-fail-fast"},
		FailFast: runner.Command{Shell: "cargo nextest run --test-threads 1"},
		Ignore:   "target\nCargo.lock",
		Names:    []string{"a_pays", "a_pays_twice", "größe", "r#match", "all", "Pays"},
		Write: func(t *testing.T, dir string, tests []runnertest.Test) {
			files := map[string]string{"Cargo.toml": "[package]\nname = 'shop'\nversion = '1.0.0'\nedition = '2021'\n", "src/lib.rs": library}
			for _, test := range tests {
				file := "src/" + test.Group + ".rs"
				if files[file] == "" {
					files["src/lib.rs"] += "#[cfg(test)] mod " + test.Group + ";\n"
				}
				files[file] += fmt.Sprintf("#[test] fn %s() { crate::check(\"%d\") }\n", test.Name, test.Number)
			}
			runnertest.WriteFiles(t, dir, files)
		},
	}
}

func TestConformance(t *testing.T) { runnertest.Run(t, project(t)) }

func TestVerdicts(t *testing.T) { runnertest.Verdicts(t, project(t)) }

func TestHiddenFailures(t *testing.T) { runnertest.HiddenFailures(t, project(t)) }

func TestCrash(t *testing.T) { runnertest.Crash(t, project(t)) }

func TestTheUsersOwnReportIsReadAndKept(t *testing.T) {
	p := project(t)
	c := runner.Command{Dir: t.TempDir(), Shell: "cargo nextest run -P ci"}.Setenv("RUNNERTEST_CALLS", t.TempDir())
	p.Write(t, c.Dir, []runnertest.Test{{Group: "cart", Name: "a"}, {Group: "cart", Name: "b", Number: 1}})
	runnertest.WriteFiles(t, c.Dir, map[string]string{".config/nextest.toml": ownConfig})
	first, err := runner.Run(t.Context(), p.Runner, c, runner.Request{})
	if err != nil || len(first.Results) != 2 {
		t.Fatalf("%v: %+v", err, first)
	}
	again, err := runner.Run(t.Context(), p.Runner, c, runner.Request{First: first, Extent: testdelta.Alone, Tests: []runner.Test{runner.TestOf(&first.Results[0])}})
	report, _ := os.ReadFile(filepath.Join(c.Dir, "out", "ci", "own.xml"))
	if err != nil || len(again.Results) != 1 || strings.Count(string(report), "<testcase") != 2 {
		t.Errorf("%v: the rerun has %+v, and left the report\n%s", err, again, report)
	}
}
