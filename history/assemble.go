package history

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

// Summary describes one environment of a stored run.
type Summary struct {
	testdelta.Info
	Counts testdelta.Counts
	// Problem says why the run cannot be judged, such as a missing shard.
	Problem string
}

// stored is one environment of a run, put together from its parts.
type stored struct {
	Summary
	// current has the latest attempt of each shard, and replaced the attempts before.
	current, replaced []*piece
	// spoiled is set where parts contradict each other, so that none can be trusted.
	spoiled bool
	// measured counts the shards that have each metric.
	measured map[string]float64
}

// open reads the parts of some entries, in parallel.
func (h *History) open(ctx context.Context, entries []entry) ([]*stored, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(runtime.GOMAXPROCS(0), 4)) // a store on a network is not bound by the processor
	pieces := make([][]*piece, len(entries))
	for i, e := range entries {
		pieces[i] = make([]*piece, len(e))
		for j, name := range e {
			group.Go(func() (err error) {
				if err = ctx.Err(); err == nil {
					pieces[i][j], err = h.piece(ctx, name)
				}
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	runs := make([]*stored, len(entries))
	for i := range runs {
		runs[i] = assemble(pieces[i])
	}
	return runs, nil
}

// assemble makes a run the union of its shards, each in its latest attempt.
func assemble(pieces []*piece) *stored {
	s := &stored{Summary: Summary{Info: pieces[0].Info}}
	slices.SortStableFunc(pieces, func(a, b *piece) int {
		return cmp.Or(cmp.Compare(b.Attempt, a.Attempt), cmp.Compare(a.Shard.Index, b.Shard.Index))
	})
	newest := pieces[0]
	s.Attempt, s.Shard, s.Metrics = newest.Attempt, testdelta.Shard{}, nil
	have := map[int]bool{}
	for i, p := range pieces {
		repeat := i > 0 && p.Attempt == pieces[i-1].Attempt && p.Shard == pieces[i-1].Shard
		switch {
		case repeat && p.Content == pieces[i-1].Content:
		case repeat:
			s.spoil("it was recorded twice with different results; give each job its own --env or --shard")
		case p.Attempt == newest.Attempt && p.Shard.Total != newest.Shard.Total:
			s.spoil("its parts disagree on the number of shards")
		case have[p.Shard.Index] || p.Shard.Total != newest.Shard.Total:
			s.replaced = append(s.replaced, p)
		default:
			have[p.Shard.Index] = true
			s.include(p)
		}
	}
	var missing []string
	for i := 1; i <= min(newest.Shard.Total, maxShards); i++ {
		if !have[i] {
			missing = append(missing, strconv.Itoa(i))
		}
	}
	if len(missing) > 0 && !s.spoiled {
		s.Partial = true
		s.Problem = fmt.Sprintf("it lacks shard %s of %d", words.Some(missing, 8), newest.Shard.Total)
	}
	return s
}

func (s *stored) include(p *piece) {
	s.current = append(s.current, p)
	s.Counts = s.Counts.Plus(p.Counts)
	s.Partial, s.Dirty = s.Partial || p.Partial, s.Dirty || p.Dirty
	for key, value := range p.Metrics { // the mean of the shards that have it
		if s.Metrics == nil {
			s.Metrics, s.measured = map[string]float64{}, map[string]float64{}
		}
		s.measured[key]++
		s.Metrics[key] += (value - s.Metrics[key]) / s.measured[key]
	}
}

func (s *stored) spoil(why string) { s.spoiled, s.Problem = true, why }
