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

func (s *session) newTask(check config.Check, dir string, argv ...string) *task {
	check.Timeout = cmp.Or(check.Timeout, s.Timeout)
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
func (s *session) plan(ctx context.Context) ([]*task, error) {
	if len(s.Command) > 0 {
		return []*task{s.newTask(config.Check{Name: commandLine(s.Command), Report: s.Reports}, s.prefix, s.Command...)}, nil
	}
	if len(s.Reports) > 0 {
		return nil, errors.New("--report goes with a command; a configured check has the key report")
	}
	if len(s.Checks) == 0 || s.NoChecks {
		return s.planForGo(ctx)
	}
	var tasks []*task
	for _, check := range s.Checks {
		t := s.newTask(check, s.prefix)
		if len(check.Paths) > 0 && !slices.ContainsFunc(s.changed, func(file string) bool { return s.fits(check.Paths, file) }) {
			t.skipped = "none of its paths changed"
		}
		tasks = append(tasks, t)
	}
	return tasks, nil
}

func (s *session) planForGo(ctx context.Context) (tasks []*task, err error) {
	modules, err := affected.Select(ctx, s.top, filepath.Join(s.top, s.prefix), s.changed)
	if err != nil {
		return nil, err
	}
	for _, m := range modules {
		dir, err := filepath.Rel(s.top, m.Dir)
		if err != nil {
			return nil, err
		}
		dir = path.Clean(filepath.ToSlash(dir))
		add := func(name string, argv ...string) {
			if len(modules) > 1 {
				name += " in " + dir
			}
			tasks = append(tasks, s.newTask(config.Check{Name: name}, dir, argv...))
		}
		for _, why := range m.Why {
			s.logf("%s", why)
		}
		if !s.NoChecks {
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
		if !s.inGoModule(ctx) {
			return nil, errors.New("there is nothing to run: give a command after --, or checks in " + config.DefaultFile)
		}
		tasks = append(tasks, &task{Check: config.Check{Name: "go test"}, skipped: "no change can affect a test"})
	}
	return tasks, nil
}

// inGoModule reports whether the job's folder lies in a Go module, or has one under it.
func (s *session) inGoModule(ctx context.Context) bool {
	files, _ := s.names(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":(glob)**/go.mod")
	here := strings.TrimPrefix(s.prefix+"/", "/")
	return slices.ContainsFunc(files, func(file string) bool {
		dir := strings.TrimSuffix(file, "go.mod")
		return strings.HasPrefix(here, dir) || strings.HasPrefix(dir, here)
	})
}
