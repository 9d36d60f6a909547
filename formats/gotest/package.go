package gotest

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// pkg is the results of a package over every time it was started.
type pkg struct {
	name    string
	results []testdelta.Result
	budget  *readtext.Budget // of the whole stream
	unbuilt string           // the import path that failed to build
	current *process         // nil between an end and the next start

	// Of the last start that was no retry, if some of its tests failed:
	places      map[string][]int // where each name is in results
	failed      map[string]bool
	failedBelow map[string]bool // tests with a failed subtest
}

func (p *pkg) event(e *event) {
	if e.action == "start" {
		p.end(nil)
	}
	if p.current == nil {
		p.current = &process{pkg: p.name, budget: p.budget, running: map[string]*test{}, out: output{all: true}}
	}
	if e.test == "" && (e.action == "pass" || e.action == "fail" || e.action == "skip") {
		p.end(e)
	} else {
		p.current.event(e)
	}
}

// end closes the current process. The event is nil if the stream has none.
func (p *pkg) end(e *event) {
	proc := p.current
	p.current = nil
	switch {
	case proc == nil:
	case e != nil && e.failedBuild != "":
		p.unbuilt = e.failedBuild
	case proc.unbuilt:
		p.unbuilt = p.name
	default:
		if results := proc.results(e); p.isRetry(results) {
			p.retry(results)
		} else {
			p.add(results)
		}
	}
}

func (p *pkg) add(results []testdelta.Result) {
	first := len(p.results)
	p.results = append(p.results, results...)
	p.places, p.failed, p.failedBelow = nil, nil, nil
	// No retry makes up for a crash: the tests after it never ran.
	if !slices.ContainsFunc(results, isRed) || slices.ContainsFunc(results, isOwnerless) {
		return
	}
	p.places, p.failed, p.failedBelow = map[string][]int{}, map[string]bool{}, map[string]bool{}
	for i, res := range results {
		p.places[res.Name] = append(p.places[res.Name], first+i)
		if isRed(res) {
			p.failed[res.Name] = true
			for name := range ancestors(res.Name) {
				p.failedBelow[name] = true
			}
		}
	}
}

// isRetry reports whether a restart ran failed tests only, and each once.
func (p *pkg) isRetry(results []testdelta.Result) bool {
	if p.failed == nil {
		return false
	}
	seen, stillRed := map[string]bool{}, false
	for _, res := range results {
		if seen[res.Name] || !p.retriable(res.Name) {
			return false
		}
		seen[res.Name] = true
		if i, ok := p.place(res.Name); ok && isRed(p.results[i]) {
			stillRed = true
		}
	}
	return stillRed
}

// retriable reports whether running only the failed tests would run this one.
func (p *pkg) retriable(name string) bool {
	if p.failed[name] {
		return true
	}
	for parent := range ancestors(name) {
		if p.failed[parent] {
			return !p.failedBelow[parent] || p.places[name] == nil
		}
	}
	return false
}

// place finds the result that a retry of name replaces: a red one if there is one.
func (p *pkg) place(name string) (int, bool) {
	places := p.places[name]
	if places == nil {
		return 0, false
	}
	for len(places) > 1 && !isRed(p.results[places[0]]) {
		places = places[1:]
	}
	p.places[name] = places
	return places[0], true
}

func (p *pkg) retry(results []testdelta.Result) {
	for _, res := range results {
		i, ok := p.place(res.Name)
		if !ok {
			p.places[res.Name] = []int{len(p.results)}
			p.results = append(p.results, res)
			continue
		}
		old := p.results[i]
		if isRed(old) && res.Status == testdelta.Skipped {
			continue // a skip undoes no failure
		}
		res.Retries = old.Retries
		if isRed(old) || isRed(res) {
			res.Retries = append(res.Retries, trace.Attempt(&old))
		}
		p.results[i] = res
	}
	if slices.ContainsFunc(results, isOwnerless) {
		p.failed = nil
	}
}

func isRed(res testdelta.Result) bool       { return res.Status.Red() }
func isOwnerless(res testdelta.Result) bool { return res.Ownerless }

// ancestors yields the names that a subtest may have run under, nearest first.
func ancestors(name string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for i := strings.LastIndexByte(name, '/'); i >= 0; i = strings.LastIndexByte(name[:i], '/') {
			if !yield(name[:i]) {
				return
			}
		}
	}
}
