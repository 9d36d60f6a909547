package flaky

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
)

const (
	// lookback is how many of a test's executions count as evidence.
	lookback = 200
	// recent is the age up to which one short spell is evidence by itself.
	recent = 100
	// A streak is a breakage once fewer than this share of the test's flakes would
	// last as long, and at the latest after longestFlake runs.
	rareStreak   = 0.002
	longestFlake = 10
	// leastAgain is the least chance granted to a flake of striking twice running.
	leastAgain = 0.1
)

// Evidence is the default [Detector]. It excuses a failure whose signature has
// come and gone before: it passed on a retry or on the same commit, it was gone
// within two runs, or it struck many tests at once and passed off. The excuse
// ends when the failure lasts longer than the test's flakes do.
type Evidence struct{}

// Excuse implements [Detector].
func (Evidence) Excuse(c Case) (why string, ok bool) {
	w := weigh(c)
	for _, rule := range []func() string{w.proven, w.recurring, w.seenOnce, w.reworded, w.outage} {
		if why = rule(); why != "" {
			break
		}
	}
	if why == "" {
		return "", false
	}
	if limit := w.patience(); w.streak >= limit {
		return fmt.Sprintf("red %d times in a row, and its flakes are gone within %d", w.streak+1, limit), false
	}
	return why, true
}

// weighing is a case's evidence. Each of its rules returns a reason, or nothing.
type weighing struct {
	Case
	record
	signature   string
	baseStreak  int     // the part of the streak that is on the base branch
	short, long []spell // with the signature
	otherShort  []spell // without it
	proofs      []proof // with it
	passedHere  bool    // on this very commit
}

func weigh(c Case) *weighing {
	w := &weighing{Case: c, signature: c.scene.signature(c.Result.Message)}
	var before []testdelta.Sample
	w.record, before = read(c.Samples, lookback)
	w.baseStreak = w.streak
	// A branch's own passes and failures are edits, but its red runs lengthen the streak.
	own, settled := read(c.Siblings, lookback)
	if len(settled) > 0 {
		w.streak = 0
	}
	w.streak += own.streak
	for _, s := range w.spells {
		switch has := slices.ContainsFunc(s.messages, w.same); {
		case s.short() && s.edited():
		case has && s.short():
			w.short = append(w.short, s)
		case has:
			w.long = append(w.long, s)
		case s.short():
			w.otherShort = append(w.otherShort, s)
		}
	}
	if len(settled) > 0 {
		before = slices.Concat(settled, before)
	}
	w.proofs = slices.DeleteFunc(proofs(before), func(p proof) bool { return !w.same(p.message) })
	w.proofs = slices.CompactFunc(w.proofs, func(a, b proof) bool { return a.run == b.run })
	w.passedHere = passedOn(c.Run, before)
	return w
}

func (w *weighing) same(message string) bool { return w.scene.signature(message) == w.signature }

// needs raises a threshold for a failure with no message, which could be any failure.
func (w *weighing) needs(n int) int {
	if w.signature == "" {
		return n + 1
	}
	return n
}

// proven: this failure has gone away with no change to the code.
func (w *weighing) proven() string {
	retried := 0
	for _, p := range w.proofs {
		if p.retried {
			retried++
		}
	}
	switch {
	case retried >= w.needs(1):
		return fmt.Sprintf("failed this way and passed on a retry in %d of %s", retried, words.Count(max(w.runs, retried), "run"))
	case len(w.proofs) >= w.needs(1):
		return fmt.Sprintf("failed this way %s on a commit where it also passed, as in run %s",
			words.Count(len(w.proofs), "time"), w.proofs[0].run.ID)
	case len(w.short) >= w.needs(1) && w.passedHere:
		return "passed on this same commit, and " + w.cameAndWent()
	}
	return ""
}

// recurring: it has come and gone on the base branch, and more than once.
func (w *weighing) recurring() string {
	if len(w.short) < w.needs(2) {
		return ""
	}
	return w.cameAndWent()
}

// seenOnce: it came and went once. That is also what a break and its revert look
// like, so the test must have had other flakes, or the two messages must differ
// in their details, as one bug's do not. Retries that all failed speak against it.
func (w *weighing) seenOnce() string {
	if len(w.short) != 1 || w.signature == "" || len(w.Result.Retries) > 0 {
		return ""
	}
	mine := details(w.Result.Message)
	verbatim := slices.ContainsFunc(w.short[0].messages, func(m string) bool { return details(m) == mine })
	switch {
	case len(w.otherShort) > 0:
		return w.cameAndWent() + ", and flaked in other ways " + words.Count(len(w.otherShort), "time")
	case w.short[0].age <= recent && !verbatim && len(w.long) == 0:
		return w.cameAndWent()
	}
	return ""
}

// details is a message without its bare numbers, which one bug may well get wrong
// in different ways, but with its ports, ids and times.
func details(message string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(failtext.Excerpt(message)), func(word string) bool {
		_, err := strconv.ParseFloat(strings.TrimRight(strings.TrimLeft(word, `<([{"'$`), `>)]}"',.:;%`), 64)
		return err == nil
	}), " ")
}

func (w *weighing) cameAndWent() string {
	failures, longest := 0, 0
	for _, s := range slices.Concat(w.short, w.long) {
		failures, longest = failures+len(s.samples), max(longest, len(s.samples))
	}
	why := fmt.Sprintf("failed this way in %d of %d runs", failures, w.runs)
	switch {
	case failures == 1:
		return why
	case longest == 1:
		return why + ", never twice in a row"
	}
	return fmt.Sprintf("%s, at most %d in a row", why, longest)
}

// patience is the longest streak that passes for a flake. It takes each run of a
// flake to be followed by another as often as the test's spells had a second.
func (w *weighing) patience() int {
	spells, repeated := len(w.short)+len(w.long)+len(w.otherShort), 0
	for _, s := range slices.Concat(w.short, w.long, w.otherShort) {
		if len(s.samples) > 1 {
			repeated++
		}
	}
	again := max((float64(repeated)+0.5)/float64(spells+5), leastAgain)
	return min(int(math.Ceil(math.Log(rareStreak)/math.Log(again))), longestFlake)
}
