package historytest

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
)

const writers = 32

// together runs n calls at once and ends the test if any fails.
func together(t *testing.T, n int, do func(i int) error) {
	t.Helper()
	var group sync.WaitGroup
	errs := make([]error, n)
	for i := range n {
		group.Go(func() { errs[i] = do(i) })
	}
	group.Wait()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func showsOnlyWholeFiles(t *testing.T, s history.Store) {
	data := noise(2 << 20)
	written := make(chan struct{})
	together(t, 2, func(i int) error {
		if i == 0 {
			defer close(written)
			return s.Put(t.Context(), "a.part", data)
		}
		for {
			select {
			case <-written:
				return readBack(t, s, "a.part", data)
			default:
				if err := readBack(t, s, "a.part", data); !errors.Is(err, fs.ErrNotExist) {
					return err
				}
			}
		}
	})
}

func concurrentWriters(t *testing.T, s history.Store) {
	own := func(i int) string { return fmt.Sprintf("%d.part", i) }
	files := map[string][]byte{"shared.names": noise(10_000)}
	for i := range writers {
		files[own(i)] = noise(1000 + i)
	}
	together(t, writers, func(i int) error {
		return errors.Join(
			s.Put(t.Context(), "shared.names", files["shared.names"]),
			s.Put(t.Context(), own(i), files[own(i)]),
			readBack(t, s, "shared.names", files["shared.names"]),
		)
	})
	holds(t, s, files)
}

func concurrentShards(t *testing.T, s history.Store) {
	var want []string
	for i := range writers {
		want = append(want, fmt.Sprint("test", i))
	}
	together(t, writers, func(i int) error {
		_, err := history.New(s).Record(t.Context(), &testdelta.Run{
			Info:    testdelta.Info{ID: "run", Shard: testdelta.Shard{Index: i + 1, Total: writers}},
			Results: []testdelta.Result{{ID: testdelta.ID{Name: want[i]}, Status: testdelta.Passed}},
		})
		return err
	})
	runs, err := history.New(s).Load(t.Context(), "run")
	if err != nil || len(runs) != 1 {
		t.Fatalf("Load: %d runs and error %v, want one run", len(runs), err)
	}
	var got []string
	for _, r := range runs[0].Results {
		got = append(got, r.Name)
	}
	if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Errorf("tests of the run (-want +got):\n%s", diff)
	}
}
