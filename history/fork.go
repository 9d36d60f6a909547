package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
)

// findFork works out where a branch left the base when git cannot, by following
// the parents that the branch's runs name, through merges too. It returns the
// latest commit with a run on the base branch that it reaches, if any.
func (h *History) findFork(ctx context.Context, x index, run *testdelta.Run) (string, error) {
	first := make(map[string]int, len(x)) // the first run of each commit, with one on the base preferred
	for i, e := range slices.Backward(x) {
		if j, ok := first[e[0].commit()]; !ok || e[0].onBase() || !x[j][0].onBase() {
			first[e[0].commit()] = i
		}
	}
	fork, latest := "", -1
	for queue := slices.Concat(run.Parents, run.Ancestry.Commits); len(queue) > 0; queue = queue[1:] {
		tag := longTag(queue[0])
		i, ok := first[tag]
		delete(first, tag)
		switch {
		case !ok:
		case !x[i][0].onBase():
			p, err := h.piece(ctx, x[i][0])
			if err != nil {
				return "", err
			}
			queue = append(append(queue, p.Parents...), p.Fork)
		case i > latest:
			fork, latest = queue[0], i
		}
	}
	return fork, nil
}
