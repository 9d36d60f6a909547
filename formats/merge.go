package formats

import (
	"context"
	"maps"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
	worktree "github.com/testdelta/testdelta/internal/source"
	"github.com/testdelta/testdelta/internal/trace"
)

// collectedFolder returns the folder of the first file that a Collector took.
func collectedFolder(reports []report) string {
	for _, r := range reports {
		if r.found && r.run == nil {
			return r.folder
		}
	}
	return ""
}

// identify completes the ids of the reports' tests. It reports whether any attempt failed, which
// spares a green run more passes over its results.
func (l Loader) identify(reports []report) (failures bool) {
	scopes := false
	for n := range reports {
		report := &reports[n]
		var suite, masked string
		for i := 0; report.run != nil && i < len(report.run.Results); i++ {
			r := &report.run.Results[i]
			if r.Suite != suite {
				suite, masked = r.Suite, readtext.MaskAddresses(r.Suite)
			}
			r.Suite, r.Name = masked, readtext.MaskAddresses(r.Name)
			if scopes = scopes || r.Scope != ""; r.Status.Red() || len(r.Retries) > 0 {
				failures, report.failed = true, append(report.failed, i)
			}
		}
	}
	if scopes {
		makeScopesRelative(reports, l.Dir)
	}
	separateNamesakes(reports, l.RepeatsAreRetries)
	if failures {
		noteListings(reports, l.RepeatsAreRetries)
	}
	return failures
}

// describeFailures gives each failure its fingerprint and, if that is wanted, its file in the
// work tree. It reports whether any result is red.
func (l Loader) describeFailures(ctx context.Context, reports []report) (red bool) {
	tree := worktree.Open(ctx, l.Dir)
	for _, report := range reports {
		for i := 0; report.run != nil && i < len(report.run.Results); i++ {
			r := &report.run.Results[i]
			if !r.Status.Red() && len(r.Retries) == 0 {
				continue
			}
			keepFailureBeforeSkip(r)
			trace.Fill(report.run.Results[i : i+1])
			if red = red || r.Status.Red(); r.Status.Red() && l.Locate {
				tree.Locate(r, report.folder)
			}
		}
	}
	return red
}

// merge joins the runs of some reports. Of two metrics with one name the
// later is kept.
func merge(reports []report) *testdelta.Run {
	var (
		merged  testdelta.Run
		results [][]testdelta.Result
		noted   = map[string]bool{}
	)
	for _, r := range reports {
		run := r.run
		if run == nil {
			continue
		}
		if len(run.Results) > 0 {
			results = append(results, run.Results)
		}
		for _, note := range run.Notes {
			if !noted[note] {
				noted[note], merged.Notes = true, append(merged.Notes, note)
			}
		}
		if merged.Metrics == nil {
			merged.Metrics = maps.Clone(run.Metrics)
		} else {
			maps.Copy(merged.Metrics, run.Metrics)
		}
	}
	if len(results) == 1 {
		merged.Results = results[0]
	} else {
		merged.Results = slices.Concat(results...)
	}
	return &merged
}
