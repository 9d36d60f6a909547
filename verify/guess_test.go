//go:build unix

package verify_test

import "testing"

func TestAStandingFailureWithNoReportNamed(t *testing.T) {
	const (
		tap   = "TAP version 13\nnot ok 1 - old\n  ---\n  stack: x\n  ...\n"
		junit = `<testsuite><testcase name="old"><failure/></testcase>`
		red   = `<testcase name="b"><failure/></testcase></testsuite>`
		green = `<testcase name="b"/></testsuite>`
		show  = "cat out; false"
		write = "mkdir -p m/build/test-results/test; cp out m/build/test-results/test/r.xml; echo wrong; false"
	)
	for name, c := range map[string]struct{ run, base, change, want string }{
		"text, a pass":    {show, "F\nFAIL: a\nRan 1 test in 0.1s", "F.\nFAIL: a\nRan 2 tests in 0.2s", "lint inherited"},
		"text, a failure": {show, "F.\nwrong", "FF\nwrong", "lint introduced"},
		"text, a count":   {show, "wrong\nℹ fail 1", "wrong\nℹ fail 2", "lint introduced"},
		"text, times": {show, "wrong\nℹ duration_ms 1.5\n[INFO] Total time:  01:02 min",
			"wrong\nℹ duration_ms 22\n[INFO] Total time:  2.3 s", "lint inherited"},
		"TAP, a pass":          {show, tap + "1..1", tap + "ok 2 - b\n1..2", "old inherited"},
		"TAP, a failure":       {show, tap + "ok 2 - b\n1..2", tap + "not ok 2 - b\n1..2", "b introduced, old inherited"},
		"TAP, a finding":       {show, tap + "1..1", tap + "1..1\na.js:1: unused", "lint introduced, old inherited"},
		"TAP, a finding fixed": {show, tap + "1..1\na.js:1: unused", tap + "1..1", "old inherited"},
		"TAP, a banner":        {show, "> test\n> tap a\n" + tap + "1..1", "> test\n> tap a b\n" + tap + "1..1", "old inherited"},
		"TAP, a crash":         {show, tap + "# TypeError\nBail out!", tap + "# SyntaxError\nBail out!", "(bail out) inherited, lint introduced, old inherited"},
		"TAP, a tally":         {show, tap + "1..1\n1 test failed", tap + "ok 2 - b\n1..2\n1 test failed", "old inherited"},
		"JUnit, a pass":        {show, junit + "</testsuite>", junit + green, "old inherited"},
		"JUnit, a failure":     {show, junit + green, junit + red, "b introduced, old inherited"},
		"JUnit, a finding":     {show, junit + green, junit + green + "\na.js:1: unused", "lint introduced, old inherited"},
		"JUnit, two":           {show, junit + green + "<testsuite>" + green, junit + green + "<testsuite>" + red, "b introduced, old inherited"},
		"JUnit, cut short":     {show, junit, junit + "\n<test", "lint introduced"},
		"a file":               {write, junit + green, junit + red, "b introduced, lint inherited, old inherited"},
	} {
		t.Run(name, func(t *testing.T) {
			r := repo(t, "out", c.base+"\n")
			r.Write("out", c.change+"\n")
			expect(t, r, lint(c.run), c.want)
		})
	}
}
