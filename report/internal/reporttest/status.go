package reporttest

import (
	"fmt"
	"slices"
	"time"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/health"
)

// Health returns a report with something in each of its lists. All its untrusted text comes from the function.
func Health(text func(plain string) string) *health.Report {
	const runs = 56
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	s := &testdelta.Survey{Env: text("linux"), Branch: text("main")}
	for i := range runs {
		s.Runs = append(s.Runs, &testdelta.PastRun{Back: i + 1, Duration: time.Duration(300-i) * time.Second, Info: testdelta.Info{
			ID: text(fmt.Sprint(runs - i)), Commit: fmt.Sprintf("%02xc0ffee", runs-i), Recorded: now.Add(-time.Duration(6*i+1) * time.Hour),
		}})
	}
	add := func(name, message string, took time.Duration, red func(back int) bool) {
		line := &testdelta.Timeline{ID: testdelta.ID{Suite: text("shop"), Name: text(name)}, File: text("shop/cart.go"), Line: 7}
		message = text(message)
		for _, run := range s.Runs {
			r := testdelta.Result{Status: testdelta.Passed, Duration: took}
			if red(run.Back) {
				r.Status, r.Message = testdelta.Failed, message
				r.Fingerprint = &testdelta.Fingerprint{Places: []testdelta.Place{{File: line.File, Line: line.Line, Text: 1}}}
			}
			line.Samples = testdelta.AddSample(line.Samples, run, &r)
			run.Counts.Add(r.Status, 1)
		}
		s.Timed = append(s.Timed, line)
		s.Failed = slices.Values(s.Timed)
	}
	add("pays", "the bank refused", 2*time.Second, func(back int) bool { return back <= 3 })
	add("refunds", "the bank refused", time.Second, func(back int) bool { return back <= 3 })
	add("ships", "no such parcel", 0, func(back int) bool { return back <= 12 })
	add("searches", "the index is cold", 0, func(back int) bool { return back%3 == 1 && back < 28 })
	add("logs in", "wrong password", 0, func(back int) bool { return back > 22 && back < 40 })

	owner := text("@shop/payments")
	r := health.Of([]*testdelta.Survey{s}, health.Options{Gate: gate.Gate{
		Now: now, Owners: func(*testdelta.Result) []string { return []string{owner} },
		Quarantine: []gate.QuarantineEntry{
			{Test: text("shop ships"), Reason: text("the carrier is down"), Until: now.AddDate(0, 1, 0)},
			{Test: text("shop logs in"), Reason: text("a stale password"), Owner: owner},
		},
	}})
	for _, b := range r.Environments[0].Breaks[:min(len(r.Environments[0].Breaks), 1)] {
		b.Commits = []health.Commit{
			{ID: b.Bad.Commit, Subject: text("Round prices"), Author: text("author")},
			{ID: "aac0ffee", Subject: text("Drop the cache"), Author: text("author")},
		}
	}
	r.Notes = []string{text("a note")}
	return r
}

// Plain is the text of a [Health] as it is.
func Plain(text string) string { return text }

// MarkupHealth is a [Health] with markup and CI commands in all of its text.
func MarkupHealth(t *rapid.T) *health.Report {
	texts, n := rapid.SliceOfN(markupText, 1, 5).Draw(t, "texts"), 0
	return Health(func(string) string { n++; return texts[n%len(texts)] })
}
