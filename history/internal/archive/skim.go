package archive

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// Skimmer reads a few tests' results from summaries, in the runs where they neither failed nor
// were retried. It gives what a [Reader] would, but for durations and most of a run's Info.
type Skimmer struct {
	// Match and Wants are those of [Reader].
	Match func(tests []int32, id *testdelta.ID) []int32
	Wants func(test int32) bool
	// Tests returns each name that is still wanted once, whatever its scopes, and the wanted tests
	// that other stored names than their own count for. It is called once, as late as may be.
	Tests func() (ids []testdelta.ID, others []int32)

	archive *Archive
	files   *Files
	blocks  []*block
	last    *block

	asking sync.Once
	ids    []testdelta.ID
	others []int32

	// Buffers.
	room   []testdelta.PastRun
	result testdelta.Result
}

// block is a summary, as far as it has been needed.
type block struct {
	span
	listed, read bool
	runs         Index // nil if the summary is of no use
	summary      *part.Summary
	rows         []skimRow
}

type skimRow struct {
	test  int32
	id    testdelta.ID
	marks []part.Mark // by run
}

// NewSkimmer returns a skimmer whose fields are yet to be set.
func (a *Archive) NewSkimmer(f *Files) *Skimmer {
	s := &Skimmer{archive: a, files: f}
	for _, name := range f.summaries {
		s.blocks = append(s.blocks, &block{span: span(name)})
	}
	return s
}

// find returns the block that was made of just an entry's parts, and the entry's place in it.
func (s *Skimmer) find(e *Entry) (*block, int) {
	has := func(b *block) bool {
		if !b.holds(e.Name) {
			return false
		}
		if !b.listed {
			if parts, current := b.parts(s.files); current {
				b.runs = entriesOf(parts)
			}
		}
		b.listed = true
		return b.runs != nil
	}
	if s.last == nil || !has(s.last) {
		i := slices.IndexFunc(s.blocks, has)
		if i < 0 {
			return nil, 0
		}
		s.last = s.blocks[i]
	}
	runs := s.last.runs
	at := sort.Search(len(runs), func(i int) bool { return runs[i].Name >= e.Name })
	if at == len(runs) || !slices.Equal(runs[at].Parts, e.Parts) {
		return nil, 0
	}
	return s.last, at
}

// Covers reports whether there is a summary of a run, by the names of the files.
func (s *Skimmer) Covers(e *Entry) bool {
	b, _ := s.find(e)
	return b != nil
}

// Skimmed is a run whose wanted results are all in a summary.
type Skimmed struct {
	block *block
	at    int
}

// Skim reports whether a run need not be opened. A summary that cannot be read is done without.
func (s *Skimmer) Skim(ctx context.Context, e *Entry) (run Skimmed, ok bool) {
	b, at := s.find(e)
	if b == nil {
		return run, false
	}
	s.asking.Do(func() { s.ids, s.others = s.Tests() })
	for len(s.others) > 0 && !s.Wants(s.others[0]) {
		s.others = s.others[1:]
	}
	if len(s.others) > 0 {
		return run, false
	}
	if !b.read {
		if b.read = true; s.search(ctx, b) != nil {
			b.summary = nil
		}
	}
	if b.summary == nil || !b.summary.Covers(at) {
		return run, false
	}
	for i := range b.rows {
		if row := &b.rows[i]; row.marks[at] == part.Open && s.Wants(row.test) {
			return run, false
		}
	}
	return Skimmed{b, at}, true
}

// search finds the wanted tests in a block's summary.
func (s *Skimmer) search(ctx context.Context, b *block) (err error) {
	b.summary, err = s.archive.summaries.get(string(b.span), func() (*part.Summary, error) {
		return read(ctx, s.archive.store, string(b.span), part.DecodeSummary)
	})
	if err != nil || b.summary.Runs() != len(b.runs) {
		return cmp.Or(err, part.ErrDamaged)
	}
	var tests []int32
	for _, id := range s.ids {
		err := b.summary.Find(&id, func(scope string, marks []part.Mark) {
			stored := id
			stored.Scope = scope
			tests = s.Match(tests[:0], &stored)
			for _, test := range tests {
				if s.Wants(test) {
					b.rows = append(b.rows, skimRow{test, stored, marks})
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Read calls begin with a run that was skimmed, if it has a wanted result, and then visit with each of those.
func (s *Skimmer) Read(e *Entry, run Skimmed, begin func(*testdelta.PastRun), visit func(test int32, r *testdelta.Result)) {
	begun, r := false, &s.result
	for i := range run.block.rows {
		row := &run.block.rows[i]
		if row.marks[run.at] == part.Absent || !s.Wants(row.test) {
			continue
		}
		if !begun {
			if begun = true; len(s.room) == 0 {
				s.room = make([]testdelta.PastRun, 64)
			}
			past := &s.room[0]
			s.room, past.Recorded = s.room[1:], e.Time()
			run.block.summary.Run(run.at, past)
			begin(past)
		}
		r.ID, r.Duration = row.id, testdelta.NotTimed
		row.marks[run.at].Fill(r)
		visit(row.test, r)
	}
}
