package gatetest

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
)

// blockingDiff shows, as they were and are, the tests that block and those that vanished.
func blockingDiff(o *gate.Outcome) string {
	shown := map[testdelta.ID]bool{}
	for _, t := range o.Tests {
		if t.Blocking {
			shown[t.Unscoped()] = true
		}
	}
	for _, t := range o.Removed {
		shown[t.Unscoped()] = true
	}
	c := o.Comparisons[0]
	var baseline testdelta.Run
	if b := c.Past.Baseline(); b != nil {
		baseline.Results = b.Results // all of them, as the past was given whole
	}
	return diffOf(&baseline, c.Run, func(id testdelta.ID) bool { return shown[id.Unscoped()] })
}

// diffOf compares the chosen tests of two runs, and names those that are alike in both.
func diffOf(baseline, current *testdelta.Run, chosen func(testdelta.ID) bool) string {
	before, after := summaries(baseline, chosen), summaries(current, chosen)
	var alike []string
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name] == after[name] {
			alike = append(alike, printable(name+": "+after[name])+" (as in the baseline)\n")
			delete(before, name)
			delete(after, name)
		}
	}
	text := strings.Join(alike, "")
	if d := cmp.Diff(before, after); d != "" {
		text += "(-baseline +current):\n" + d
	}
	return text
}

// summaries gives, by name, each chosen test's status and the first line of its message.
func summaries(run *testdelta.Run, chosen func(testdelta.ID) bool) map[string]string {
	byName := map[string]string{}
	if run == nil {
		return byName
	}
	namesakes := map[string][]string{}
	for _, r := range run.Results {
		if !chosen(r.ID) {
			continue
		}
		summary := r.Status.String()
		if line, _, _ := strings.Cut(strings.TrimSpace(r.Message), "\n"); line != "" {
			summary += ": " + failtext.Clip(strings.TrimSpace(line), 200)
		}
		name := r.String()
		if r.Key != "" {
			name += " [" + r.Key + "]"
		}
		namesakes[name] = append(namesakes[name], summary)
	}
	for name, all := range namesakes {
		slices.Sort(all)
		byName[name] = strings.Join(all, " | ")
	}
	return byName
}

// printable quotes text that could command a terminal or forge a line of output.
func printable(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(s)
	}
	return s
}
