package gitref

import (
	"context"
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta/history"
)

// seenRefs holds the local refs that remember the last tip seen of each remote's ref.
const seenRefs = "refs/testdelta/seen/"

// private names the local ref that holds the last tip seen, so that a fetch brings only what is new.
func (r Ref) private() string {
	return fmt.Sprintf("%s%016x", seenRefs, xxhash.Sum64String(r.Remote+" "+r.Name))
}

// remember moves the private ref. It only saves work, so losing it to another process is no fault.
func (r Ref) remember(ctx context.Context, commit string) {
	_, _ = r.git(ctx, nil, "update-ref", r.private(), commit)
}

// seen lists the private refs. There are none where git cannot tell, as outside a repository.
func (r Ref) seen(ctx context.Context) []string {
	out, _ := r.git(ctx, nil, "for-each-ref", "--format=%(refname)", seenRefs)
	return strings.Fields(out)
}

// Seen calls read with the histories that the repository around a folder last pulled or pushed. It
// does not ask any remote. The stores can only be read, and only during the call.
func Seen(ctx context.Context, dir string, read func([]history.Store) error) error {
	var stores []history.Store
	r := Ref{Dir: dir}
	for _, name := range r.seen(ctx) {
		if t, err := r.open(ctx, name); err == nil { // another process may have dropped it
			defer t.close()
			t.where, stores = "the last pull or push", append(stores, t)
		}
	}
	return read(stores)
}

// DropSeen lets go of what the repository around a folder has pulled and pushed, so that git
// can free the files of a forgotten run. The next pull fetches the whole ref again.
func DropSeen(ctx context.Context, dir string) error { return Ref{Dir: dir}.dropSeen(ctx, "") }

func (r Ref) dropSeen(ctx context.Context, but string) error {
	for _, name := range r.seen(ctx) {
		if name == but {
			continue
		}
		if _, err := r.git(ctx, nil, "update-ref", "-d", name); err != nil {
			return err
		}
	}
	return nil
}
