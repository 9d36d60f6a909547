package report

import (
	"io"
	"slices"
	"strconv"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
)

// Replay counts what a gate did with a series of builds. The zero value has seen none.
type Replay struct {
	Builds int
	// Each red build is in one of these: it was blocked; or else it inherited a
	// failure; or else all its failures were excused, as flaky or quarantined.
	Blocked, Inherited, Excused int
	// Otherwise counts the builds that a rule blocked although no test was red.
	Otherwise int
}

// Add counts a build.
func (r *Replay) Add(o *gate.Outcome) {
	r.Builds++
	if count, _ := r.fate(o); count != nil {
		*count++
	}
}

// fate returns the count that a build belongs to and its name, or nil for a green build.
func (r *Replay) fate(o *gate.Outcome) (count *int, name string) {
	switch red := o.Counts().Red() > 0; {
	case !red && o.Passed():
		return nil, ""
	case !red:
		return &r.Otherwise, "blocked"
	case !o.Passed():
		return &r.Blocked, "blocked"
	case slices.ContainsFunc(o.Tests, func(t *gate.Test) bool { return t.Verdict == gate.Inherited }):
		return &r.Inherited, "inherited"
	}
	return &r.Excused, "excused"
}

// BuildConsole writes one line about a build that is red or blocked, and nothing
// about any other unless [Options.All] is set.
func (opt Options) BuildConsole(w io.Writer, o *gate.Outcome) error {
	count, fate := new(Replay).fate(o)
	if count == nil && !opt.All {
		return nil
	} else if count == nil {
		fate = "green"
	}
	p, s := opt.printer(w), sectionsOf(o)
	var names, rules []string
	for _, t := range slices.Concat(s.introduced, s.unproven) {
		names = append(names, t.String())
	}
	for _, v := range s.violations {
		rules = append(rules, v.Message)
	}
	about := s.tally()
	if len(names) > 0 {
		about = join(": ", about, words.Some(names, 2))
	}
	current, _ := runsOf(o)
	p.linef("%s  %-9s  %s", idOf(current), fate, p.clip(join("; ", about, join("; ", rules...))))
	return p.flush()
}

// ReplayConsole writes how many red builds would have been blocked, inherited or excused.
func (opt Options) ReplayConsole(w io.Writer, r Replay) error {
	p, red := opt.printer(w), r.Blocked+r.Inherited+r.Excused
	p.linef("Replayed %s, %d of them red.", words.Count(r.Builds, "build"), red)
	if red > 0 {
		p.table("  ", 1, [][]string{
			{"blocked", strconv.Itoa(r.Blocked)}, {"inherited", strconv.Itoa(r.Inherited)}, {"excused", strconv.Itoa(r.Excused)},
		})
	}
	if r.Otherwise > 0 {
		p.linef("A rule would have blocked %s with no red test.", words.Count(r.Otherwise, "build"))
	}
	return p.flush()
}
