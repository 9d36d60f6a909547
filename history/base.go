package history

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
)

// baseReading reads the candidates into a builder, as far as it wants them.
type baseReading struct {
	archive *archive.Archive
	builder *testdelta.PastBuilder
	reader  *archive.Reader
	skimmer *archive.Skimmer // may be nil
	runs    archive.Index

	conflicting int // such runs do not count
}

func (r *baseReading) read(ctx context.Context) error {
	waiting := 0 // runs that the scan has taken and not yet yielded
	wanted := func(i int) bool {
		open := r.mustOpen(ctx, i, waiting == 0)
		if open {
			waiting++
		}
		return open
	}
	for stored, err := range r.archive.Scan(ctx, r.runs, wanted) {
		if waiting--; err == nil {
			err = r.add(ctx, stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mustOpen reports whether the i-th run's parts are needed. If a summary will do and it is
// the run's turn, it adds the run from that. Out of turn, the scan asks again.
func (r *baseReading) mustOpen(ctx context.Context, i int, itsTurn bool) bool {
	b, e, back := r.builder, &r.runs[i], i+1-r.conflicting
	switch {
	case b.WantsRun(back, e.Kind() != archive.Partial):
		return true
	case !b.WantsTests():
		return false
	case r.skimmer == nil:
		return r.reader.MayHold(*e)
	}
	skimmed, ok := r.skimmer.Skim(ctx, e)
	if ok && itsTurn {
		r.skimmer.Read(e, skimmed, func(run *testdelta.PastRun) {
			run.Back = back
			b.Begin(run, testdelta.OnBase)
		}, b.AddResult)
	}
	return !ok && r.reader.MayHold(*e)
}

func (r *baseReading) add(ctx context.Context, stored *archive.Run) (err error) {
	if stored.Conflicting {
		r.conflicting++
		return nil
	}
	run := &testdelta.PastRun{Info: stored.Info, Counts: stored.Counts, Back: stored.Position + 1 - r.conflicting}
	reading := r.builder.Begin(run, testdelta.OnBase)
	run.Results, err = r.reader.Read(ctx, stored, stored.Current, reading, r.builder.AddResult)
	if reading.Missing && err == nil {
		run.Config, err = r.archive.Config(stored.Current[0])
	}
	if reading.Missing && err == nil {
		run.Duration, err = r.archive.Duration(stored)
	}
	if reading.Failures && err == nil {
		run.Failures, err = r.reader.Failures(ctx, stored)
	}
	if err != nil {
		return err
	}
	// Earlier attempts give no verdict, but what they did is evidence like any other.
	return addAttempts(ctx, r.builder, r.reader, stored, stored.Replaced, testdelta.Replaced, run.Back)
}

// toOpen returns the runs that will be opened if they are read at all.
func (r *baseReading) toOpen() archive.Index {
	if r.skimmer == nil {
		return r.runs
	}
	var open archive.Index
	for i := range r.runs {
		if r.builder.WantsRun(i+1, false) || !r.skimmer.Covers(&r.runs[i]) {
			open = append(open, r.runs[i])
		}
	}
	return open
}

func (h *History) newSkimmer(f *archive.Files, b *testdelta.PastBuilder, run *testdelta.Run) *archive.Skimmer {
	s := h.archive.NewSkimmer(f)
	s.Match, s.Wants = b.Match, b.WantsBase
	s.Tests = func() (ids []testdelta.ID, others []int32) {
		var tests []int32
		listed := map[testdelta.ID]bool{}
		for i := range run.Results {
			id := &run.Results[i].ID
			tests = b.Match(tests[:0], id)
			for _, test := range tests {
				switch {
				case !b.WantsBase(test):
				case test < 0 || h.mayHaveOtherNames(*id): // below zero is a whole suite
					others = append(others, test)
				case !listed[id.Unscoped()]:
					ids, listed[id.Unscoped()] = append(ids, *id), true
				}
			}
		}
		return ids, others
	}
	return s
}

// mayHaveOtherNames reports whether Names may make a test one with a stored test of another name, or part it from one with its key.
func (h *History) mayHaveOtherNames(id testdelta.ID) bool {
	if len(h.Names.Masks)+len(h.Names.Renames) == 0 {
		return false
	}
	return id.Key != "" || h.Names.Of(id) != id || strings.Contains(id.Name, "…") || slices.ContainsFunc(h.Names.Renames, func(r testdelta.Rename) bool {
		return cmp.Or(r.To.Suite, r.From.Suite, id.Suite) == id.Suite && cmp.Or(r.To.Name, r.From.Name, id.Name) == id.Name
	})
}
