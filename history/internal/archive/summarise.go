package archive

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta/history/internal/part"
)

// SummaryRuns is how many runs of the base branch a summary is made of. Tests make it smaller.
var SummaryRuns = 256

// maxNewSummaries is how many summaries one recording writes.
const maxNewSummaries = 8

// span is the name of a summary's file:
//
//	env-project-first-last-sum-hash.summary
//
// It is made of the parts of the base branch with that environment and project, and a time
// from first to last. Sum is a hash of their names, so it is out of date once one comes or goes.
type span string

const spanLength = 64 + hashLength + len(summarySuffix)

func isSummary(name string) bool {
	return len(name) == spanLength && strings.HasSuffix(name, summarySuffix) && plain(name)
}

func (s span) holds(n Name) bool {
	return n.Env() == string(s[:8]) && n[:13] >= Name(s[19:32]) && n[:13] <= Name(s[33:46]) && n.Project() == string(s[9:18]) && n.OnBase()
}

// parts returns the parts in the span, and whether they are those that it was made of.
func (s span) parts(f *Files) (parts []Name, current bool) {
	var sum uint64
	for _, n := range f.Parts[sort.Search(len(f.Parts), func(i int) bool { return f.Parts[i] >= Name(s[19:32]) }):] {
		if n[:13] > Name(s[33:46]) {
			break
		} else if s.holds(n) {
			parts, sum = append(parts, n), sum+xxhash.Sum64String(string(n))
		}
	}
	return parts, len(parts) > 0 && fmt.Sprintf("%016x", sum) == string(s[47:63])
}

// spanOf returns the name, without its hash, of a summary of some parts.
func spanOf(parts []Name) string {
	var sum uint64
	for _, n := range parts {
		sum += xxhash.Sum64String(string(n))
	}
	return fmt.Sprintf("%s-%s-%s-%s-%016x-", parts[0].Env(), parts[0].Project(), parts[0][:13], parts[len(parts)-1][:13], sum)
}

// staleSummaries returns those that are out of date.
func (f *Files) staleSummaries() []string {
	return slices.DeleteFunc(slices.Clone(f.summaries), func(name string) bool {
		_, current := span(name).parts(f)
		return current
	})
}

// Summarise writes summaries where enough of one environment's runs have none. It leaves
// out the latest few, among which more shards and attempts may arrive.
func (a *Archive) Summarise(ctx context.Context, f *Files, x Index) error {
	if len(x) <= SummaryRuns {
		return nil
	}
	var stale []string
	last := map[Name]Name{}
	for _, name := range f.summaries {
		if !strings.HasPrefix(name, x[0].Env()) {
			continue
		}
		if parts, current := span(name).parts(f); current {
			last[parts[0]] = max(last[parts[0]], parts[len(parts)-1])
		} else {
			stale = append(stale, name)
		}
	}
	blocks := uncovered(f.Parts, x[0].Env(), x[len(x)-1-SummaryRuns/8].Name, last)
	ours := setOf(x, Entry.Project)
	blocks = slices.DeleteFunc(blocks, func(parts []Name) bool { return !ours[parts[0].Project()] })
	for _, parts := range blocks[max(len(blocks)-maxNewSummaries, 0):] {
		if err := a.summarise(ctx, parts); err != nil {
			return err
		}
	}
	return a.delete(ctx, stale...)
}

// uncovered returns blocks of SummaryRuns runs that no span holds, and smaller ones that fill gaps.
// It takes each span's last part by its first.
func uncovered(parts []Name, env string, before Name, spans map[Name]Name) (blocks [][]Name) {
	type block struct {
		parts []Name
		runs  map[string]bool
		until Name // the end of the span that the project's parts are in
	}
	open := map[string]*block{}
	for _, n := range parts {
		if n.Env() != env || !n.OnBase() || n > before {
			continue
		}
		b := open[n.Project()]
		if b == nil {
			b = &block{runs: map[string]bool{}}
			open[n.Project()] = b
		}
		if len(b.runs) >= SummaryRuns && !b.runs[n.Run()] && n[:13] != b.parts[len(b.parts)-1][:13] {
			blocks, b.parts = append(blocks, b.parts), nil
			clear(b.runs)
		}
		if b.until = max(b.until, spans[n]); n > b.until {
			b.parts, b.runs[n.Run()] = append(b.parts, n), true
		} else if b.parts != nil {
			if len(b.runs) > SummaryRuns/2 { // a gap before a span, as a forget or a prune leaves
				blocks = append(blocks, b.parts)
			}
			b.parts = nil
			clear(b.runs)
		}
	}
	return blocks
}

func (a *Archive) summarise(ctx context.Context, parts []Name) error {
	var (
		s       part.Summariser
		largest int
	)
	for _, e := range entriesOf(parts) {
		var whole *Run
		// Where most names are new in each run, a summary would be as large as the runs.
		if s.Rows() <= 4*largest+1000 {
			runs, err := a.open(ctx, Index{e}, []int{0})
			if err == nil {
				whole, err = runs[0], a.addRun(ctx, &s, runs[0])
				largest = max(largest, whole.Counts.Total)
			}
			if UnlessLost(err) != nil {
				return err
			} else if err != nil || len(whole.Current) != len(e.Parts) || whole.Conflicting || !whole.OnBase() {
				whole = nil
			}
		}
		if whole == nil {
			s.EndRun(nil)
		} else {
			s.EndRun(&whole.Summary)
		}
	}
	data, hash := s.Encode()
	return write(ctx, a.store, spanOf(parts)+hash+summarySuffix, data)
}

func (a *Archive) addRun(ctx context.Context, s *part.Summariser, run *Run) error {
	for _, p := range run.Current {
		names, err := a.names(ctx, p)
		if err != nil {
			return err
		}
		s.AddPart(p.Part, &names.shared, &names.extras)
	}
	return nil
}

// entriesOf groups the parts of one environment and project by run.
func entriesOf(parts []Name) Index {
	x, at := make(Index, 0, len(parts)), make(map[string]int, len(parts))
	for i, n := range parts {
		if j, ok := at[n.Run()]; ok {
			x[j].Parts = append(x[j].Parts, n)
		} else {
			at[n.Run()], x = len(x), append(x, Entry{Name: n, Parts: parts[i : i+1 : i+1]})
		}
	}
	return x
}
