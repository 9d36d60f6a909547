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
	item := Item{Style: Red.Bold(), Line: WithRun(Say("Since"), s.Forge, &b.Bad.Info), Link: s.Forge.RunURL(b.Bad.ID)}
	var next Line
	switch good := b.Good; {
	case good == nil && b.Tests[0].Older:
		item.Line = item.Line.Say("or before")
	case good == nil && b.Bad.Back == 0:
		item.Line = item.Line.Say(", which is older than the runs that were read")
	case good == nil:
		item.Line = item.Line.Say(", with no run before it")
	case good.Commit != "" && good.Commit == b.Bad.Commit:
		item.Line = item.Line.Say(", with no new commit after run").Add(Name, good.ID, s.Forge.RunURL(good.ID))
	default:
		if len(b.Commits) > 0 {
			item.Line = item.Line.Say(", " + words.Count(len(b.Commits), "commit") + " after")
		} else {
			item.Line = item.Line.Say(", after")
		}
		item.Line = WithRun(item.Line, s.Forge, &good.Info)
		oneCommit := len(b.Bad.Parents) > 0 && b.Bad.Parents[0] == good.Commit
		if t := b.Tests[0]; !oneCommit && len(b.Commits) != 1 && good.Commit != "" && b.Bad.Commit != "" && !t.Ownerless {
			next = withCommand("find the commit:", repeat.Bisect(t.String(), t.Env))
		}
	}
	commits := ItemsOf(b.Commits, MaxNonBlocking, func(c health.Commit) Item {
		link := s.Forge.CommitURL(c.ID)
		return Item{Line: Say("commit").Add(Name, words.Commit(c.ID), link).Say("by").Add(Person, c.Author, "").Say(": " + c.Subject), Link: link}
	})
	item.Lists = []Items{commits, ItemsOf(GroupByCause(b.Tests), MaxNonBlocking, s.cause), Lines(next)}
	return item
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
	item, owner := Item{Mark: "✗", Style: Red, Line: s.test(t.ID, nil, Person)}, Owner
	if t.Verdict == gate.Quarantined {
		item.Mark, item.Style, owner = "•", Yellow, Person
	}
	if at := Location(t.Result); at != "" {
		item.Line = item.Line.Say("at").Add(Name, at, s.SourceURL(t))
	}
	item.Line = WithOwners(item.Line, t.Owners, owner).Say(": " + t.Reason)
	return item
}

// SourceURL returns the address of a red test's line, at the commit of its latest result.
func (s Status) SourceURL(t *gate.Test) string {
	return sourceURL(&testdelta.Run{Info: t.Baseline.Run.Info, Forge: s.Forge}, t.Result)
}

func (s Status) flake(f health.Flake) Item {
	cost := fmt.Sprintf("failed %s and cost %s", words.Count(f.Builds, "build"), Minutes(f.Lost))
	if f.Quarantined {
		cost += "; in quarantine"
	}
	item := FlakeItem(&f.Tally, s.test(f.ID, nil, Person), s.Forge)
	item.Lists = append([]Items{Lines(Say(cost))}, item.Lists...)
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

// Minutes formats a time that was lost.
func Minutes(d time.Duration) string {
	if d < time.Minute {
		return "under a minute"
	}
	return words.Count(int(d.Round(time.Minute).Minutes()), "minute")
}

func (s Status) suggestion(f health.Flake) Item {
	line := s.test(f.ID, f.Owners, Person).Say(fmt.Sprintf(": failed %d of %s", f.Builds, words.Count(f.Runs, "build")))
	return Item{Mark: "?", Style: Yellow, Line: line, Lists: []Items{Lines(withCommand("run:", repeat.Quarantine(f.String())))}}
}
