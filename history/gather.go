package history

import (
	"context"
	"maps"

	"github.com/testdelta/testdelta"
)

const (
	// recentRuns are always read, for trends and for each test's usual duration.
	recentRuns = 24
	// window is how many executions of a red test are read, however many runs that
	// takes: what the default detector looks back on, and the streak before that.
	window = 216
	// metricRuns is how far back a metric's earlier value is looked for.
	metricRuns = 1000
	// maxSamples shortens the window when tens of thousands of tests are red.
	maxSamples = 4 << 20
)

// gatherer builds the Past of one run from earlier runs, newest first. It reads
// no further than some test's wish reaches, and passes over unopened any part
// whose slots it has seen and has no more use for.
type gatherer struct {
	*History
	past    testdelta.Past
	tests   map[testdelta.ID]int // the number of each of the run's tests
	seeking map[testdelta.ID]int // the same, but without most of those whose wishes are met
	records []testdelta.Record
	wishes  []wish
	passed  []bool             // whether a pass has been met
	metrics map[string]float64 // those of the run that no earlier one has had yet
	crashed bool               // whether the run has an ownerless failure
	wishing int                // the number of wishes that are not yet met

	seatings map[string]*seating // by partName.slots
	byRoster map[string]*seating // by partName.roster
	extras   seating             // the tests that the last run added had beyond its rosters
	touched  []int32             // the tests of the run being added
	depth    int                 // the number of runs in the line
	sure     int                 // the number of them that are read in any case
	newer    *stored             // the run added last
	watch    stopwatch
}

// gather returns the past that a line of earlier runs, newest first, gives a run.
func (h *History) gather(ctx context.Context, run *testdelta.Run, line index) (testdelta.Past, error) {
	if len(line) == 0 {
		return testdelta.Past{}, nil
	}
	sure, red := recentRuns, run.Counts().Red()
	if red > 0 {
		sure = min(max(maxSamples/red, recentRuns), window)
	}
	defer h.readAhead(ctx, line[:min(sure, len(line))], len(run.Results))()
	g := newGatherer(h, run, sure)
	g.depth = len(line)
	spoiled := 0
	for next, size := 0, recentRuns; next < len(line); size = batch {
		var entries []entry
		var backs []int
		for ; next < len(line) && len(entries) < size; next++ {
			if next < sure+spoiled || next < metricRuns && len(g.metrics) > 0 || g.wants(line[next]) {
				entries, backs = append(entries, line[next]), append(backs, next+1)
				if next >= window && g.unseenRoster(line[next]) {
					size = 0 // it may show that the runs after it are not wanted
				}
			}
		}
		runs, err := h.open(ctx, entries)
		if err != nil {
			return testdelta.Past{}, err
		}
		for i, s := range runs {
			if s.spoiled {
				spoiled++
			} else if err := g.add(ctx, s, backs[i]-spoiled); err != nil {
				return testdelta.Past{}, err
			}
		}
	}
	g.past.Records, g.past.Index = g.records, g.tests
	h.Names.alias(g.past, run)
	return g.past, nil
}

func newGatherer(h *History, run *testdelta.Run, sure int) *gatherer {
	g := &gatherer{
		History:  h,
		sure:     sure,
		tests:    make(map[testdelta.ID]int, len(run.Results)),
		wishes:   make([]wish, 0, len(run.Results)),
		seatings: map[string]*seating{},
		byRoster: map[string]*seating{},
	}
	for i := range run.Results {
		r := &run.Results[i]
		id := h.Names.of(r.ID).Identity()
		t, ok := g.tests[id]
		if !ok {
			t = len(g.wishes)
			g.tests[id], g.wishes = t, append(g.wishes, anySample)
		}
		g.watch.note(t, r)
		if r.Status.Red() {
			g.wishes[t], g.crashed = wish(sure), g.crashed || r.Ownerless
		} else if r.Status != testdelta.Skipped {
			g.wishes[t] = max(g.wishes[t], 1)
		}
	}
	g.wishing, g.seeking = len(g.wishes), g.tests
	g.passed, g.metrics = make([]bool, len(g.wishes)), maps.Clone(run.Metrics)
	g.records = make([]testdelta.Record, len(g.wishes))
	firsts := make([]testdelta.Sample, len(g.wishes))
	for t := range firsts {
		g.records[t].Samples = firsts[t : t : t+1]
	}
	return g
}

func (g *gatherer) add(ctx context.Context, s *stored, back int) error {
	run := &testdelta.Earlier{Info: s.Info, Counts: s.Counts, Back: back}
	g.past.Runs = append(g.past.Runs, run)
	for key := range s.Metrics {
		delete(g.metrics, key)
	}
	if g.past.Baseline == nil || g.past.Full == nil && (s.Whole() || g.crashed && back <= g.sure) {
		unfolded, err := g.unfold(ctx, s.Info, s.current, false)
		if err != nil {
			return err
		}
		if unfolded = g.Names.rename(unfolded); g.past.Baseline == nil {
			g.past.Baseline = unfolded
		}
		if s.Whole() {
			g.past.Full = unfolded
		} else if g.crashed {
			run.Suites = map[string]bool{}
			for i := range unfolded.Results {
				run.Suites[unfolded.Results[i].Suite] = true
			}
		}
	}
	if back <= g.sure && g.sure > recentRuns {
		var err error
		if run.Incidents, err = g.incidents(ctx, s, g.newer); err != nil {
			return err
		}
		g.newer = s
	}
	if g.recent() {
		if err := g.time(ctx, s); err != nil {
			return err
		}
	}
	if g.wishing == 0 {
		return nil
	}
	extras, err := g.addSamples(ctx, run, s.current)
	g.extras.seats = extras
	// Earlier attempts give no verdict, but what they did is evidence like any other.
	for _, p := range s.replaced {
		if err == nil {
			attempt := &testdelta.Earlier{Info: p.Info, Counts: p.Counts, Back: back}
			_, err = g.addSamples(ctx, attempt, []*piece{p})
		}
	}
	return err
}
