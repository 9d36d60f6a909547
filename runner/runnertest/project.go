// Package runnertest checks a [runner.Runner] against the real test runner.
//
// It has you write one small project, whose tests all do the same. Test number N
//
//  1. appends a byte to the file N in the folder $RUNNERTEST_CALLS, which had K bytes before;
//  2. reads the file faults/N in the project, and passes if there is none;
//  3. takes the letter at K modulo that file's length: it fails with the message
//     "fault N" for F, ends the whole process at once for C, and otherwise passes.
package runnertest

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

// Project is a project for one test runner.
type Project struct {
	Runner runner.Runner
	// Command is the usual test command, without its Dir.
	Command runner.Command
	// FailFast, if set, is that command with the flag that stops at the first failure.
	FailFast runner.Command
	// Ignore has the lines of a .gitignore for what the command writes.
	Ignore string
	// Write writes the project into a folder, with these tests in this order.
	Write func(t *testing.T, dir string, tests []Test)
	// Names are at least six different names for tests, as awkward as the runner allows.
	// One should be the start of another.
	Names []string
}

// Test is a test to write.
type Test struct {
	// Group is "cart" or "till". Each is a file, a class or a package of its own.
	Group  string
	Name   string
	Number int
}

// tests deals the names to the two groups.
func (p Project) tests() (tests []Test) {
	for i, name := range p.Names {
		group := "cart"
		if 2*i >= len(p.Names) {
			group = "till"
		}
		tests = append(tests, Test{group, name, i})
	}
	return tests
}

// folder is a project on disk.
type folder struct {
	Project
	t          *testing.T
	dir, calls string
}

func (p Project) newFolder(t *testing.T, tests []Test) *folder {
	t.Helper()
	if len(p.Names) < 6 {
		t.Fatalf("the project has %d names, and needs six", len(p.Names))
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	f := &folder{p, t, dir, t.TempDir()}
	p.Write(t, dir, tests)
	return f
}

// setFaults replaces the project's faults, by test number, and forgets the calls so far.
func (f *folder) setFaults(faults map[int]string) {
	f.t.Helper()
	for _, dir := range []string{filepath.Join(f.dir, "faults"), f.calls} {
		f.must(os.RemoveAll(dir))
		f.must(os.Mkdir(dir, 0o777))
	}
	for n, letters := range faults {
		f.must(os.WriteFile(filepath.Join(f.dir, "faults", strconv.Itoa(n)), []byte(letters), 0o666))
	}
}

func (f *folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *folder) command(c runner.Command) runner.Command {
	c.Dir = f.dir
	return c.Setenv("RUNNERTEST_CALLS", f.calls)
}

// timesRun returns how often a test has run since the faults were set.
func (f *folder) timesRun(n int) int {
	data, _ := os.ReadFile(filepath.Join(f.calls, strconv.Itoa(n))) // a test that never ran has no file
	return len(data)
}

func find(run *testdelta.Run, id testdelta.ID) *testdelta.Result {
	for i := range run.Results {
		if run.Results[i].Matches(id) {
			return &run.Results[i]
		}
	}
	return &testdelta.Result{}
}

// WriteFiles writes files, by their paths with slashes, into a folder.
func WriteFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}
