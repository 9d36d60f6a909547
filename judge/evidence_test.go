package judge_test

import (
	"strings"
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/judge"
)

const red, retried, green = "pay failed: queue is empty", "pay retried: queue is empty", "pay passed"

// withFlakyBranch returns a project whose branch "other" has shown a flake, and is checked out.
func withFlakyBranch(t *testing.T) project {
	p := newProject(t)
	p.Commit("one")
	p.record(p.report(green))
	p.Git("checkout", "-qb", "other")
	p.Write("theirs.txt", "x")
	p.Commit("theirs")
	p.record(p.report(retried))
	return p
}

func TestWhoseFlakeCounts(t *testing.T) {
	for name, c := range map[string]struct {
		git  string // commands that lead to the change's parent
		want gate.Verdict
	}{
		"an unrelated branch's":           {"checkout -qb topic main", gate.Flaky},
		"not the branch's own":            {"status", gate.Introduced},
		"not that of the branch below":    {"checkout -qb topic", gate.Introduced},
		"not one that was merged in":      {"checkout -qb topic main; merge -q --no-ff -m merge other", gate.Introduced},
		"not that of a rebased commit":    {"checkout -q main; commit -q --allow-empty -m two; checkout -qb topic other; rebase -q main", gate.Introduced},
		"not the branch's, once reworded": {"commit -q --amend -m reworded", gate.Introduced},
		"none after a squashed merge":     {"checkout -q main; merge -q --squash other", gate.Introduced},
	} {
		t.Run(name, func(t *testing.T) {
			p := withFlakyBranch(t)
			for command := range strings.SplitSeq(c.git, "; ") {
				p.Git(strings.Fields(command)...)
			}
			p.Commit("ours")
			if test := p.gate(p.report(red)).Tests[0]; test.Verdict != c.want {
				t.Errorf("%s: %s", test.Verdict, test.Reason)
			}
		})
	}
}

func TestABranchOnTopOfTheChangeIsNoWitness(t *testing.T) {
	p := newProject(t)
	p.Commit("one")
	p.record(p.report(green))
	p.Git("checkout", "-qb", "topic")
	p.Commit("adds a race")
	p.Git("checkout", "-qb", "on-top")
	p.Commit("more")
	p.record(p.report(retried))
	p.record(p.report(retried), base("topic"))
	p.Git("checkout", "-q", "topic")
	p.blocks("the race", p.gate(p.report(red)), "noIntroduced")
}

func TestABranchThatStaysRedOutlastsAFlake(t *testing.T) {
	p := withFlakyBranch(t)
	p.Git("checkout", "-qb", "topic", "main")
	p.Commit("ours")
	var got []gate.Verdict
	for attempt := 1; attempt <= 4; attempt++ {
		o := p.gate(p.report(red), recording, id("r"), func(j *judge.Job) { j.Run.Attempt = attempt })
		if got = append(got, o.Tests[0].Verdict); p.gate("run:r").Tests[0].Reason != o.Tests[0].Reason {
			t.Errorf("attempt %d is judged in another way once it is stored", attempt)
		}
	}
	if got[2] != gate.Flaky || got[3] != gate.Introduced {
		t.Errorf("four attempts: %v", got)
	}
	p.Commit("more")
	p.blocks("the next commit", p.gate(p.report(red)), "noIntroduced")
}

func TestBaseCommitsWithNoRunAreNamed(t *testing.T) {
	p := newProject(t)
	p.Commit("one")
	p.record(p.report(green))
	untested := p.Commit("still building")
	p.Git("checkout", "-qb", "topic")
	p.Setenv("GIT_COMMITTER_DATE", "2099-01-01T00:00:00Z")
	p.Commit("work")
	check := func(where string, o *gate.Outcome) {
		if test := o.Tests[0]; o.Passed() || !strings.Contains(test.Reason, untested[:7]) {
			t.Errorf("%s: %s", where, test.Reason)
		}
	}
	check("in a full clone", p.gate(p.report(red)))
	p.inShallowClone()
	p.Setenv("CI_MERGE_REQUEST_DIFF_BASE_SHA", untested)
	p.Setenv("CI_COMMIT_SHA", p.Git("rev-parse", "HEAD"))
	check("in a shallow clone", p.gate(p.report(red)))
}

func TestAGivenBaselineDoesNotMakeAFlakeStanding(t *testing.T) {
	p := newProject(t)
	for _, result := range []string{green, retried, green, red} {
		p.Commit(result)
		p.gate(p.report(result), recording)
	}
	p.Commit("judged beside a report")
	p.blocks("beside a report", p.gate(p.report(red), recording, func(j *judge.Job) { j.Baseline = []string{p.report(red)} }), "")
	blocked := 0
	for range 5 {
		if p.Commit("still red"); !p.gate(p.report(red), recording).Passed() {
			blocked++
		}
	}
	if blocked != 1 {
		t.Errorf("the breakage blocked %d times, want once", blocked)
	}
}

func TestGatingAStoredRunStoresItsVerdicts(t *testing.T) {
	p := newProject(t)
	p.record(p.report(green))
	p.record(p.report(red), id("r"))
	for _, options := range [][]option{nil, {recording}} {
		p.gate("run:r", options...)
		runs, err := p.job().Load(t.Context(), "run:r")
		if p.must(err); (runs[0].Results[0].Judgement != nil) != (options != nil) {
			t.Errorf("with %d options: %+v", len(options), runs[0].Results[0].Judgement)
		}
	}
}
