package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A module is a scratch copy of a Go module, in a git repository of its own.
type module struct {
	dir      string
	env      []string
	memoryMB int
	packages []pkg
}

// A pkg is a package as go list describes it.
type pkg struct {
	Dir, Name, ImportPath              string
	GoFiles, TestGoFiles, XTestGoFiles []string
}

func (p pkg) tested() bool { return len(p.TestGoFiles)+len(p.XTestGoFiles) > 0 }

// An ending is how a command ended.
type ending struct {
	stdout, stderr []byte
	code           int
	took           time.Duration
}

// copyModule copies the module into scratch, and commits it.
func copyModule(ctx context.Context, o options, scratch string) (*module, error) {
	m := &module{dir: filepath.Join(scratch, "module"), memoryMB: o.memoryMB, env: append(os.Environ(),
		"GOFLAGS=-buildvcs=false -timeout="+o.timeout.String(), "GOWORK=off",
		fmt.Sprintf("GOMEMLIMIT=%dMiB", o.memoryMB/2),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")}
	if err := os.CopyFS(m.dir, os.DirFS(o.module)); err != nil {
		return nil, fmt.Errorf("copy %s: %w", o.module, err)
	}
	if err := os.RemoveAll(filepath.Join(m.dir, ".git")); err != nil {
		return nil, err
	}
	listed, err := m.must(ctx, "go", "list", "-json", "./...")
	if err != nil {
		return nil, err
	}
	if m.packages, err = decodeAll[pkg](listed.stdout); err != nil {
		return nil, err
	}
	for i, p := range m.packages {
		if m.packages[i].Dir, err = filepath.Rel(m.dir, p.Dir); err != nil {
			return nil, err
		}
	}
	if _, err := m.must(ctx, "git", "init", "-b", "main"); err != nil {
		return nil, err
	}
	return m, m.commit(ctx)
}

// commit writes the edits and commits the whole tree.
func (m *module) commit(ctx context.Context, edits ...edit) error {
	for _, e := range edits {
		if err := m.write(e); err != nil {
			return err
		}
	}
	if _, err := m.must(ctx, "git", "add", "--all", "--force"); err != nil {
		return err
	}
	_, err := m.must(ctx, "git", "-c", "user.name=plant", "-c", "user.email=plant@example.com", "commit", "-m", "Base")
	return err
}

func (m *module) write(e edit) error {
	path := filepath.Join(m.dir, e.file)
	// A link could lead back to the original, so replace it.
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(e.text), 0o644)
}

// with runs a command with the edit in place, and then undoes the edit.
func (m *module) with(ctx context.Context, e edit, command ...string) (ending, error) {
	path := filepath.Join(m.dir, e.file)
	old, err := os.ReadFile(path)
	created := errors.Is(err, fs.ErrNotExist)
	if err != nil && !created {
		return ending{}, err
	}
	if err := m.write(e); err != nil {
		return ending{}, err
	}
	end, err := m.run(ctx, command...)
	if created {
		return end, errors.Join(err, os.Remove(path))
	}
	return end, errors.Join(err, m.write(edit{file: e.file, text: string(old)}))
}

// run runs a command in bounded memory. Its exit status is no error.
func (m *module) run(ctx context.Context, command ...string) (ending, error) {
	limit := fmt.Sprintf(`ulimit -d %d; exec "$@"`, m.memoryMB<<10)
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", limit, "sh"}, command...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = m.dir, m.env, &stdout, &stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		return ending{}, err
	}
	return ending{stdout.Bytes(), stderr.Bytes(), cmd.ProcessState.ExitCode(), time.Since(start)}, ctx.Err()
}

// must runs a command that has to succeed.
func (m *module) must(ctx context.Context, command ...string) (ending, error) {
	end, err := m.run(ctx, command...)
	if err == nil && end.code != 0 {
		err = fmt.Errorf("%v: exit status %d\n%s%s", command, end.code, end.stdout, end.stderr)
	}
	return end, err
}

func decodeAll[T any](stream []byte) ([]T, error) {
	var values []T
	for d := json.NewDecoder(bytes.NewReader(stream)); d.More(); {
		var v T
		if err := d.Decode(&v); err != nil {
			return nil, err
		}
		values = append(values, v)
	}
	return values, nil
}
