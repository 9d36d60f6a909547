package html_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

const (
	rowNames = ".rows .name"
	shopRuns = 40
)

var shopForge = testdelta.Forge{Kind: testdelta.GitHub, URL: "https://forge.test/shop", RunPrefix: "https://forge.test/shop/actions/runs/"}

// shopRun is the nth run of a made-up Java project. Those up to shopRuns are of main, and the next is of a change.
func shopRun(n int) *testdelta.Run {
	random, change := rand.New(rand.NewPCG(uint64(n), 1)), n > shopRuns
	at := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC).Add(time.Duration(n) * 12 * time.Hour)
	run := &testdelta.Run{Forge: shopForge, Sources: []string{"shop/target/surefire-reports/TEST-shop.CartTest.xml", "shop/target/surefire-reports/TEST-shop.InvoiceTest.xml"}, Info: testdelta.Info{
		ID: fmt.Sprint(400 + n), Commit: fmt.Sprintf("%016x%024x", random.Uint64(), n), Branch: "main", Base: "main", Committed: at, Recorded: at,
	}}
	if change {
		run.Branch, run.Branched = "coupons", true
	}
	add := func(class, name string, red bool, line int, kind, message string) *testdelta.Result {
		r := testdelta.Result{ID: testdelta.ID{Suite: "shop." + class, Name: name}, Status: testdelta.Passed}
		r.Duration = time.Duration(10+len(run.Results)%7*9+random.IntN(9)) * time.Millisecond
		if red {
			r.Status, r.Message, r.File, r.Line = testdelta.Failed, message, "src/test/java/shop/"+class+".java", line
			r.Trace = fmt.Sprintf("%s: %s\n\tat %s.%s(%s.java:%d)\n\tat java.base/java.lang.reflect.Method.invoke(Method.java:580)", kind, message, r.Suite, name, class, line)
			r.Fingerprint = &testdelta.Fingerprint{Kind: kind, Places: []testdelta.Place{{File: r.File, Line: line, Text: uint32(line)}}}
		}
		run.Results = append(run.Results, r)
		return &run.Results[len(run.Results)-1]
	}
	const assertion, refused = "AssertionFailedError", "the payment service refused the connection"
	add("CartTest", "addsTax", change, 58, assertion, "expected: <108.00> but was: <100.00>")
	add("CartTest", "countsItems", change, 112, assertion, "expected: <3> but was: <2>")
	if change {
		add("InvoiceTest", "exportsPdf", true, 31, "NullPointerException", `Cannot invoke "Coupon.code()" because "coupon" is null`)
	} else {
		add("InvoiceTest", "exportsPdf", n > 36, 40, "FontException", "the font Garamond is not installed")
	}
	add("LoginTest", "locksAfterFiveTries", n >= 34, 77, assertion, "expected: <LOCKED> but was: <OPEN>")
	add("PaymentTest", "chargesCard", slices.Contains([]int{7, 19, 28, 40, 41}, n), 23, "ConnectException", refused)
	add("StockTest", "reservesLastItem", n > 37 && !change, 64, assertion, "expected: <0> but was: <-1>")
	if r := add("SearchTest", "ranksByPrice", false, 0, "", ""); n%5 == 0 {
		r.Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: "the index was not ready"}}
	}
	for i := range 300 {
		if !change || i >= 6 { // the change removes six
			add(fmt.Sprintf("Order%dTest", i/20), fmt.Sprint("shipsParcel", i), n == 22 && i < 30, 20+i, "SQLException", "the database is starting up")
		}
	}
	return run
}

func shopOwners(r *testdelta.Result) []string {
	return map[string][]string{"shop.CartTest": {"@shop/checkout"}, "shop.InvoiceTest": {"@shop/billing"}}[r.Suite]
}

// shopOutcome judges the change against all the runs of main.
func shopOutcome(t *testing.T) *gate.Outcome {
	var earlier []*testdelta.Run
	for n := shopRuns; n > 0; n-- {
		earlier = append(earlier, shopRun(n))
	}
	o, err := gate.Gate{Owners: shopOwners}.Check(shopRun(shopRuns+1), testdelta.PastOf(earlier...).From(testdelta.Origin{Why: "the commit where this change left main"}))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func shopReport(t *testing.T) string { return reporttest.Render(t, html.Outcome, shopOutcome(t)) }

// shopReportWithReruns is the report of a command that runs failures again.
func shopReportWithReruns(t *testing.T) string {
	o := shopOutcome(t)
	test := o.Tests[0]
	here := testdelta.Try{Extent: testdelta.Alone, Failure: test.Failure()}
	base := testdelta.Try{AtBase: true, Extent: testdelta.Alone, Failure: testdelta.Failure{Status: testdelta.Passed}}
	test.Reruns = &gate.Evidence{Base: shopRun(shopRuns).Commit, Tries: []testdelta.Try{here, base, base, base, here}}
	return reporttest.Render(t, html.Outcome, o)
}

// shopTimelines returns the timelines on main of the tests whose names have one of some words.
func shopTimelines(words ...string) (timelines []*testdelta.Timeline) {
	byID := map[testdelta.ID]*testdelta.Timeline{}
	for n := shopRuns; n > 0; n-- {
		run := shopRun(n)
		past := &testdelta.PastRun{Info: run.Info}
		for _, r := range run.Results {
			if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(r.Name, word) }) {
				continue
			}
			if byID[r.ID] == nil {
				byID[r.ID] = &testdelta.Timeline{ID: r.ID}
				timelines = append(timelines, byID[r.ID])
			}
			byID[r.ID].Samples = testdelta.AddSample(byID[r.ID].Samples, past, &r)
		}
	}
	return timelines
}

func shopTimelinesPage(t *testing.T, words ...string) string {
	return reporttest.Render(t, html.Options{Forge: shopForge}.Timelines, shopTimelines(words...))
}

func shopFlakyPage(t *testing.T) string {
	var tallies []flaky.Tally
	for _, line := range shopTimelines("chargesCard", "ranksByPrice") {
		tallies = append(tallies, flaky.Count(line.ID, "", line.Samples))
	}
	young := shopTimelines("ranksByPrice")[0].Samples[:3] // the highest rate, on the least evidence
	tallies = append(tallies, flaky.Count(testdelta.ID{Suite: "shop.SearchTest", Name: "ranksByRating"}, "", young))
	return reporttest.Render(t, html.Options{Forge: shopForge}.Flaky, flaky.Rank(tallies))
}

// shopHistoryPage lists the runs of main, and the change's run last.
func shopHistoryPage(t *testing.T) string {
	var runs []testdelta.Summary
	for n := 1; n <= shopRuns+1; n++ {
		run := shopRun(n)
		runs = append(runs, testdelta.Summary{Info: run.Info, Counts: run.Counts()})
	}
	return reporttest.Render(t, html.Options{Forge: shopForge}.History, runs)
}

// everyPage returns a page of each kind, by name.
func everyPage(t *testing.T) map[string]string {
	return map[string]string{
		"report": shopReport(t), "reruns": shopReportWithReruns(t), "history": shopHistoryPage(t), "flaky": shopFlakyPage(t), "status": statusPage(t),
		"test": shopTimelinesPage(t, "chargesCard"), "tests": shopTimelinesPage(t, "chargesCard", "ranksByPrice", "locks"),
	}
}
