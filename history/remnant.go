package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta/history/internal/part"
)

// A remnant is a run that a prune kept, for some test's sake, while it removed
// the runs that followed. Those may have fixed its failures, so it is a baseline
// for its own commit only. The prune's marker lists it, under this name.
func remnantName(e entry) string { return e[0].env() + "/" + e[0].run() }

// prunedAway reports whether the true baseline of a lineup may have been pruned.
func (h *History) prunedAway(ctx context.Context, x index, l *lineup) (bool, error) {
	if len(l.runs) == 0 {
		return false, nil
	}
	nearest := l.runs[0]
	behind, ancestor := l.behind[nearest[0].commit()]
	later := func(e entry) bool { return e[0].onBase() && e[0].time().After(nearest[0].time()) }
	if ancestor && behind == 0 || !slices.ContainsFunc(x, later) {
		return false, nil
	}
	pruned := part.Pruned{}
	_, err := filesAndPruned(ctx, h.store, pruned)
	return pruned.Has(remnantName(nearest)), err
}
