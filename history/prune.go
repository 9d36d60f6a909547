package history

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/history/internal/project"
)

// Keep says which runs [History.Prune] keeps: those that meet either condition.
type Keep struct {
	Runs int           // the latest this many of each environment, and as many of each of its base branches
	Age  time.Duration // those recorded no longer ago than this
}

// Prune removes old runs, and returns how many. Beyond what it is told to, it
// keeps each environment's latest full run of each base branch, and the runs with
// each live test's last significant result, so that no baseline is lost. The
// failures in the runs that stay keep their age, and block when they would have. It is
// safe beside writers, and leaves a small marker file that keeps the runs from coming back.
// Each project is pruned by itself.
func (h *History) Prune(ctx context.Context, keep Keep) (removed int, err error) {
	if keep.Runs < 0 || keep.Age < 0 || keep == (Keep{}) {
		return 0, errors.New("say which runs to keep: a positive number of runs, an age, or both")
	}
	var askers []project.Asker
	asker := h.asker(ctx, nil)
	asker.Removing = true
	err = h.withProject(ctx, asker, func(p inProject) error {
		askers = p.Each()
		return nil
	})
	for i := 0; i < len(askers) && err == nil; i++ {
		var removing, keptAlone archive.Index
		err = h.withProject(ctx, askers[i], func(p inProject) error {
			removing, keptAlone = nil, nil
			for _, x := range byEnv(p.all.Reversed()) {
				gone, alone, err := h.pruneEnv(ctx, x, keep)
				if err != nil {
					return err
				}
				cutOff, err := h.cutOffBy(ctx, p.all, gone)
				if removing, keptAlone = append(removing, gone...), slices.Concat(keptAlone, alone, cutOff); err != nil {
					return err
				}
			}
			return nil
		})
		if err == nil {
			removed, err = removed+len(removing), h.archive.Remove(ctx, removing, keptAlone)
		}
	}
	return removed, err
}

func byEnv(x archive.Index) map[string]archive.Index {
	envs := map[string]archive.Index{}
	for _, e := range x {
		envs[e.Env()] = append(envs[e.Env()], e)
	}
	return envs
}

// pruneEnv takes one environment's runs, newest first, and chooses those to remove.
// It first stores, with the failures that stay, when they began and whether they blocked.
func (h *History) pruneEnv(ctx context.Context, x archive.Index, keep Keep) (removing, keptAlone archive.Index, err error) {
	if err := h.sortByCommit(ctx, x); err != nil {
		return nil, nil, err
	}
	kept, lines := map[archive.Name]bool{}, baseLines(x)
	for _, line := range lines {
		alone, err := h.markKept(ctx, x, line, keep, kept)
		if keptAlone = append(keptAlone, alone...); err != nil {
			return nil, nil, err
		}
	}
	removing = x.Where(func(e archive.Entry) bool { return !kept[e.Name] })
	for i := 0; i < len(lines) && len(removing) > 0 && err == nil; i++ {
		err = h.saveStreaks(ctx, x.Where(func(e archive.Entry) bool { return e.OnBase() && e.Line() == lines[i] }), kept)
	}
	return removing, keptAlone, err
}

// baseLines returns the tags of the base branches that have runs, and at least one.
func baseLines(x archive.Index) []string {
	var lines []string
	for _, e := range x {
		if e.OnBase() && !slices.Contains(lines, e.Line()) {
			lines = append(lines, e.Line())
		}
	}
	if len(lines) == 0 {
		return []string{archive.ShortTag("")}
	}
	return lines
}

// markKept takes one environment's runs, newest first, and marks those that one base
// branch needs. It returns the runs that it kept although newer ones of the branch go.
func (h *History) markKept(
	ctx context.Context, x archive.Index, line string, keep Keep, kept map[archive.Name]bool,
) (keptAlone archive.Index, err error) {
	// A test is live once a recent run has it, and safe once its last pass or failure is in a run that is kept.
	const unseen, live, safe = 0, 1, 2
	var (
		numbers testNumbers
		tests   []byte
		newer   int // runs of the branch
		now     = time.Now()
		full    = false // a full run of the branch is kept
		hole    = false // a newer run of the branch is not kept
	)
	reader := h.archive.NewReader(func(found []int32, id *testdelta.ID) []int32 {
		if found = numbers.find(found, h.Names.Of(*id)); len(numbers.ids) > len(tests) {
			tests = append(tests, unseen)
		}
		return found
	}, func(test int32) bool { return tests[test] != safe })
	for stored, err := range h.archive.Scan(ctx, x, nil) {
		if err != nil {
			return nil, err
		}
		e := stored.Entry
		keeps := stored.Position < keep.Runs || keep.Age > 0 && now.Sub(e.LastTime(now)) <= keep.Age
		onLine := !stored.Conflicting && e.OnBase() && e.Line() == line
		if onLine && !stored.Imported {
			newer, keeps = newer+1, keeps || newer < keep.Runs
		}
		if onLine && !full && stored.Whole() {
			keeps, full = true, true
		}
		recent := keeps || onLine && !full
		_, err := reader.Read(ctx, stored, stored.Current, testdelta.Reading{}, func(test int32, r *testdelta.Result) {
			if recent {
				tests[test] = max(tests[test], live)
			}
			if tests[test] == live && onLine && r.Status.Significant() {
				tests[test], keeps = safe, true
			}
		})
		if err != nil {
			return nil, err
		}
		keeps = keeps || e.Borrowed
		if kept[e.Name] = kept[e.Name] || keeps; keeps && onLine && hole {
			keptAlone = append(keptAlone, e)
		}
		hole = hole || onLine && full && !keeps
	}
	return keptAlone, nil
}
