package history

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

// lineup is the candidates for a run's baseline, nearest first. It is worked
// out from the names of files alone.
type lineup struct {
	run  *testdelta.Run
	runs index
	// behind is how many commits each ancestor with a run lies before the first candidate commit.
	behind map[string]int

	id, commit, request string // the run's tags, or empty where it has none
}

func lineUp(x index, run *testdelta.Run, id string) *lineup {
	l := &lineup{run: run, behind: map[string]int{}}
	if id != "" {
		l.id = longTag(id)
	}
	if run.Commit != "" && !run.Dirty {
		l.commit = longTag(run.Commit)
	}
	if run.Request != "" {
		l.request = lineTag(&run.Info)
	}
	if !l.followAncestry(x) {
		l.followTime(x)
	}
	for _, e := range slices.Backward(x) {
		if e[0].kind() == kindImported && l.eligible(e[0]) && (!run.Imported || e[0].time().Before(run.Recorded)) {
			l.runs = append(l.runs, e)
		}
	}
	return l
}

func (l *lineup) eligible(n partName) bool {
	return n.kind() != kindDirty && n.run() != l.id && n.commit() != l.commit && n.line() != l.request
}

// followAncestry walks the commits that git knows, and from there the parents
// that parts name. It reports whether it is sure to have met every ancestor.
func (l *lineup) followAncestry(x index) (complete bool) {
	run, commits := l.run, l.run.Ancestry.Commits
	switch {
	case len(commits) > 0:
	case run.Fork != "":
		commits = []string{run.Fork}
	case run.Branched:
		return false
	case run.Dirty && run.Commit != "":
		commits = []string{run.Commit}
	case len(run.Parents) > 0:
		commits = run.Parents[:1]
	default:
		return run.Ancestry.Complete
	}
	latest := make(map[string]int, len(x)) // of each commit, as a position in x plus one
	earlier := make([]int, len(x))         // the same commit's run before each
	for i, e := range x {
		earlier[i], latest[e[0].commit()] = latest[e[0].commit()], i+1
	}
	for i, tag := 0, ""; i < len(commits) || tag != noCommit && !run.Ancestry.Complete; i++ {
		if i < len(commits) {
			tag = longTag(commits[i])
		}
		parent := noCommit
		for at := latest[tag]; at > 0; at = earlier[at-1] {
			e := x[at-1]
			if parent == noCommit {
				parent = e[0].parent()
			}
			if l.eligible(e[0]) && e[0].kind() != kindImported {
				l.runs, l.behind[tag] = append(l.runs, e), i
			}
		}
		delete(latest, tag)
		tag = parent
	}
	return run.Ancestry.Complete
}

// followTime adds the runs of the base branch that must have come before.
func (l *lineup) followTime(x index) {
	end := slices.IndexFunc(x, func(e entry) bool { return e[0].run() == l.id || e[0].commit() == l.commit })
	if end < 0 {
		end = len(x)
	}
	var cutoff time.Time
	if n := len(l.runs); n > 0 {
		cutoff = l.runs[n-1][0].time()
	} else if made := cmp.Or(l.run.Ancestry.Made, l.run.Committed); !made.IsZero() && !l.run.Dirty {
		cutoff = made.Add(time.Second) // git keeps whole seconds
	}
	if !cutoff.IsZero() {
		end, _ = slices.BinarySearchFunc(x[:end], cutoff, func(e entry, t time.Time) int { return e[0].time().Compare(t) })
	}
	later := map[string]bool{} // descendants of the fork, whatever the clocks say
	if l.run.Fork != "" {
		fork := longTag(l.run.Fork)
		for _, e := range x[:end] {
			if e[0].parent() == fork || later[e[0].parent()] {
				later[e[0].commit()] = true
			}
		}
	}
	base, unnamed := shortTag(l.run.Base), shortTag("")
	for _, e := range slices.Backward(x[:end]) {
		n := e[0]
		_, met := l.behind[n.commit()]
		sameBase := n.line() == base || n.line() == unnamed || base == unnamed
		if n.onBase() && sameBase && l.eligible(n) && n.kind() != kindImported && !met && !later[n.commit()] {
			l.runs = append(l.runs, e)
		}
	}
}

// whyChosen says how the baseline stands to the run.
func (l *lineup) whyChosen(baseline *testdelta.Info) string {
	base := cmp.Or(l.run.Base, "the base branch")
	behind, ancestor := l.behind[longTag(baseline.Commit)]
	switch {
	case baseline.Imported:
		return "the latest imported run"
	case !ancestor && l.run.Commit == "":
		return "the latest earlier run"
	case !ancestor:
		return fmt.Sprintf("the latest run of %s from before this commit, as git cannot tell its ancestry here", base)
	case l.run.Branched && behind == 0:
		return "the commit where this change left " + base
	case l.run.Branched:
		return fmt.Sprintf("%s before the one where this change left %s, and the nearest with a run", words.Count(behind, "commit"), base)
	case l.run.Dirty && behind == 0:
		return "the commit that this work tree changes"
	case behind == 0:
		return "the parent commit"
	case !l.run.Dirty:
		behind++
	}
	return fmt.Sprintf("%s back, and the nearest with a run", words.Count(behind, "commit"))
}
