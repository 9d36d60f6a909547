package history

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/history/internal/baseline"
	"github.com/testdelta/testdelta/internal/timed"
	"github.com/testdelta/testdelta/internal/words"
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
	err = h.archive.WithIndex(ctx, func(all archive.Index) error {
		x := all.InEnv(run.Env)
		id, err := h.identify(ctx, x, &run.Info)
		if err != nil {
			return err
		}
		choice, err := baseline.Choose(ctx, h.archive, x, run, id)
		if err != nil {
			return err
		}
		if past, err = h.build(ctx, run, id, choice, wanted); err != nil {
			return err
		}
		origin, err := h.origin(ctx, all, run, choice, past.Baseline())
		past = past.From(origin)
		return err
	})
	return past, err
}

// build reads the chosen runs into a past.
func (h *History) build(
	ctx context.Context, run *testdelta.Run, id string, choice *baseline.Choice, needs testdelta.Needs,
) (testdelta.Past, error) {
	if len(choice.Runs) == 0 {
		return testdelta.Past{}, nil
	}
	sure, red := choice.Runs, run.Counts().Red() > 0
	if !red {
		sure = sure[:min(len(sure), timed.Runs)]
	}
	defer h.archive.Preload(ctx, sure, len(run.Results))()
	b := testdelta.NewPastBuilder(run, h.Names, needs)
	reader := h.archive.NewReader(b.Match, b.Wants)
	if err := h.addBaseRuns(ctx, b, reader, choice.Runs); err != nil || !red {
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
			err = add(stored, slices.Concat(stored.Current, stored.Replaced), testdelta.OtherBranch)
		}
		if err != nil {
			return testdelta.Past{}, err
		}
	}
	return b.Past(), nil
}

// addBaseRuns reads the candidates, as far as the builder wants them.
func (h *History) addBaseRuns(ctx context.Context, b *testdelta.PastBuilder, reader *archive.Reader, runs archive.Index) error {
	var newer *archive.Run
	conflicting := 0 // such runs do not count
	wanted := func(i int) bool {
		return b.WantsRun(i+1-conflicting, runs[i].Kind() != archive.Partial) || b.WantsTests() && reader.MayHold(runs[i])
	}
	for stored, err := range h.archive.Scan(ctx, runs, wanted) {
		if err != nil {
			return err
		}
		if stored.Conflicting {
			conflicting++
			continue
		}
		run := &testdelta.PastRun{Info: stored.Info, Counts: stored.Counts, Back: stored.Position + 1 - conflicting}
		reading := b.Begin(run, testdelta.OnBase)
		run.Results, err = reader.Read(ctx, stored, stored.Current, reading, b.AddResult)
		if reading.Missing && err == nil {
			run.Config, err = h.archive.Config(stored.Current[0])
		}
		if reading.Missing && err == nil {
			run.Duration, err = h.archive.Duration(stored)
		}
		if reading.Failures && err == nil {
			run.Failures, err = h.archive.Failures(ctx, stored, newer)
		}
		// Earlier attempts give no verdict, but what they did is evidence like any other.
		if newer = stored; err == nil {
			err = addAttempts(ctx, b, reader, stored, stored.Replaced, testdelta.Replaced, run.Back)
		}
		if err != nil {
			return err
		}
	}
	return nil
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
	parts := slices.Concat(stored.Current, stored.Replaced)
	switch {
	case stored.ID != id:
		return parts
	case !run.Recorded.IsZero(): // it is the stored run's current parts
		return stored.Replaced
	}
	return slices.DeleteFunc(parts, func(p *archive.Part) bool { return p.Attempt >= run.Attempt })
}

// origin says where a run's past came from. The baseline may be nil.
func (h *History) origin(
	ctx context.Context, all archive.Index, run *testdelta.Run, choice *baseline.Choice, base *testdelta.PastRun,
) (o testdelta.Origin, err error) {
	switch {
	case choice.Pruned:
		o.Why = "the runs from just before this change were pruned: rebase it, or use verify"
	case base == nil:
		o.Why, err = h.whyNone(ctx, all, run)
	default:
		o.Why, o.Untested = choice.Why(&base.Info), choice.Untested(&base.Info)
		o.LeftBy, err = h.leftBy(ctx, all, run)
	}
	return o, err
}

// leftBy finds a run of other code that was recorded from a run's red reports after they were written.
func (h *History) leftBy(ctx context.Context, all archive.Index, run *testdelta.Run) (*testdelta.Info, error) {
	if run.ExitCode == 0 || run.Written.IsZero() {
		return nil, nil
	}
	since := all.Where(func(e archive.Entry) bool { return !e.Parts[len(e.Parts)-1].Time().Before(run.Written) })
	for stored, err := range h.archive.Scan(ctx, since, nil) {
		if err != nil {
			return nil, err
		}
		for _, p := range slices.Concat(stored.Current, stored.Replaced) {
			fresh := func(report uint64) bool { return !slices.Contains(p.RedReports, report) }
			sameReports := p.Digest == run.Digest || !slices.ContainsFunc(run.RedReports, fresh)
			if sameReports && !p.Recorded.Before(run.Written) && (p.Commit != run.Commit || p.Dirty != run.Dirty) {
				return &p.Info, nil
			}
		}
	}
	return nil, nil
}

// whyNone says what is missing, and how to supply it.
func (h *History) whyNone(ctx context.Context, all archive.Index, run *testdelta.Run) (string, error) {
	var others []string
	seen := map[string]bool{archive.ShortTag(run.Env): true}
	for _, e := range slices.Backward(all) {
		if !seen[e.Env()] {
			seen[e.Env()] = true
			p, err := h.archive.Part(ctx, e.Name)
			if err != nil {
				return "", err
			}
			others = append(others, fmt.Sprintf("%q", p.Env))
		}
	}
	why := "there is no baseline run: record a run of the base branch, or use verify"
	if run.Fork != "" {
		why = fmt.Sprintf("there is no baseline run: record one of commit %s, or use verify", words.Commit(run.Fork))
	}
	if x := all.InEnv(run.Env); len(others) > 0 && len(x) == len(x.OfRun(run.ID)) {
		slices.Sort(others)
		why += fmt.Sprintf("; the environment %q has no runs, but these do: %s (see --env)", run.Env, words.Some(others, 10))
	}
	return why, nil
}
