package health_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/history"
)

var now = time.Date(2020, 3, 1, 12, 0, 0, 0, time.UTC)

// runsOf makes the runs r0, r1 and so on, of which the last is an hour old, so far apart. Each row is a
// name, a colon and a mark for each run: . passed, x or y failed in one of two ways, ~ passed on a retry,
// ! a build failed, m failed with no message, - skipped, a digit passed in so many seconds, and a space absent.
func runsOf(apart time.Duration, rows ...string) (runs []*testdelta.Run) {
	for _, row := range rows {
		name, marks, _ := strings.Cut(row, ":")
		for i, mark := range marks {
			if i == len(runs) {
				at := now.Add(-time.Hour - apart*time.Duration(len(marks)-1-i))
				runs = append(runs, &testdelta.Run{Info: testdelta.Info{ID: fmt.Sprint("r", i), Commit: fmt.Sprint("c", i), Base: "main", Recorded: at}})
			}
			r := testdelta.Result{ID: testdelta.ID{Suite: "shop", Name: name}, Status: testdelta.Passed, Duration: time.Second}
			switch mark {
			case ' ':
				continue
			case 'x', 'y', '!', 'm':
				r.Status, r.Ownerless = testdelta.Failed, mark == '!'
				r.Message = map[rune]string{'x': "the cart is lost", 'y': "the bank refused", '!': "undefined: cart"}[mark]
			case '~':
				r.Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: "the cart is lost"}}
			case '-':
				r.Status = testdelta.Skipped
			case '.':
			default:
				r.Duration = time.Duration(mark-'0') * time.Second
			}
			runs[i].Results = append(runs[i].Results, r)
		}
	}
	return runs
}

const day = 24 * time.Hour

type fataler interface{ Fatal(...any) }

func stored(t fataler, runs []*testdelta.Run) *history.History {
	h := history.New(new(history.Memory))
	into := h.Restorer()
	for _, run := range runs {
		if _, err := into.Restore(context.Background(), run); err != nil {
			t.Fatal(err)
		}
	}
	return h
}

func reportOn(t fataler, h *history.History, opt health.Options) *health.Report {
	scope := history.Scope{Branch: "main", Earlier: now.Add(-health.Week), Follow: func(testdelta.ID) bool { return true }}
	surveys, err := h.Survey(context.Background(), scope)
	if err != nil {
		t.Fatal(err)
	}
	opt.Gate.Now = now
	return health.Of(surveys, opt)
}

func envOf(t fataler, runs []*testdelta.Run) *health.Environment {
	return reportOn(t, stored(t, runs), health.Options{}).Environments[0]
}

// breaksOf returns a line such as "r1..r2 a b" for each break.
func breaksOf(e *health.Environment) (lines []string) {
	for _, b := range e.Breaks {
		line := ".." + b.Bad.ID
		if b.Good != nil {
			line = b.Good.ID + line
		}
		for _, t := range b.Tests {
			line += " " + t.Name
		}
		lines = append(lines, line)
	}
	return lines
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if d := cmp.Diff(want, got); d != "" {
		t.Errorf("-want +got:\n%s", d)
	}
}

func TestStandingFailuresAreGroupedByWhereTheyBegan(t *testing.T) {
	for name, c := range map[string]struct{ rows, want []string }{
		"together":            {[]string{"a:..xx", "b:..yy", "c:...x", "fixed:.xx."}, []string{"r2..r3 c", "r1..r2 a b"}},
		"not run in between":  {[]string{"a:.-xx", "b:. xx", "c:.x-x"}, []string{"r0..r2 a b", "r0..r1 c"}},
		"from the start":      {[]string{"a:xxxx"}, []string{"..r0 a"}},
		"a new test":          {[]string{"a:  xx"}, []string{"r1..r2 a"}},
		"in another way":      {[]string{"a:.yxx", "b:.xyx"}, []string{"r1..r2 a", "r0..r1 b"}},
		"a build broke twice": {[]string{"build:.! !"}, []string{"r2..r3 build"}},
		"a build was mended":  {[]string{"build: !! "}, nil},
		"removed or skipped":  {[]string{"a:.xx ", "b:.xx-"}, nil},
		"through a subtest":   {[]string{"a:..mm", "a/b:..xx", "c:..yy", "c/d:..xx"}, []string{"r1..r2 a/b c c/d"}},
	} {
		t.Run(name, func(t *testing.T) { same(t, breaksOf(envOf(t, runsOf(day, append(c.rows, "ok:....")...))), c.want) })
	}
}

func TestOnlyTheBaseBranchCounts(t *testing.T) {
	for name, change := range map[string]func(*testdelta.Run){
		"a branch":            func(r *testdelta.Run) { r.Branched, r.Branch = true, "topic" },
		"an edited work tree": func(r *testdelta.Run) { r.Dirty = true },
		"another base":        func(r *testdelta.Run) { r.Base = "release" },
		"an old commit":       func(r *testdelta.Run) { r.Committed = now.Add(-100 * day) },
	} {
		t.Run(name, func(t *testing.T) {
			runs := runsOf(day, "a:.xxx.", "b:....y")
			change(runs[4])
			same(t, breaksOf(envOf(t, runs)), []string{"r0..r1 a"})
		})
	}
}

func TestAPartialRunSpeaksOnlyForItsTests(t *testing.T) {
	runs := runsOf(day, "a:.xx ", "b:.xx.", "c:...x", "build: !! ")
	runs[3].Partial = true
	e := envOf(t, runs)
	same(t, breaksOf(e), []string{"r2..r3 c", "r0..r1 a build"})
	same(t, len(e.Trend), 3)
}

func TestAPruneKeepsTheAgeOfAFailure(t *testing.T) {
	h := stored(t, runsOf(day, "a:..xxxxxx"))
	if _, err := h.Prune(t.Context(), history.Keep{Runs: 2}); err != nil {
		t.Fatal(err)
	}
	e := reportOn(t, h, health.Options{}).Environments[0]
	same(t, breaksOf(e), []string{"..r2 a"})
	same(t, e.Breaks[0].Tests[0].Reason, "red in the last 2 runs and before")
}

func TestASecondBreakOutlivesAPrune(t *testing.T) {
	h := stored(t, runsOf(day, "again:.xxx...xxxx", "other:.yyyyyyyxxx"))
	if _, err := h.Prune(t.Context(), history.Keep{Runs: 6}); err != nil {
		t.Fatal(err)
	}
	e := reportOn(t, h, health.Options{}).Environments[0]
	same(t, breaksOf(e), []string{"r7..r8 other", "r6..r7 again"})
	same(t, e.Breaks[0].Tests[0].Reason, "red in the last 6 runs, the first 3 of them in another way")
}

func TestAFlakeDoesNotStandUntilItLasts(t *testing.T) {
	e := envOf(t, runsOf(day, "flake:.~.~.~.......x", "lasts:.~.xxxxxxxxxxx", "other:.~.~.~.......y"))
	same(t, breaksOf(e), []string{"r12..r13 other", "r2..r3 lasts"})
	same(t, len(e.Flaking), 1)
}

func TestFlakesAreRankedByCost(t *testing.T) {
	runs := runsOf(time.Hour, "often:~.~.~.~.~.", "red:.x..x..x..", "twice:.x...x....", "again:..........", "gone:~.~.~.~.~ ")
	again := *runs[2] // its first attempt was red
	again.Results, runs[2].Attempt, again.Attempt = runsOf(0, "again:x")[0].Results, 2, 1
	var got []string
	for _, f := range envOf(t, append(runs, &again)).Flakes {
		got = append(got, fmt.Sprint(f.Name, " ", f.Flakes, f.Runs, f.Builds, f.Lost, f.Suggested))
	}
	same(t, got, []string{"red 3 10 3 15s true", "twice 2 10 2 10s false", "again 1 10 1 5s false", "often 5 10 0 5s false"})
}

func TestATestWithItsSuitesNameIsNoSetUp(t *testing.T) {
	for marks, want := range map[string]health.Kind{".xxx ": health.MissingRed, " xxx ": health.Fixed} {
		same(t, envOf(t, runsOf(day, "shop:"+marks, "ok:.....")).Changes[0].Kind, want)
	}
}

func TestOnlyAPresentFlakeWithNoEntryIsSuggested(t *testing.T) {
	h := stored(t, runsOf(day, "past:.x.x.x..........", "covered:.........x.x.x..", "expired:.........x.x.x.."))
	g := gate.Gate{Quarantine: []gate.QuarantineEntry{{Test: "shop covered"}, {Test: "shop expired", Until: now.Add(-day)}}}
	got := map[string]bool{}
	for _, f := range reportOn(t, h, health.Options{Gate: g}).Environments[0].Flakes {
		got[f.Name] = f.Suggested
	}
	same(t, got, map[string]bool{"past": false, "covered": false, "expired": true})
}

func TestChangesOfTheLastWeek(t *testing.T) {
	row := func(name, before, week string) string { // 28 runs each
		return name + ":" + strings.Repeat(before, 28/len(before)) + strings.Repeat(week, 28/len(week))
	}
	e := envOf(t, runsOf(6*time.Hour,
		row("fixed", "x", "."), row("fixed before", "xxxxxxx.....................", "."), row("skipped", "x", "-"), row("missing", "x", " "),
		row("flakier", ".", "~."), row("steadier", "~.", "."), row("as flaky", "~...", "~."), row("blips", "..x.", "..x."),
		row("slower", "2", "4"), row("faster", "4", "2"), row("a bit slower", "5", "6"), row("noisy", "1117", "4445"),
	))
	var got []string
	for _, c := range e.Changes {
		got = append(got, fmt.Sprintf("%s: %s; %s", c.Name, c.Kind, c.Detail))
	}
	same(t, got, []string{
		"skipped: skipped while red; was red in 28 runs, up to run r27",
		"missing: missing while red; was red in 28 runs, up to run r27",
		"flakier: flakier; flaked in 14 of 28 runs, and in 0 of 28 before",
		"slower: slower; 2s → 4s",
		"fixed: fixed; was red in 28 runs, and passed again in run r28",
		"steadier: steadier; flaked in 0 of 28 runs, and in 14 of 28 before",
		"faster: faster; 4s → 2s",
	})
	same(t, []int{e.LastWeek.Runs, e.LastWeek.Green, e.LastWeek.Flakes, e.WeekBefore.Runs, e.WeekBefore.Green}, []int{28, 21, 35, 28, 0})
	same(t, fmt.Sprint(e.Slowest[0].Name, e.Slowest[0].Duration), "a bit slower6s")
}

func TestTheSlowestAreTheFirstOfAllTests(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var rows, want []string
		for i, seconds := range rapid.SliceOfN(rapid.IntRange(1, 9), 1, 60).Draw(t, "seconds") {
			rows, want = append(rows, fmt.Sprintf("t%02d:%d", i, seconds)), append(want, fmt.Sprintf("%d t%02d", 9-seconds, i))
		}
		slices.Sort(want)
		var got []string
		for _, test := range envOf(t, runsOf(day, rows...)).Slowest {
			got = append(got, fmt.Sprint(9-test.Duration.Seconds(), " ", test.Name))
		}
		if d := cmp.Diff(want[:min(len(want), 20)], got); d != "" {
			t.Fatal(d)
		}
	})
}

func TestQuarantineEntriesFallDue(t *testing.T) {
	passes := func(n int) string { return strings.Repeat(".", n) }
	runs := runsOf(time.Hour,
		"mended:"+strings.Repeat("x", 40)+passes(20), "just mended:"+strings.Repeat("x", 41)+passes(19), "red:"+passes(57)+"xxx",
		"rare:~"+passes(14)+"~"+passes(14)+"~"+passes(29), "never failed:"+passes(60), "new:"+strings.Repeat(" ", 55)+passes(5),
		"skipped:"+passes(59)+"-", "removed:"+passes(59)+" ", "red elsewhere:"+passes(60))
	for _, run := range runsOf(time.Hour, "red elsewhere:..x") {
		run.Env = "windows"
		runs = append(runs, run)
	}
	want := map[string]health.Due{
		"mended": health.PassesNow, "never failed": health.PassesNow, "removed": health.NoTest, "late": health.Expired,
		"just mended": "", "red": "", "rare": "", "new": "", "skipped": "", "red elsewhere": "", "*mended": "",
	}
	var g gate.Gate
	for name := range want {
		g.Quarantine = append(g.Quarantine, gate.QuarantineEntry{Test: "shop " + name, Until: map[string]time.Time{"late": now.Add(-day)}[name]})
	}
	r, got := reportOn(t, stored(t, runs), health.Options{Gate: g}), map[string]health.Due{}
	for _, e := range r.Quarantine {
		got[strings.TrimPrefix(e.Test, "shop ")] = e.Due
	}
	same(t, got, want)
	same(t, r.Environments[0].Breaks[0].Tests[0].Verdict, gate.Quarantined)
}

func TestAnEntryIsNotDueWhileACrashHidesItsTest(t *testing.T) {
	g := gate.Gate{Quarantine: []gate.QuarantineEntry{{Test: "shop a"}}}
	same(t, reportOn(t, stored(t, runsOf(day, "a:.x ", "build:  !")), health.Options{Gate: g}).Quarantine[0].Due, "")
}

func TestAnEnvironmentThatNoLongerRunsIsNamedAndLeftOut(t *testing.T) {
	runs := runsOf(40*day, "a:xx.")
	runs[0].Env, runs[1].Env, runs[2].Env = "old", "old", "new"
	h := stored(t, runs)
	r := reportOn(t, h, health.Options{})
	same(t, fmt.Sprint(len(r.Environments), r.Notes), "1 [left out 1 environment with no run for 30 days: old]")
	same(t, breaksOf(reportOn(t, h, health.Options{Env: "old"}).Environments[0]), []string{"..r0 a"})
}

func TestEveryRedTestIsShownOnceAndOwnersSplitThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 12).Draw(t, "runs")
		rows, red := []string{"ok:" + strings.Repeat(".", n)}, map[string]int{}
		for _, name := range []string{"a1", "a2", "b1"} {
			marks := rapid.StringOfN(rapid.RuneFrom([]rune(".xy~- ")), n, n, -1).Draw(t, name)
			if rows = append(rows, name+":"+marks); strings.ContainsAny(marks[n-1:], "xy") {
				red[name] = 2
			}
		}
		h := stored(t, runsOf(day, rows...))
		g := gate.Gate{Owners: func(r *testdelta.Result) []string { return []string{"@" + r.Name[:1]} }}
		got := map[string]int{}
		for _, owners := range [][]string{nil, {"a"}, {"b"}} {
			e := reportOn(t, h, health.Options{Gate: g, Owners: owners}).Environments[0]
			for _, test := range e.Red() {
				got[test.Name]++
			}
			for _, b := range e.Breaks {
				if b.Good != nil && b.Good.Back <= b.Bad.Back {
					t.Fatalf("the good run %s is not before the bad run %s", b.Good.ID, b.Bad.ID)
				}
			}
			for _, f := range e.Flakes {
				if f.Builds > f.Flakes || f.Flakes > f.Runs {
					t.Fatalf("%d builds, %d flakes, %d runs", f.Builds, f.Flakes, f.Runs)
				}
			}
		}
		if d := cmp.Diff(red, got); d != "" {
			t.Fatal(d)
		}
	})
}
