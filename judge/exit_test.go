package judge_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

const standing = "old failed: no tax row"

// aged makes reports a minute old, so that no test depends on the grain of the clock.
func (p project) aged(reports ...string) string {
	for _, report := range reports {
		p.must(os.Chtimes(report, time.Time{}, time.Now().Add(-time.Minute)))
	}
	return strings.Join(reports, " ")
}

func TestAReportLeftFromTheLastBuildExplainsNoExitStatus(t *testing.T) {
	p := newProject(t)
	p.Commit("one")
	left, passes := p.aged(p.report(standing)), p.aged(p.report(green))
	both := left + " " + passes
	p.record(both, exit(1), id("first"))
	p.blocks("the same commit again", p.gate(both, exit(1)), "noUnproven")

	p.Write("edit.txt", "x")
	p.blocks("an edit", p.gate(both, exit(1)), "noStaleReport")
	p.Commit("does not compile")
	p.blocks("all are left", p.gate(both, exit(1)), "noStaleReport")
	p.blocks("the red one is left", p.gate(left+" "+p.report(green), exit(1)), "noStaleReport")
	p.blocks("the green one is left", p.gate(p.report(standing)+" "+passes, exit(1)), "")
	p.blocks("no exit status", p.gate(both), "")
	p.blocks("an old report with other bytes", p.gate(p.aged(p.report(standing))+" "+passes, exit(1)), "")

	p.record(p.report(green), id("r"), shard(1))
	p.record(left, exit(1), id("r"), shard(2))
	p.blocks("a stored shard", p.gate("run:r"), "noStaleReport")
	p.blocks("the run that left them", p.gate("run:first"), "noUnproven")

	p.must(os.Chtimes(left, time.Time{}, time.Now().Add(time.Second)))
	p.blocks("written again with the same bytes", p.gate(both, exit(1)), "")
}

func TestManyReportsLeftFromTheLastBuild(t *testing.T) {
	p := newProject(t)
	p.Commit("one")
	var left []string
	for i := range 60 {
		left = append(left, p.report(fmt.Sprintf("old%d failed: no tax row", i)))
	}
	p.record(p.aged(left...), exit(1))
	p.Commit("mends some, and does not compile the others")
	for i := range 15 {
		left[i] = p.report(fmt.Sprintf("old%d passed", i))
	}
	p.blocks("most are left", p.gate(strings.Join(left, " "), exit(1)), "noStaleReport")
}

func TestAShardsExitStatusCountsForItsRun(t *testing.T) {
	for name, c := range map[string]struct {
		result string
		status int
		rules  string
	}{
		"explained":    {green, 1, ""},
		"killed":       {green, 137, "noUnproven"},
		"a test lost":  {"pay skipped", 1, "noUnproven"},
		"switched off": {"pay skipped", 0, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.Commit("one")
			p.record(p.report("tax passed", standing, green))
			p.Commit("two")
			p.record(p.report("tax passed"), id("r"), shard(1))
			p.blocks("the shard", p.gate(p.report(standing, c.result), recording, id("r"), shard(2), exit(c.status)), c.rules)
			p.blocks("the run", p.gate("run:r"), c.rules)
		})
	}
}

func TestAnEditToATestsFileExplainsThatItIsGone(t *testing.T) {
	p := newProject(t)
	p.Write("tests/shop.py", "def pay(): pass\n")
	p.Commit("one")
	p.record(p.report(standing, "tax passed", green))
	p.Commit("calls exit")
	p.blocks("untouched", p.gate(p.report(standing, "tax passed"), exit(1)), "noUnproven")
	p.Write("tests/shop.py", "")
	p.Commit("removes it, with no run")
	p.Commit("next")
	p.blocks("removed since the baseline", p.gate(p.report(standing, "tax passed"), exit(1)), "")
}
