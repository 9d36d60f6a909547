package view

import (
	"fmt"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/repeat"
)

// breakItem says where some failures began, and lists them by cause.
func (s Status) breakItem(b *health.Break) Item {
	commits := ItemsOf(b.Commits, MaxNonBlocking, func(c health.Commit) Item {
		return Item{Line: s.Commit(Say("commit"), c), Link: s.Forge.CommitURL(c.ID)}
	})
	return Item{Style: Red.Bold(), Line: s.Began(b), Link: s.Forge.RunURL(b.Bad.ID), Lists: []Items{
		commits, ItemsOf(GroupByCause(b.Tests), MaxNonBlocking, s.cause), Lines(withCommand("find the commit:", BisectCommand(b, b.Tests[0]))),
	}}
}

// Began says between which runs some failures began.
func (s Status) Began(b *health.Break) Line {
	line := WithRun(Say("Since"), s.Forge, &b.Bad.Info)
	switch good := b.Good; {
	case good == nil && b.Tests[0].Older:
		return line.Say("or before")
	case good == nil && b.Bad.Back == 0:
		return line.Say(", which was pruned or is too old to be read")
	case good == nil:
		return line.Say(", and the history has no whole run before it")
	case good.Commit != "" && good.Commit == b.Bad.Commit:
		return line.Say(", with no new commit after run").Add(Name, good.ID, s.Forge.RunURL(good.ID))
	case len(b.Commits) > 0:
		return WithRun(line.Say(", "+words.Count(len(b.Commits), "commit")+" after"), s.Forge, &good.Info)
	}
	return WithRun(line.Say(", after"), s.Forge, &b.Good.Info)
}

// Commit adds a commit, with its author and its subject.
func (s Status) Commit(line Line, c health.Commit) Line {
	return line.Add(Name, words.Commit(c.ID), s.Forge.CommitURL(c.ID)).Say("by").Add(Person, c.Author, "").Say(": " + c.Subject)
}

// BisectCommand returns the command that finds the commit that broke a test, or "" unless several may have.
func BisectCommand(b *health.Break, t *gate.Test) string {
	if b.Good == nil || b.Good.Commit == "" || b.Bad.Commit == "" || b.Good.Commit == b.Bad.Commit || t.Ownerless ||
		len(b.Commits) == 1 || len(b.Bad.Parents) > 0 && b.Bad.Parents[0] == b.Good.Commit {
		return ""
	}
	return repeat.Bisect(t.String(), t.Env)
}

func withCommand(label, command string) Line {
	if command == "" {
		return nil
	}
	return Say(label).Add(Command, command, "")
}

func (s Status) cause(tests []*gate.Test) Item {
	item := s.standing(tests[0])
	if len(tests) > 1 {
		line := Say(fmt.Sprintf("%d tests fail alike, the first with:", len(tests)))
		item = Item{Mark: "✗", Style: Red, Line: line, Lists: []Items{ItemsOf(tests, MaxNonBlocking, s.standing)}}
	}
	item.Quote = FailureText(tests[0].Result)
	return item
}

func (s Status) standing(t *gate.Test) Item {
	item, owner := Item{Mark: "✗", Style: Red, Line: s.test(t.ID, nil)}, Owner
	if t.Verdict == gate.Quarantined {
		item.Mark, item.Style, owner = "•", Yellow, Person
	}
	if at := Location(t.Result); at != "" {
		item.Line = item.Line.Say("at").Add(Name, at, s.SourceURL(t))
	}
	item.Line = WithOwners(item.Line, t.Owners(), owner).Say(": " + t.Reason)
	return item
}

// SourceURL returns the address of a red test's line, at the commit of its latest result.
func (s Status) SourceURL(t *gate.Test) string {
	return sourceURL(&testdelta.Run{Info: t.Baseline.Run.Info, Forge: s.Forge}, t.Result)
}

func (s Status) flake(f health.Flake) Item {
	item := FlakeItem(&f.Tally, s.test(f.ID, nil), s.Forge)
	item.Lists = append([]Items{Lines(Say(Cost(&f)))}, item.Lists...)
	return item
}

// FlakeItem describes a flaky test, whose name is given.
func FlakeItem(t *flaky.Tally, name Line, forge testdelta.Forge) Item {
	var last, usually Line
	if t.LastSeen != nil {
		last = WithRun(Say("last seen in"), forge, &t.LastSeen.Info)
	}
	if message := failtext.Headline(t.Message); message != "" {
		usually = Say("usually:").Add(Name, message, "")
	}
	line := WithOwners(name, t.Owners, Person).Say(": " + FlakeCount(t))
	return Item{Mark: "❄", Style: Cyan, Line: line, Lists: []Items{Lines(last, usually)}}
}

// Cost says what a flake has cost.
func Cost(f *health.Flake) string {
	cost := fmt.Sprintf("failed %s and cost %s", words.Count(f.Builds, "build"), minutes(f.Lost))
	if len(f.Samples) > 0 && f.Samples[0].Status.Red() && f.Samples[0].Run != f.LastSeen {
		cost += "; its latest failure does not count until it passes again"
	}
	if f.Quarantined {
		cost += "; in quarantine"
	}
	return cost
}

// QuarantineCommand returns the command that puts a flake in quarantine, or "" if there is no safe one.
func QuarantineCommand(f *health.Flake) string { return repeat.Quarantine(f.String()) }

func minutes(d time.Duration) string {
	if d < time.Minute {
		return "under a minute"
	}
	return words.Count(int(d.Round(time.Minute).Minutes()), "minute")
}

func (s Status) suggestion(f health.Flake) Item {
	line := s.test(f.ID, f.Owners).Say(fmt.Sprintf(": failed %d of %s", f.Builds, words.Count(f.Runs, "build")))
	return Item{Mark: "?", Style: Yellow, Line: line, Lists: []Items{Lines(withCommand("run:", QuarantineCommand(&f)))}}
}
