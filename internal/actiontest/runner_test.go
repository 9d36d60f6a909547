package actiontest

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/internal/gittest"
)

// values are what expressions can name, such as "github.run_id".
type values map[string]string

var (
	embedded = regexp.MustCompile(`\$\{\{.*?\}\}`)
	property = regexp.MustCompile(`^[a-z]+(\.[\w-]+)+$`)
)

// job does as much of the runner's work as the action and the recipes need.
type job struct {
	t         *testing.T
	clone     gittest.Repo
	env       []string
	context   values
	binary    string // given to the action, unless empty
	artifacts string // the folder that holds the run's artifacts
	log       string
}

// eval returns the value of an expression. False is the empty string.
func (j *job) eval(expr string, v values) string {
	expr = strings.TrimSpace(expr)
	if a, b, ok := strings.Cut(expr, "||"); ok {
		return cmp.Or(j.eval(a, v), j.eval(b, v))
	}
	if a, b, ok := strings.Cut(expr, "&&"); ok {
		return when(j.eval(a, v) != "", j.eval(b, v))
	}
	for op, equal := range map[string]bool{"==": true, "!=": false} {
		if a, b, ok := strings.Cut(expr, op); ok {
			return when((j.eval(a, v) == j.eval(b, v)) == equal, "true")
		}
	}
	switch {
	case expr == "always()":
		return "true"
	case strings.HasPrefix(expr, "'"):
		return strings.Trim(expr, "'")
	case !property.MatchString(expr):
		j.t.Fatalf("cannot evaluate %q", expr)
	}
	return v[expr]
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (j *job) expand(text string, v values) string {
	return embedded.ReplaceAllStringFunc(text, func(e string) string { return j.eval(e[3:len(e)-2], v) })
}

// steps runs steps, adds their outputs to v, and returns the status of the first that failed.
func (j *job) steps(steps []step, v values) (status int) {
	for _, s := range steps {
		if status != 0 && !strings.Contains(s.If, "always()") || s.If != "" && j.eval(s.If, v) == "" {
			continue
		}
		with := values{}
		for key, text := range s.With {
			with[key] = j.expand(text, v)
		}
		switch name, _, _ := strings.Cut(s.Uses, "@"); name {
		case "":
			status = cmp.Or(status, j.script(s, v))
		case actionName:
			own, _ := j.action(with)
			status = cmp.Or(status, own)
		case "actions/checkout", "actions/setup-go": // the job starts with its clone, and with Go
		case "actions/upload-artifact":
			j.copy(filepath.Join(j.clone.Dir, with["path"]), filepath.Join(j.artifacts, with["name"]))
		case "actions/download-artifact":
			found, err := filepath.Glob(filepath.Join(j.artifacts, with["pattern"]))
			check(j.t, err)
			for _, artifact := range found {
				folder := when(with["merge-multiple"] != "true", filepath.Base(artifact))
				j.copy(artifact+"/.", filepath.Join(j.clone.Dir, with["path"], folder))
			}
		default:
			j.t.Fatalf("cannot run %s", s.Uses)
		}
	}
	return status
}

func (j *job) copy(from, to string) {
	check(j.t, exec.CommandContext(j.t.Context(), "cp", "-Rf", from, to).Run())
}

// action runs action.yml, and returns its status and its output of that name.
func (j *job) action(with values) (status int, output string) {
	a, v := readAction(j.t), maps.Clone(j.context)
	for name, input := range a.Inputs {
		v["inputs."+name] = input.Default
	}
	v["inputs.binary"] = j.binary
	for name, value := range with {
		v["inputs."+name] = value
	}
	status = j.steps(a.Runs.Steps, v)
	j.binary = cmp.Or(j.binary, v["steps.build.outputs.binary"])
	return status, j.expand(a.Outputs["status"].Value, v)
}

func (j *job) script(s step, v values) int {
	output := filepath.Join(j.t.TempDir(), "output")
	check(j.t, os.WriteFile(output, nil, 0o666))
	cmd := exec.CommandContext(j.t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", j.expand(s.Run, v))
	if cmd.Dir = j.expand(s.Dir, v); !filepath.IsAbs(cmd.Dir) {
		cmd.Dir = filepath.Join(j.clone.Dir, cmd.Dir)
	}
	cmd.Env = append(append(os.Environ(), j.env...), "GITHUB_OUTPUT="+output)
	for name, text := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+j.expand(text, v))
	}
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		check(j.t, err)
	}
	j.log += string(out)
	for line := range strings.Lines(read(j.t, output)) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		v["steps."+s.ID+".outputs."+name] = value
	}
	return cmd.ProcessState.ExitCode()
}
