package history

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/history/internal/baseline"
	"github.com/testdelta/testdelta/internal/timed"
)

// Before returns the past that a run is judged against, in the run's environment.
//
// The candidates are the runs of the commit where the run left the base branch
// and of that commit's first-parent ancestors, and after them any imported runs.
// Where git cannot tell, runs of the base branch that were recorded before the
// commit was made serve; outside git, earlier runs. Package origin supplies
// these facts. No run of the same id, commit or pull request is a candidate, so
// running a red build again cannot turn it green.
//
// Pass the Needs of the gate that will judge the run, if it has rules or a detector of your own.
func (h *History) Before(ctx context.Context, run *testdelta.Run, needs ...testdelta.Needs) (past testdelta.Past, err error) {
	if run.Branched && run.Base == "" && run.Fork == "" {
		return past, errors.New("cannot tell which branch is the base: name it with --base-branch")
	}
	var wanted testdelta.Needs
	for _, n := range needs {
		wanted = wanted.With(n)
	}
	err = h.withProject(ctx, h.asker(ctx, run), func(p inProject) error {
		all := p.all
		id, err := h.identify(ctx, all.InEnv(run.Env), &run.Info)
		if err != nil {
			return err
		}
		x, err := h.runsFor(ctx, all, run.Env)
		if err != nil {
			return err
		}
		choice, err := baseline.Choose(ctx, h.archive, x, run, id)
		if err != nil {
			return err
		}
		past, err = h.build(ctx, p.files, run, id, choice, wanted)
		if archive.Lost(err) && h.archive.Remember(ctx, x.Like(&run.Info), run) { // so that a gate gets to record, and mend
			past, err = h.build(ctx, p.files, run, id, choice, wanted)
		}
		if err != nil {
			return err
		}
		origin, err := h.origin(ctx, all, run, choice, past.Baseline())
		if past.Baseline() == nil && len(all) == 0 && len(p.Others()) > 0 {
			origin.Why += "; the history has only the runs of other projects (see --project)"
		}
		past = past.From(origin)
		return err
	})
	return past, err
}

// manyRed is the number of red tests from which most earlier runs have a failure to read.
const manyRed = 10

// build reads the chosen runs into a past.
func (h *History) build(
	ctx context.Context, f *archive.Files, run *testdelta.Run, id string, choice *baseline.Choice, needs testdelta.Needs,
) (testdelta.Past, error) {
	if len(choice.Runs) == 0 {
		return testdelta.Past{}, nil
	}
	red := run.Counts().Red()
	failing := red > 0 || slices.ContainsFunc(run.Results, func(r testdelta.Result) bool { return len(r.Retries) > 0 })
	b := testdelta.NewPastBuilder(run, h.Names, needs)
	b.Expect(min(len(choice.Runs), archive.SummaryRuns)) // most tests that often fail are not followed further
	reader := h.archive.NewReader(b.Match, b.Wants)
	reader.Hasty = !failing && needs == testdelta.Needs{}
	base := baseReading{archive: h.archive, builder: b, reader: reader, runs: choice.Runs}
	needed := choice.Runs[:min(len(choice.Runs), timed.Runs)]
	if failing { // a test that failed needs every run
		if !needs.Durations {
			base.skimmer = h.newSkimmer(f, b, run)
		}
		needed = base.toOpen()
	}
	defer h.archive.Preload(ctx, needed, len(run.Results), red >= manyRed)()
	if err := base.read(ctx); err != nil || red == 0 {
		return b.Past(), err
	}
	// add adds some parts of a run, attempt by attempt, newest first.
	add := func(stored *archive.Run, parts []*archive.Part, relation testdelta.Relation) error {
		return addAttempts(ctx, b, reader, stored, parts, relation, math.MaxInt)
	}
	for stored, err := range h.archive.Scan(ctx, choice.Own, nil) {
		if err == nil {
			err = add(stored, earlierParts(stored, run, id), testdelta.OwnRun)
		}
		if err != nil {
			return testdelta.Past{}, err
		}
	}
	for stored, err := range h.archive.Scan(ctx, choice.Others, nil) {
		if err == nil && choice.Unrelated(&stored.Info) {
			err = add(stored, stored.Parts(), testdelta.OtherBranch)
		}
		if err != nil {
			return testdelta.Past{}, err
		}
	}
	return b.Past(), nil
}

// addAttempts adds some parts of a run, each attempt as a run of its own, newest first.
func addAttempts(
	ctx context.Context, b *testdelta.PastBuilder, reader *archive.Reader,
	stored *archive.Run, parts []*archive.Part, relation testdelta.Relation, back int,
) error {
	slices.SortStableFunc(parts, func(p, q *archive.Part) int { return q.Attempt - p.Attempt })
	var reading testdelta.Reading
	for i := 0; i < len(parts) && !stored.Conflicting; i++ {
		if p := parts[i]; i == 0 || p.Attempt != parts[i-1].Attempt {
			reading = b.Begin(&testdelta.PastRun{Info: p.Info, Counts: p.Counts, Back: back}, relation)
		}
		if _, err := reader.Read(ctx, stored, parts[i:i+1], reading, b.AddResult); err != nil {
			return err
		}
	}
	return nil
}

// earlierParts returns the parts of a stored run that came before the run being judged, which has the given id.
func earlierParts(stored *archive.Run, run *testdelta.Run, id string) []*archive.Part {
	parts := stored.Parts()
	switch {
	case stored.ID != id:
		return parts
	case !run.Recorded.IsZero(): // the run was loaded from the history, so it is the current parts
		return stored.Replaced
	}
	return slices.DeleteFunc(parts, func(p *archive.Part) bool { return p.Attempt >= run.Attempt })
}
