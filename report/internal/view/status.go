package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/internal/words"
)

// Status is the outline of a report on the base branch.
type Status struct {
	*health.Report
	Names *Names
}

// StatusOf returns the outline of a report.
func StatusOf(r *health.Report) Status {
	var ids []*testdelta.ID
	for _, e := range r.Environments {
		for _, t := range e.Red() {
			ids = append(ids, &t.ID)
		}
		for i := range e.Flakes {
			ids = append(ids, &e.Flakes[i].ID)
		}
		for i := range e.Changes {
			ids = append(ids, &e.Changes[i].ID)
		}
		for i := range e.Slowest {
			ids = append(ids, &e.Slowest[i].ID)
		}
	}
	return Status{r, NamesOf(func(id **testdelta.ID) *testdelta.ID { return *id }, ids)}
}

// Standing counts an environment's standing failures.
func Standing(e *health.Environment) (n int) {
	for _, b := range e.Breaks {
		n += len(b.Tests)
	}
	return n
}

// Headline sums up the report. Its style is Red if a failure stands, Yellow if there is no run, and otherwise Green.
func (s Status) Headline() (Line, Style) {
	var standing, flakes int
	for _, e := range s.Environments {
		standing, flakes = standing+Standing(e), flakes+len(e.Flakes)
	}
	if len(s.Environments) == 0 {
		return Say("The history has no run of the base branch").Add(Name, s.Branch, ""), Yellow
	}
	style, amounts := Green, []string{"no standing failures"}
	if standing > 0 {
		style, amounts[0] = Red, words.Count(standing, "standing failure")
	}
	if flakes > 0 {
		amounts = append(amounts, words.Count(flakes, "flaky test"))
	}
	line := Say("The base branch").Add(Name, s.Branch, "").Say("has " + strings.Join(amounts, " and "))
	if len(s.Owners) > 0 {
		line = line.Say("among the tests of").Add(Person, strings.Join(s.Owners, " "), "")
	}
	if n := len(s.Environments); n > 1 && standing+flakes > 0 { // a test counts once in each
		line = line.Say(fmt.Sprintf(", summed over %d environments", n))
	}
	return line, style
}

// EnvName returns an environment's name, for a heading.
func EnvName(e *health.Environment) string {
	return cmp.Or(strings.TrimSpace(Sanitize(e.Name)), "(no name)")
}

// Latest names an environment's latest run, and gives its counts.
func (s Status) Latest(e *health.Environment) Line {
	return s.LatestRun(Say("The latest is"), e).Say(": " + cmp.Or(ListAmounts(ByStatus(e.Latest.Counts)), "no tests"))
}

// LatestRun adds an environment's latest run, and says if that is partial or old.
func (s Status) LatestRun(line Line, e *health.Environment) Line {
	line = WithRun(line, s.Forge, &e.Latest.Info)
	if e.Latest.Partial {
		line = line.Say(", a partial one")
	}
	if days := int(s.Now.Sub(e.Latest.Recorded).Hours() / 24); days > 1 && !e.Latest.Recorded.IsZero() {
		line = line.Say(fmt.Sprintf(", recorded %d days ago", days))
	}
	return line
}

// WithRun adds a [RunName] with its links.
func WithRun(l Line, forge testdelta.Forge, run *testdelta.Info) Line {
	l = l.Say("run").Add(Name, run.ID, forge.RunURL(run.ID))
	if run.Commit != "" {
		l = l.Say("at").Add(Name, words.Commit(run.Commit), forge.CommitURL(run.Commit))
	}
	if date := Date(run.When()); date != "" {
		l = l.Say("on " + date)
	}
	return l
}

// CostOrder explains the order of an environment's flakes.
const CostOrder = "Ranked by the builds that they failed, then by the test time of those builds and of retries"

// Changes returns the changes for the better, or those for the worse.
func Changes(e *health.Environment, better bool) []health.Change {
	return slices.DeleteFunc(slices.Clone(e.Changes), func(c health.Change) bool { return c.Kind.Better() != better })
}

// Blocks returns the lists of one environment, the most urgent first.
func (s Status) Blocks(e *health.Environment) []Block {
	changes := func(heading string, better bool) Block {
		some := Changes(e, better)
		return Block{heading, "", len(some), ItemsOf(some, MaxListed, s.change)}
	}
	suggested := slices.DeleteFunc(slices.Clone(e.Flakes), func(f health.Flake) bool { return !f.Suggested })
	return []Block{
		{"Standing failures", "", Standing(e), ItemsOf(e.Breaks, MaxListed, s.breakItem)},
		{"Red now, as flakes", "", len(e.Flaking), ItemsOf(e.Flaking, MaxNonBlocking, func(t *gate.Test) Item {
			return Item{Mark: "❄", Style: Cyan, Line: s.test(t.ID, t.Owners()).Say(": " + t.Reason)}
		})},
		{"Flaky tests", CostOrder + ".", len(e.Flakes), ItemsOf(e.Flakes, MaxListed, s.flake)},
		{"Flakes worth a quarantine entry", "", len(suggested), ItemsOf(suggested, MaxNonBlocking, s.suggestion)},
		changes("Worse in the last week", false),
		changes("Better in the last week", true),
		{"Slowest tests", "", len(e.Slowest), ItemsOf(e.Slowest, MaxNonBlocking, func(t health.Timing) Item {
			return Item{Line: s.test(t.ID, t.Owners).Say(": " + ShortDuration(t.Duration))}
		})},
	}
}

// Entries lists the quarantine entries that are due or, with all, every one.
func (s Status) Entries(all bool) Block {
	heading, entries, few := "Quarantine entries", s.Quarantine, len(s.Quarantine)
	if !all {
		heading, few = heading+" that are due", MaxListed
		entries = slices.DeleteFunc(slices.Clone(entries), func(e health.Entry) bool { return e.Due == "" })
	}
	return Block{heading, "", len(entries), ItemsOf(entries, few, func(e health.Entry) Item {
		item := Item{Mark: "•", Line: Line{}.Add(Name, e.Test, "")}
		if e.Owner != "" {
			item.Line = item.Line.Say(", owned by").Add(Owner, e.Owner, "")
		}
		if e.Due != "" {
			item.Mark, item.Style, item.Line = "?", Yellow, item.Line.Say(": due, "+string(e.Due))
		}
		var until Line
		if !e.Until.IsZero() {
			until = Say("until " + e.Until.Format(time.DateOnly))
		}
		item.Lists = []Items{Lines(Say("reason: "+e.Reason), until, Say("now: "+e.State))}
		return item
	})}
}

func (s Status) test(id testdelta.ID, owners []string) Line {
	return WithOwners(Line{}.Add(Name, cmp.Or(s.Names.Of(id, ""), "(no name)"), ""), owners, Person)
}

// WithOwners adds a test's owners, as pieces of some kind.
func WithOwners(l Line, owners []string, kind PieceKind) Line {
	if len(owners) > 0 {
		l = l.Say(", owned by")
	}
	for _, owner := range owners[:min(len(owners), MaxListed)] {
		l = l.Add(kind, owner, "")
	}
	return l
}

func (s Status) change(c health.Change) Item {
	item := Item{Mark: "!", Style: Yellow, Line: s.test(c.ID, c.Owners).Say(": " + string(c.Kind) + "; " + c.Detail)}
	if c.Kind.Better() {
		item.Mark, item.Style = "✓", Green
	}
	return item
}
