package node

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/realpath"
	"github.com/testdelta/testdelta/runner"
)

//go:embed hook
var hook embed.FS

// The folders, in a request's scratch folder, to which the hook writes a file for each runner.
const (
	reportsFolder = "hook/reports"
	statesFolder  = "hook/states"
)

// maxNames bounds the names in a pattern, in bytes. Past it, whole files are run.
const maxNames = 32 << 10

// request is what the hook is to do.
type request struct {
	Rerun bool `json:"rerun"`
	// Narrow leaves out all but Files and, for each runner that has a pattern, all but the names that match.
	Narrow   bool              `json:"narrow"`
	Files    []string          `json:"files"`
	Patterns map[string]string `json:"patterns"`
	// Seeds are those of the first run, by the runner's arguments.
	Seeds map[string]string `json:"seeds"`
	// Coverage keeps the user's coverage settings in a rerun.
	Coverage bool `json:"coverage"`
	// Continues is set if the script has steps after a runner. ToEnd runs them even if a test fails.
	Continues bool `json:"continues"`
	ToEnd     bool `json:"toEnd"`

	// Option and Shims are what was added to NODE_OPTIONS and PATH.
	Option string `json:"option"`
	Shims  string `json:"shims"`
	// Programs are those that a coverage tool may run.
	Programs []string `json:"programs"`
}

// newRequest also returns how much will be run.
func newRequest(c runner.Command, req runner.Request, s *script) (*request, testdelta.Extent) {
	r := &request{
		Files: []string{}, Patterns: map[string]string{}, Seeds: map[string]string{},
		Continues: s.continues || len(s.runners) == 0, Programs: knownPrograms(),
	}
	if r.Rerun = req.First != nil; !r.Rerun {
		return r, testdelta.WithAll
	}
	maps.Copy(r.Seeds, req.First.Memo)
	// A failure of no file may be one of coverage, or of any step. A rerun without those would call it a flake.
	r.Coverage = slices.ContainsFunc(req.Tests, func(t runner.Test) bool { return t.Scope == "" })
	r.ToEnd = r.Coverage || len(req.Tests) == 0
	top, size, extent := topOf(c), 0, req.Extent
	for _, t := range req.Tests {
		r.Files = append(r.Files, filepath.Join(top, t.Scope))
		if size += len(t.Name); t.Ownerless || size > maxNames {
			extent = min(extent, testdelta.WithGroup)
		}
	}
	if r.ToEnd || extent == testdelta.WithAll {
		return r, testdelta.WithAll
	}
	r.Narrow = true
	if extent == testdelta.Alone {
		for name, tool := range tools {
			r.Patterns[name] = tool.pattern(req.Tests)
		}
		return r, extent
	}
	files := make([]runner.Test, len(req.Tests))
	for i, t := range req.Tests {
		files[i].Suite = t.Suite
	}
	r.Patterns["playwright"] = playwrightTitles(files) // it selects files by pattern too
	return r, extent
}

// topOf returns the folder that scopes start at.
func topOf(c runner.Command) string { return git.Top(dirOf(c)) }

func dirOf(c runner.Command) string {
	dir, _ := realpath.Of(c.Dir) // if there is no such folder, the command cannot start
	return cmp.Or(dir, c.Dir)
}

// install writes the hook and the request, and returns the command that loads them.
// If the command sets NODE_OPTIONS itself, a shim for node adds the hook again.
func (r *request) install(c runner.Command, scratch string, shim bool) (runner.Command, error) {
	entry := filepath.ToSlash(filepath.Join(scratch, "hook", "hook.cjs"))
	r.Option = ` --require "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(entry) + `"`
	r.Shims = filepath.Join(scratch, "shims")
	text, err := json.Marshal(r)
	if err = cmp.Or(err,
		os.CopyFS(scratch, hook),
		os.Mkdir(filepath.Join(scratch, reportsFolder), 0o700),
		os.Mkdir(filepath.Join(scratch, statesFolder), 0o700),
		os.WriteFile(filepath.Join(scratch, "hook", "request.json"), text, 0o600),
	); err != nil {
		return c, err
	}
	if c = c.Setenv("NODE_OPTIONS", c.Getenv("NODE_OPTIONS")+r.Option); !shim {
		return c, nil
	}
	script := fmt.Sprintf("#!/bin/sh\nNODE_OPTIONS=\"$NODE_OPTIONS\"%s exec \"$(PATH=%s command -v node)\" \"$@\"\n",
		shellescape.Quote(r.Option), shellescape.Quote(c.Getenv("PATH")))
	err = cmp.Or(os.Mkdir(r.Shims, 0o700), os.WriteFile(filepath.Join(r.Shims, "node"), []byte(script), 0o700))
	return c.Setenv("PATH", r.Shims+string(filepath.ListSeparator)+c.Getenv("PATH")), err
}
