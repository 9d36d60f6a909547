package judge

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/gitref"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/history/postgres"
)

// DefaultPlace is the folder of a history that nothing else places.
const DefaultPlace = history.DefaultFolder

func (j *Job) place() string { return cmp.Or(j.Place, os.Getenv("TESTDELTA_HISTORY"), DefaultPlace) }

// Open returns the job's history, and sets Store. The other methods call it if they need it.
func (j *Job) Open(ctx context.Context) (*history.History, error) {
	j.opening.Lock()
	defer j.opening.Unlock()
	if j.Store == nil {
		switch scheme, _, isURL := strings.Cut(j.place(), "://"); {
		case !isURL:
			j.Store = history.Folder(j.place())
		case scheme != "postgres" && scheme != "postgresql":
			return nil, fmt.Errorf("a history is a folder or a postgres:// URL, not %s://; to use a bucket, sync it with a folder", scheme)
		default:
			store, err := postgres.Open(ctx, j.place())
			if err != nil {
				return nil, err
			}
			j.Store, j.close = store, store.Close
		}
	}
	if j.history == nil {
		j.history = history.New(j.Store)
		j.history.Names, j.history.Project = j.Names, cmp.Or(j.Run.Project, j.Project)
		j.history.Checkout = new(checkout)
	}
	return j.history, nil
}

// Close ends the connection that Open made, if any.
func (j *Job) Close() {
	if j.close != nil {
		j.close()
	}
}

// checkout is the current folder's, as a [history.Checkout]. It asks git only when a history needs to know.
type checkout struct {
	describing sync.Once
	run        *testdelta.Run
}

func (c *checkout) Describe(ctx context.Context) *testdelta.Run {
	c.describing.Do(func() { c.run = origin.Detector{}.Describe(ctx) })
	return c.run
}

func (*checkout) Pulled(ctx context.Context) (names []string) {
	_ = gitref.Seen(ctx, "", func(stores []history.Store) error {
		for _, store := range stores {
			some, _ := store.List(ctx) // the list of a commit that is open is in memory
			names = append(names, some...)
		}
		return nil
	})
	return names
}
