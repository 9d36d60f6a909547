// Package jvm has the runners of Maven, with Surefire and Failsafe, and of Gradle.
//
// Both run the user's command as it is, and read the JUnit reports in the usual
// folders. A rerun writes to those too, so they are put back afterwards.
//
// A test's scope names the part of the build that ran it, such as ":core:test",
// since two modules may have the same class.
package jvm

import (
	"bufio"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/runner"
)

// split parts a command that starts one of some programs from that program's arguments.
func split(argv []string, programs ...string) (program, args []string) {
	for i, word := range argv[:min(len(argv), 2)] {
		if slices.Contains(programs, runner.Program(word)) {
			return slices.Clip(argv[:i+1]), argv[i+1:]
		} else if word != "sh" && word != "bash" {
			break
		}
	}
	return nil, nil
}

// isOneOf reports whether a word is in a list that spaces separate.
func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// scopeOf returns the scope of a task or a plugin in a module, whose folder is given from the build's own.
func scopeOf(module, task string) string {
	return ":" + strings.ReplaceAll(filepath.ToSlash(filepath.Join(module, task)), "/", ":")
}

// folder is a folder of reports.
type folder struct {
	path, scope string
	cached      bool // its reports are those of an earlier run
	red         bool // set by load
}

// load reads, as one run, those of some files that are reports in the folders.
func load(ctx context.Context, e runner.Ended, folders []folder, files []string) (*testdelta.Run, error) {
	byFolder := map[string][]string{}
	for _, file := range files {
		if name := filepath.Base(file); strings.HasPrefix(name, "TEST-") && strings.HasSuffix(name, ".xml") {
			byFolder[filepath.Dir(file)] = append(byFolder[filepath.Dir(file)], file)
		}
	}
	all := new(testdelta.Run)
	for i, f := range folders {
		e.Reports = byFolder[f.path]
		run, err := e.Load(ctx, formats.Loader{Only: "junit"})
		if err != nil {
			return nil, err
		}
		for i := range run.Results {
			r := &run.Results[i]
			r.Scope, r.Cached = f.scope, f.cached && r.Status == testdelta.Passed
		}
		folders[i].red = run.Counts().Red() > 0
		all.Results, all.Sources = append(all.Results, run.Results...), append(all.Sources, run.Sources...)
		all.Notes, all.Digest = append(all.Notes, run.Notes...), all.Digest+run.Digest
	}
	return all, nil
}

// eachLine calls a function with each line of a file, without colours and its line end.
func eachLine(path string, do func(line string)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for reader := bufio.NewReader(file); ; {
		line, err := reader.ReadString('\n')
		if do(strings.TrimRight(readtext.Clean(line), " \r\n")); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// text gathers lines. Past its limit it ends in a mark, and then matches no other text.
type text struct{ strings.Builder }

func (t *text) add(line string) {
	if t.Len() <= failtext.MaxOwnerless {
		t.WriteString(line + "\n")
	}
}

func (t *text) String() string { return failtext.Clip(t.Builder.String(), failtext.MaxOwnerless) }

// failure returns a failure that no test owns. With no ID, it is the whole command's.
func failure(id testdelta.ID, message string) testdelta.Result {
	return testdelta.Result{ID: id, Status: testdelta.Broken, Ownerless: true, Message: strings.TrimSpace(message)}
}

// asksForBuild reports whether a rerun is of a failure of the build itself, which too little coverage may have caused.
func asksForBuild(req runner.Request) bool {
	return slices.ContainsFunc(req.Tests, func(t runner.Test) bool { return t.Scope == "" })
}

var className = lazy.Regexp(`^[\pL_][\pL\pN_$]*(\.[\pL_$][\pL\pN_$]*)*$`)

// syntax is how a build tool selects tests.
type syntax struct {
	// method returns what selects a test in its class, or "" if its name does not tell.
	method func(name string) string
	// join stands between a class and a method.
	join string
}

// patterns returns what selects a request's tests in each scope, and how much that runs.
func (s syntax) patterns(tests []runner.Test, extent testdelta.Extent) (map[string][]string, testdelta.Extent) {
	for _, t := range tests {
		if t.Scope == "" || !className().MatchString(t.Suite) {
			extent = testdelta.WithAll
		} else if t.Ownerless || s.method(t.Name) == "" {
			extent = min(extent, testdelta.WithGroup)
		}
	}
	byScope := map[string][]string{}
	for _, t := range tests {
		switch outer, _, _ := strings.Cut(t.Suite, "$"); extent {
		case testdelta.Alone:
			byScope[t.Scope] = append(byScope[t.Scope], t.Suite+s.join+s.method(t.Name))
		case testdelta.WithGroup:
			byScope[t.Scope] = append(byScope[t.Scope], outer, outer+"$*")
		case testdelta.WithAll:
		}
	}
	for scope := range maps.Keys(byScope) {
		byScope[scope] = slices.Compact(slices.Sorted(slices.Values(byScope[scope])))
	}
	return byScope, extent
}
