// Package git runs the user's own git, with their configuration and credentials.
package git

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Repo is the repository around a folder. The empty string is the current folder.
type Repo string

// Command prepares a git command that speaks English and takes no optional locks.
func (r Repo) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = string(r)
	cmd.Env = append(WithoutRepository(os.Environ()), "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0")
	return cmd
}

// WithoutRepository drops the variables by which a hook's environment would turn
// git, in whatever folder, on the hook's repository and index.
func WithoutRepository(environ []string) []string {
	return slices.DeleteFunc(environ, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}, name)
	})
}

// Run runs git and returns its output without the last line end.
func (r Repo) Run(ctx context.Context, args ...string) (string, error) {
	out, err := Output(r.Command(ctx, args...))
	return strings.TrimSuffix(string(out), "\n"), err
}

// Output runs a command and returns its output. An error has what git said.
func Output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return out, &Error{Verb: cmd.Args[1], Said: strings.TrimSpace(stderr.String()), Err: err}
	}
	return out, nil
}

// Error is a git command that failed or could not start.
type Error struct {
	Verb, Said string
	Err        error
}

func (e *Error) Error() string {
	return fmt.Sprintf("git %s: %s", e.Verb, cmp.Or(e.Said, e.Err.Error()))
}

func (e *Error) Unwrap() error { return e.Err }
