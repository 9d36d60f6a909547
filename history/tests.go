package history

import (
	"context"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
)

// namedRuns is how many of an environment's latest runs Tests looks at.
const namedRuns = 100

// Tests returns the tests of each environment's latest 100 runs, on any branch, as their reports name them.
// They come in no set order. They may repeat, and include some that were removed a little earlier.
func (h *History) Tests(ctx context.Context) (ids []testdelta.ID, err error) {
	err = h.withIndex(ctx, nil, func(all archive.Index) error {
		ids = nil
		reader := h.archive.NewReader(func(none []int32, id *testdelta.ID) []int32 {
			ids = append(ids, *id)
			return none
		}, func(int32) bool { return false })
		for _, x := range byEnv(all.Reversed()) {
			for stored, err := range h.archive.Scan(ctx, x[:min(len(x), namedRuns)], func(i int) bool { return reader.MayHold(x[i]) }) {
				if err == nil {
					_, err = reader.Read(ctx, stored, stored.Current, testdelta.Reading{}, nil)
				}
				if err != nil {
					return err
				}
			}
		}
		return nil
	})
	return ids, err
}
