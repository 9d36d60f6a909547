package archive

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

// Run is one environment of a run, put together from its parts.
type Run struct {
	testdelta.Summary
	Entry Entry
	// Position is its place among the entries that were scanned, from 0.
	Position int
	// Current has the latest attempt of each shard, and Replaced the attempts before.
	Current, Replaced []*Part
	// Conflicting is set where parts contradict each other, so that none can be trusted.
	Conflicting bool
	// CommittedAhead is set if the commit's date is in the future. Committed is then the time of recording.
	CommittedAhead bool

	duplicates []*Part            // of parts above: they have the same results, but may have other judgements
	measured   map[string]float64 // how many shards have each metric
}

// assemble makes a run the union of its shards, each in its latest attempt.
func assemble(parts []*Part) *Run {
	s := &Run{Summary: testdelta.Summary{Info: parts[0].Info}}
	slices.SortStableFunc(parts, func(a, b *Part) int {
		return cmp.Or(cmp.Compare(b.Attempt, a.Attempt), cmp.Compare(a.Shard.Index, b.Shard.Index))
	})
	newest := parts[0]
	s.Attempt, s.Shard, s.Metrics, s.ExitCode = newest.Attempt, testdelta.Shard{}, nil, 0
	have := map[int]bool{}
	for i, p := range parts {
		repeat := i > 0 && p.Attempt == parts[i-1].Attempt && p.Shard == parts[i-1].Shard
		switch {
		case repeat && (p.Content == parts[i-1].Content || p.name.key() == parts[i-1].name.key()):
			s.duplicates = append(s.duplicates, p)
		case repeat:
			s.conflict("it was recorded twice with different results; give each job its own --env or --shard")
		case p.Attempt == newest.Attempt && p.Shard.Total != newest.Shard.Total:
			s.conflict("its parts disagree on the number of shards")
		case have[p.Shard.Index] || p.Shard.Total != newest.Shard.Total:
			s.Replaced = append(s.Replaced, p)
		default:
			have[p.Shard.Index] = true
			s.include(p)
		}
	}
	var missing []string
	for i := 1; i <= min(newest.Shard.Total, MaxShards); i++ {
		if !have[i] {
			missing = append(missing, strconv.Itoa(i))
		}
	}
	if len(missing) > 0 && !s.Conflicting {
		s.Partial = true
		s.Problem = fmt.Sprintf("it lacks shard %s of %d", words.Some(missing, 8), newest.Shard.Total)
	}
	return s
}

// Parts returns the Current parts and the Replaced ones.
func (s *Run) Parts() []*Part { return slices.Concat(s.Current, s.Replaced) }

func (s *Run) include(p *Part) {
	s.Current = append(s.Current, p)
	s.Counts, s.ExitCode = s.Counts.Plus(p.Counts), cmp.Or(s.ExitCode, p.ExitCode)
	s.Partial, s.Dirty = s.Partial || p.Partial, s.Dirty || p.Dirty
	for key, value := range p.Metrics { // the mean of the shards that have it
		if s.Metrics == nil {
			s.Metrics, s.measured = map[string]float64{}, map[string]float64{}
		}
		s.measured[key]++
		s.Metrics[key] += (value - s.Metrics[key]) / s.measured[key]
	}
}

func (s *Run) conflict(why string) { s.Conflicting, s.Problem = true, why }

// Describe names one environment of a run in a message.
func Describe(info *testdelta.Info) string {
	if info.Env == "" {
		return info.ID
	}
	return fmt.Sprintf("%s (%s)", info.ID, info.Env)
}
