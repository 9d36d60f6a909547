package gotest

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
)

// process is one execution of a package's test binary.
type process struct {
	pkg     string
	budget  *readtext.Budget
	tests   []*test // in order of start
	running map[string]*test
	out     output  // what no running test printed
	crash   *output // where the last panic went
	spare   *output // of a test that passed, for the next to use
	races   races

	lastRun         string // the test that started last
	crashedIn       string // the test that the last panic was printed under
	summed          bool   // the binary lived to print PASS or FAIL
	cached, unbuilt bool
}

type test struct {
	name          string
	status        testdelta.Status // Unknown until it ends
	subtestFailed bool
	racesBefore   int  // bytes of races that the process had reported when it started
	spoke         bool // it printed something before it was described
	elapsed       time.Duration
	labels        []testdelta.Label
	out           *output           // nil once it has passed or has been described
	described     *testdelta.Result // text, place and fingerprint only
}

func (p *process) event(e *event) {
	if e.action != "run" && isBenchmark(p.lastRun) && withoutProcessors(e.test) == p.lastRun {
		e.test = p.lastRun
	}
	t := p.running[e.test]
	switch e.action {
	case "run":
		p.lastRun = e.test
		p.start(e.test)
	case "attr":
		if t != nil {
			t.labels = append(t.labels, e.attr)
		}
	case "output":
		p.write(t, e)
	case "pass":
		p.stop(t, e, testdelta.Passed)
	case "fail":
		p.stop(t, e, testdelta.Failed)
	case "skip":
		p.stop(t, e, testdelta.Skipped)
	}
}

func isBenchmark(name string) bool { return strings.HasPrefix(name, "Benchmark") }

// withoutProcessors drops the "-8" that ends a benchmark's name past its first iteration.
func withoutProcessors(name string) string {
	if rest := strings.TrimRight(name, "0123456789"); rest != name && strings.HasSuffix(rest, "-") {
		return rest[:len(rest)-1]
	}
	return name
}

func (p *process) start(name string) *test {
	t := &test{name: name, out: p.spare, racesBefore: len(p.races.text)}
	if t.out == nil {
		t.out = new(output)
	}
	p.tests, p.running[name], p.spare = append(p.tests, t), t, nil
	return t
}

func (p *process) stop(t *test, e *event, status testdelta.Status) {
	if t == nil {
		t = p.start(e.test)
	}
	delete(p.running, t.name)
	t.status, t.elapsed = status, e.elapsed
	if status == testdelta.Failed {
		for name := range ancestors(t.name) {
			if parent := p.running[name]; parent != nil {
				parent.subtestFailed = true
			}
		}
	}
	if p.crash == t.out {
		if status == testdelta.Failed {
			return // only the end of the process tells whether it was a crash
		}
		p.crash = nil // it only printed something like a panic
	}
	if status != testdelta.Passed {
		p.describe(t)
	}
	*t.out = output{head: t.out.head[:0], tail: t.out.tail[:0]}
	p.spare, t.out = t.out, nil
}

// describe keeps what a result needs of a test's output, which is far less.
func (p *process) describe(t *test) {
	t.described = &testdelta.Result{ID: testdelta.ID{Suite: p.pkg, Name: t.name}, Status: t.status}
	t.spoke = len(t.out.tail) > 0
	t.out.describe(t.described, p.races.text[t.racesBefore:], t.subtestFailed)
	if f := t.described.Fingerprint; f != nil && f.Kind != "" && len(p.races.text) == maxRaces {
		f.Lines = joinLines(f.Lines, failtext.Mark) // its race may be one that was not kept
	}
	p.budget.Spend(t.described)
}

func (p *process) write(t *test, e *event) {
	if isFraming(e.output) || e.test == "" && p.summary(e.output) {
		return
	}
	p.races.write(e.output)
	out := &p.out
	if t != nil {
		out = t.out
	}
	if out.write(e.output) {
		p.crash, p.crashedIn = out, e.test
	}
}

// summary takes the lines with which the go command sums up a package.
func (p *process) summary(line []byte) bool {
	switch {
	case string(line) == "PASS\n" || string(line) == "FAIL\n":
		p.summed = true
	case hasPrefix(line, "ok  \t"):
		p.cached = bytes.Contains(line, []byte("\t(cached)"))
	case hasPrefix(line, "FAIL\t"):
		p.unbuilt = notBuilt().Match(line)
	default:
		return hasPrefix(line, "coverage: ", "-test.shuffle ")
	}
	return true
}

// results judges the process by its last event, which is nil if there was none.
func (p *process) results(end *event) []testdelta.Result {
	results := make([]testdelta.Result, 0, len(p.tests))
	var root *test
	onlyBenchmarks := !slices.ContainsFunc(p.tests, func(t *test) bool { return !isBenchmark(t.name) })
	for i, t := range p.tests {
		if !strings.Contains(t.name, "/") {
			root = t
		}
		res := testdelta.Result{
			ID:     testdelta.ID{Suite: p.pkg, Name: t.name},
			Status: t.status, Duration: t.elapsed, Labels: t.labels, Cached: p.cached,
		}
		switch {
		case t.status == testdelta.Passed:
		case t.status == testdelta.Failed && p.panicked(t):
			p.crashed(&res, t.out, "")
		case t.status != testdelta.Unknown:
			if t.described == nil {
				p.describe(t)
			}
			d := t.described
			res.Message, res.Trace, res.File, res.Line, res.Fingerprint = d.Message, d.Trace, d.File, d.Line, d.Fingerprint
			if t.subtestFailed {
				res.Message = cmp.Or(res.Message, failtext.SubtestFailed)
			}
		case onlyBenchmarks && p.summed:
			res.Status = testdelta.Passed
		case isBenchmark(t.name) && (p.summed || i < len(p.tests)-1):
			continue // a sound benchmark has no result event
		case root != nil && root.status == testdelta.Passed && strings.HasPrefix(t.name, root.name+"/"):
			res.Status = testdelta.Passed // its own output garbled its result line
		default:
			p.crashed(&res, t.out, "the test never ended")
		}
		results = append(results, res)
	}
	if slices.ContainsFunc(results, isOwnerless) {
		return results
	}
	res := testdelta.Result{ID: testdelta.ID{Suite: p.pkg, Name: failtext.Package}}
	switch {
	case end == nil:
		p.crashed(&res, nil, "the stream ends before the package does")
	case end.action != "fail":
		return results
	case !slices.ContainsFunc(results, isRed), p.crash == &p.out, !p.summed && p.out.log() != "":
		p.crashed(&res, nil, "")
	default:
		return results
	}
	return append(results, res)
}

// panicked reports whether a failed test brought the process down. The panic of
// a subtest is printed under its root, and leaves the subtest without a word.
func (p *process) panicked(t *test) bool {
	if p.summed || p.crash == nil {
		return false
	}
	last := p.tests[len(p.tests)-1].name
	onTheWay := strings.HasPrefix(t.name, p.crashedIn+"/") && strings.HasPrefix(last+"/", t.name+"/") // from the root to the last test
	return t.out == p.crash || onTheWay && !t.spoke && t.out.log() == ""
}

// crashed fills in res for a test, or with no output of its own for the
// package, that went down with the process.
func (p *process) crashed(res *testdelta.Result, own *output, headline string) {
	if p.crash == nil || p.summed && p.crash != &p.out {
		disown(res, joinLines(headline, steady(own.log()), steady(p.out.log()), own.mark(true), p.out.mark(true)), "")
	} else {
		// Beside a panic, only what went through t.Error and the like is an error line.
		stack := string(p.crash.panic)
		disown(res, joinLines(steady(beforeDump(stack)), own.reported(), own.mark(false)), stack+own.log())
		if len(stack) >= failtext.MaxText && res.Fingerprint.Places == nil { // the place may be in what was not kept
			res.Fingerprint.Lines = joinLines(res.Fingerprint.Lines, failtext.Mark)
		}
	}
	p.budget.Spend(res)
}
