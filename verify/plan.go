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
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/verify/affected"
)

// task is one command, and what came of it.
type task struct {
	config.Check
	dir     string   // from the top of a work tree, with slashes
	argv    []string // unset if a shell runs Check.Run
	goTest  *goTest  // set if it is a plain "go test"
	skipped string   // why it is not run

	results, atBase []testdelta.Result
	code, baseCode  int    // exit statuses
	unanswered      string // why the base has no results
}

// id names the result that stands for the whole command.
func (t *task) id() testdelta.ID { return testdelta.ID{Suite: "check", Name: t.Name} }

func (t *task) isWhole(r testdelta.Result) bool { return r.ID == t.id() }

func (v *verifier) newTask(check config.Check, dir string, argv ...string) *task {
	check.Timeout = cmp.Or(check.Timeout, v.Timeout)
	t := &task{Check: check, dir: dir, argv: argv}
	if len(argv) == 0 && !strings.ContainsAny(check.Run, "|&;<>()$`\\\"'*?[#~%\n") { // a shell would only split it
		argv = strings.Fields(check.Run)
	}
	if t.goTest = parseGoTest(argv); t.goTest != nil {
		t.argv = t.goTest.command(t.goTest.packages)
	}
	return t
}

// plan lists what to run: the command, or else the checks, or else what suits a Go module.
func (v *verifier) plan(ctx context.Context) ([]*task, error) {
	if len(v.Command) > 0 {
		return []*task{v.newTask(config.Check{Name: commandLine(v.Command), Report: v.Reports}, v.prefix, v.Command...)}, nil
	}
	if len(v.Reports) > 0 {
		return nil, errors.New("--report goes with a command; a configured check has the key report")
	}
	if len(v.Checks) == 0 || v.NoChecks {
		return v.planForGo(ctx)
	}
	var tasks []*task
	for _, check := range v.Checks {
		t := v.newTask(check, v.prefix)
		if len(check.Paths) > 0 && !slices.ContainsFunc(v.changed, func(file string) bool { return v.fits(check.Paths, file) }) {
			t.skipped = "none of its paths changed"
		}
		tasks = append(tasks, t)
	}
	return tasks, nil
}

func (v *verifier) planForGo(ctx context.Context) (tasks []*task, err error) {
	modules, err := affected.Select(ctx, v.top, filepath.Join(v.top, v.prefix), v.changed)
	if err != nil {
		return nil, err
	}
	for _, m := range modules {
		dir, err := filepath.Rel(v.top, m.Dir)
		if err != nil {
			return nil, err
		}
		dir = path.Clean(filepath.ToSlash(dir))
		add := func(name string, argv ...string) {
			if len(modules) > 1 {
				name += " in " + dir
			}
			tasks = append(tasks, v.newTask(config.Check{Name: name}, dir, argv...))
		}
		for _, why := range m.Why {
			v.logf("%s", why)
		}
		if !v.NoChecks {
			add("go build", "go", "build", "-o", os.DevNull, "./...")
			add("go vet", "go", "vet", "./...")
		}
		if m.All {
			add("go test", "go", "test", "./...")
		} else if len(m.Packages) > 0 {
			add("go test", append([]string{"go", "test"}, m.Packages...)...)
		}
	}
	if len(tasks) == 0 {
		if !v.inGoModule(ctx) {
			return nil, errors.New("there is nothing to run: give a command after --, or checks in " + config.DefaultFile)
		}
		tasks = append(tasks, &task{Check: config.Check{Name: "go test"}, skipped: "no change can affect a test"})
	}
	return tasks, nil
}

// inGoModule reports whether the job's folder lies in a Go module, or has one under it.
func (v *verifier) inGoModule(ctx context.Context) bool {
	files, _ := v.names(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":(glob)**/go.mod")
	here := strings.TrimPrefix(v.prefix+"/", "/")
	return slices.ContainsFunc(files, func(file string) bool {
		dir := strings.TrimSuffix(file, "go.mod")
		return strings.HasPrefix(here, dir) || strings.HasPrefix(dir, here)
	})
}
