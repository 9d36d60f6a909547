package history

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// Keep says which runs [History.Prune] keeps: those that meet either condition.
type Keep struct {
	Runs int           // the latest this many of each environment
	Age  time.Duration // those recorded no longer ago than this
}

// Prune removes old runs, and returns how many. Beyond what it is told to, it
// keeps each environment's latest full run of each base branch, and the runs with
// each live test's last significant result, so that no baseline is lost. It is
// safe beside writers, and leaves a small marker file that [Live] honours.
func (h *History) Prune(ctx context.Context, keep Keep) (removed int, err error) {
	if keep.Runs < 0 || keep.Age < 0 || keep == (Keep{}) {
		return 0, errors.New("say which runs to keep: a positive number of runs, an age, or both")
	}
	var doomed, remnants index
	err = h.withIndex(ctx, func(all index) error {
		doomed, remnants = nil, nil
		byEnv := map[string]index{}
		for _, e := range slices.Backward(all) {
			byEnv[e[0].env()] = append(byEnv[e[0].env()], e)
		}
		for _, x := range byEnv {
			if err := h.sortByCommit(ctx, x); err != nil {
				return err
			}
			needed := map[partName]bool{}
			for _, line := range baseLines(x) {
				kept, cutOff, err := h.needed(ctx, x, line, keep)
				if err != nil {
					return err
				}
				for _, e := range kept {
					needed[e[0]] = true
				}
				remnants = append(remnants, cutOff...)
			}
			doomed = append(doomed, slices.DeleteFunc(x, func(e entry) bool { return needed[e[0]] })...)
		}
		return nil
	})
	if err != nil || len(doomed) == 0 {
		return 0, err
	}
	return len(doomed), h.remove(ctx, slices.Concat(doomed...), remnants)
}

// baseLines returns the tags of the base branches that have runs, and at least one.
func baseLines(x index) []string {
	var lines []string
	for _, e := range x {
		if e[0].onBase() && !slices.Contains(lines, e[0].line()) {
			lines = append(lines, e[0].line())
		}
	}
	if len(lines) == 0 {
		return []string{shortTag("")}
	}
	return lines
}

// sortByCommit puts runs, newest first, in the order of their commits, so that
// an old commit that was run again does not pass for the latest.
func (h *History) sortByCommit(ctx context.Context, x index) error {
	made, first := map[partName]time.Time{}, map[string]time.Time{}
	err := h.walk(ctx, x, func(e entry, s *stored) error {
		made[e[0]] = when(&s.Info)
		if s.Commit != "" {
			first[e[0].commit()] = s.Recorded
		}
		return nil
	})
	firstRun := func(e entry) time.Time { return cmp.Or(first[e[0].commit()], e[0].time()) }
	slices.SortStableFunc(x, func(a, b entry) int {
		return cmp.Or(made[b[0]].Compare(made[a[0]]), firstRun(b).Compare(firstRun(a)))
	})
	return err
}

// needed returns the runs to keep for the sake of one base branch, of one
// environment's, newest first, and those of them that become remnants.
func (h *History) needed(ctx context.Context, x index, line string, keep Keep) (needed, remnants index, err error) {
	var (
		settled = map[testdelta.ID]bool{} // each live test, and whether its last significant result is safe
		spent   = map[string]bool{}       // the slots whose tests are all settled or dead
		open    = 0
		full    = false
		hole    = false // a newer run of the branch is not needed
		count   = 0
	)
	err = h.walk(ctx, x, func(e entry, s *stored) error {
		count++
		kept := count <= keep.Runs || keep.Age > 0 && time.Since(e[len(e)-1].time()) <= keep.Age
		evidence := !s.spoiled && e[0].onBase() && e[0].line() == line
		if evidence && !full && s.Whole() {
			kept, full = true, true
		}
		alive := kept || evidence && !full
		for _, p := range s.current {
			if spent[p.name.slots()] || !alive && (!evidence || open == 0) {
				continue
			}
			names, err := h.slots(ctx, p)
			if err != nil {
				return err
			}
			unsettled := false
			for i, mark := range p.Marks {
				id, mark := h.Names.of(names.at(i).ID).Identity(), part.Mark(mark)
				done, live := settled[id]
				if !live && alive && mark != part.Absent {
					settled[id], live = false, true
					open++
				}
				if live && !done && evidence && mark != part.Absent && mark.Status().Significant() {
					settled[id], done, kept = true, true, true
					open--
				}
				unsettled = unsettled || !done && (live || alive)
			}
			spent[p.name.slots()] = !unsettled
		}
		if kept {
			needed = append(needed, e)
		}
		if kept && evidence && hole {
			remnants = append(remnants, e)
		}
		hole = hole || evidence && full && !kept
		return nil
	})
	return needed, remnants, err
}
