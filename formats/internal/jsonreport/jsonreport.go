// Package jsonreport holds what the readers of test runners' own JSON share.
package jsonreport

import (
	"path"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// Parser reads a report, and collects its results.
type Parser struct {
	jsonscan.Scanner
	pile readtext.Pile
	red  bool
}

// Add adds a result.
func (p *Parser) Add(r testdelta.Result) {
	p.red = p.red || r.Status.Red()
	p.pile.Add(r)
}

// Finish returns the run. If the report's totals say that it failed and no result
// is red, the run gets a result for that.
func (p *Parser) Finish(failed bool) (*testdelta.Run, error) {
	if err := p.End(); err != nil {
		return nil, err
	}
	return p.Run(failed), nil
}

// Run is [Parser.Finish] for a report whose end has been checked.
func (p *Parser) Run(failed bool) *testdelta.Run {
	if failed && !p.red {
		p.Add(Unexplained("", "the report says that the run failed, but no test in it did"))
	}
	return &testdelta.Run{Results: p.pile.All()}
}

// Duration reads a count of units.
func (p *Parser) Duration(unit time.Duration) time.Duration {
	return jsonscan.Duration(p.Float(), unit)
}

// Int reads a line number or a count.
func (p *Parser) Int() int { return int(min(max(p.Float(), 0), 1e9)) }

// IsAbsolute reports whether a path with slashes is absolute on any system.
func IsAbsolute(file string) bool {
	return file != "" && (file[0] == '/' || strings.HasPrefix(file[1:], ":/"))
}

// InFile returns the identity that the tests of a file share, which lacks only a name.
// The suite is the file's path if that is relative, and otherwise its last element.
// The scope is the whole path, which the loader makes relative.
func InFile(file string) testdelta.ID {
	file = readtext.Name(strings.TrimPrefix(strings.ReplaceAll(readtext.Clean(file), `\`, "/"), "./"))
	if IsAbsolute(file) {
		return testdelta.ID{Suite: path.Base(file), Scope: file}
	}
	return testdelta.ID{Suite: file, Scope: file}
}

// Ownerless returns the result for failures of a file that none of its tests owns.
// With no file, it stands for the whole run.
func Ownerless(file string, failures ...trace.Failure) testdelta.Result {
	r := testdelta.Result{ID: InFile(file), Status: testdelta.Broken, Ownerless: true, File: file}
	if r.Name = failtext.SuiteError; file == "" {
		r.Name = failtext.RunError
	}
	if trace.Explain(&r, failures...); r.Message == "" && r.Trace == "" {
		r.Trace = "the report shows a failure here, but does not say what it was"
	}
	return r
}

// Unexplained is [Ownerless] for a failure that has no text of its own. Its message
// stays empty, so that it never matches another.
func Unexplained(file, why string) testdelta.Result {
	r := Ownerless(file)
	r.Trace = failtext.Clip(why, failtext.MaxTrace)
	return r
}

// maxRetries bounds the attempts that a bare count stands for.
const maxRetries = 20

// Retries returns the failed attempts of a test that has run: one for each stack, and as
// many with no text as it takes to reach a count. The ID and File of r must be set.
func Retries(r *testdelta.Result, count int, stacks ...string) (attempts []testdelta.Attempt) {
	if !r.Status.Significant() {
		return nil
	}
	for _, stack := range stacks {
		try := testdelta.Result{ID: r.ID, File: r.File, Status: testdelta.Failed}
		trace.Explain(&try, trace.Failure{Trace: stack})
		attempts = append(attempts, trace.Attempt(&try))
	}
	for len(attempts) < min(count, maxRetries) {
		attempts = append(attempts, testdelta.Attempt{Status: testdelta.Failed, Fingerprint: new(testdelta.Fingerprint)})
	}
	return attempts
}

// FileErrors gathers failures outside tests, so that each file has one result for all of its own.
type FileErrors struct {
	files    []string
	failures map[string][]trace.Failure
}

// Add adds a failure of a file or, if that is empty, of the whole run.
func (e *FileErrors) Add(file string, f trace.Failure) {
	if e.failures == nil {
		e.failures = map[string][]trace.Failure{}
	}
	if e.failures[file] == nil {
		e.files = append(e.files, file)
	}
	e.failures[file] = append(e.failures[file], f)
}

// AddTo adds the results to a report.
func (e *FileErrors) AddTo(p *Parser) {
	for _, file := range e.files {
		p.Add(Ownerless(file, e.failures[file]...))
	}
}
