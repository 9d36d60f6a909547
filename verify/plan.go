package verify

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/rerun"
	"github.com/testdelta/testdelta/run"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/verify/affected"
)

// task is one command, and what came of it.
type task struct {
	rerun.Session
	skipped    string // why it is not run
	selected   bool   // it runs only some of the tests
	mayBeEmpty bool   // it is one of Go's own, in a module that may only list tools
	vet        *task  // the "go vet" that this "go test" can do as well
	evidence   map[int]*gate.Evidence
}

var noPackages = lazy.Regexp(`^go: warning: "./..." matched no packages\nno packages to \w+$`)

func (t *task) name() string { return cmp.Or(t.Command.Name, t.Command.String()) }

// conclude gives a task its one result, without running it.
func (t *task) conclude(status testdelta.Status, message string) {
	id := runner.CommandID(t.name())
	t.First = &runner.Outcome{CommandID: id, Traits: runner.Traits{Opaque: true}, Run: &testdelta.Run{Results: []testdelta.Result{{ID: id, Status: status, Message: message}}}}
}

// newTask returns the task of a check in a folder, which is given from the top. It runs argv, if there is one.
func (v *verifier) newTask(check config.Check, dir string, argv ...string) *task {
	tests := run.Tests{Runners: v.Runners, Rerun: check.Rerun, Command: runner.Command{
		Name: check.Name, Dir: filepath.Join(v.Top, dir), Argv: argv, Shell: check.Run, Timeout: cmp.Or(check.Timeout, v.Timeout),
	}}
	// A known runner can select tests, and no history depends on the names in the check's own report.
	r := tests.Runner(formats.Loader{})
	if _, unknown := r.(runner.Script); unknown {
		tests.Reports = check.Report
		r = tests.Runner(formats.Loader{})
	}
	return &task{Session: rerun.Session{
		Runner: r, Command: tests.Command, Base: v.base, Here: v.here, Setup: check.Setup, Budget: v.Budget,
		Log: func(text string) { v.logf("%s", text) },
	}}
}

// plan lists what to run: the command, or else the checks, or else what suits a Go module.
func (v *verifier) plan(ctx context.Context) ([]*task, error) {
	if len(v.Command) > 0 {
		return []*task{v.newTask(config.Check{Report: v.Reports, Rerun: v.Rerun, Setup: v.Setup}, v.Prefix, v.Command...)}, nil
	}
	if len(v.Reports) > 0 || v.Rerun != "" || v.Setup != "" {
		return nil, errors.New("--report, --rerun and --setup go with a command; a configured check has keys for them")
	}
	if len(v.Checks) == 0 || v.NoChecks {
		return v.planForGo(ctx)
	}
	var tasks []*task
	for _, check := range v.Checks {
		t := v.newTask(check, v.Prefix)
		if len(check.Paths) > 0 && !slices.ContainsFunc(v.changed, func(file string) bool { return v.fits(check.Paths, file) }) {
			t.skipped = "none of its paths changed"
		}
		tasks = append(tasks, t)
	}
	return tasks, nil
}

func (v *verifier) planForGo(ctx context.Context) (tasks []*task, err error) {
	top := v.Top
	if v.here != nil {
		top = v.here.Top
	}
	modules, err := affected.Select(ctx, top, filepath.Join(top, v.Prefix), v.changed)
	if err != nil {
		return nil, err
	}
	// The base may have a test that moved in a package that is not among the selected ones.
	movesTests := slices.ContainsFunc(v.changed, func(file string) bool {
		_, err := os.Lstat(filepath.Join(top, file))
		return strings.HasSuffix(file, "_test.go") && err != nil
	})
	for _, m := range modules {
		m.All = m.All || movesTests || v.losesTests // a loss counts against the whole suite
		dir, err := filepath.Rel(top, m.Dir)
		if err != nil {
			return nil, err
		}
		dir = path.Clean(filepath.ToSlash(dir))
		add := func(name string, argv ...string) *task {
			if len(modules) > 1 {
				name += " in " + dir
			}
			t := v.newTask(config.Check{Name: name}, dir, argv...)
			t.mayBeEmpty, t.selected = true, !m.All
			tasks = append(tasks, t)
			return t
		}
		for _, why := range m.Why {
			v.logf("%s", why)
		}
		test, packages := []string{"go", "test"}, m.Packages
		var vet *task
		if !v.NoChecks {
			add("go build", "go", "build", "-o", os.DevNull, "./...")
			vet = add("go vet", "go", "vet", "./...")
			// A finding of vet's must not keep the tests from running.
			test, packages = append(test, vetOff), slices.Concat(packages, m.Untested)
		}
		if m.All {
			add("go test", append(test, "./...")...).vet = vet
		} else if len(m.Packages) > 0 {
			add("go test", append(test, packages...)...).vet = vet
		}
	}
	if len(tasks) == 0 {
		if !v.inGoModule(ctx) {
			return nil, errors.New("there is nothing to run: give a command after --, or checks in " + config.DefaultFile)
		}
		tasks = append(tasks, v.newTask(config.Check{Name: "go test"}, v.Prefix))
		tasks[0].skipped = "no change can affect a test"
	}
	return tasks, nil
}

// inGoModule reports whether the job's folder lies in a Go module, or has one under it.
func (v *verifier) inGoModule(ctx context.Context) bool {
	files, _ := v.names(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":(glob)**/go.mod")
	here := strings.TrimPrefix(v.Prefix+"/", "/")
	return slices.ContainsFunc(files, func(file string) bool {
		dir := strings.TrimSuffix(file, "go.mod")
		return strings.HasPrefix(here, dir) || strings.HasPrefix(dir, here)
	})
}
