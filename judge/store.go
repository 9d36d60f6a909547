package judge

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/postgres"
)

// DefaultPlace is the folder of a history that nothing else places.
const DefaultPlace = ".testdelta/history"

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
		j.history.Names = j.Names
	}
	return j.history, nil
}

// Close ends the connection that Open made, if any.
func (j *Job) Close() {
	if j.close != nil {
		j.close()
	}
}
