// Package gitref shares a history between machines through a ref of a git
// remote, so that it needs no server of its own.
//
// It runs the user's git, with their credentials. It runs no local hooks, and
// leaves the work tree, the index, the branches and FETCH_HEAD alone. A pushed
// history is as public as its repository.
package gitref

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/words"
)

const (
	maxTries = 100 // a try fails only because another machine's push succeeded
	maxStuck = 8   // failed tries while the ref did not move, as with a stale lock
)

// errRace says that the remote's ref changed during a pull or a push, which is then tried again.
var errRace = errors.New("could not get a turn at the ref")

// Ref is a ref of a remote whose tree holds a history's files. The zero value
// is refs/testdelta/history at the origin of the current folder's repository.
type Ref struct {
	// Dir is any folder of the local repository.
	Dir string
	// Remote is a remote's name or URL. The default is origin.
	Remote string
	// Name is the ref's full name, which cannot be a branch's or a tag's.
	// The default is refs/testdelta/history.
	Name string
	// Warn, if set, is told of damaged files in the ref, which stop neither a pull nor a push.
	Warn func(text string)
}

// Pull copies the ref's files that a store lacks or has damaged into it, and returns how many
// those were. What was pruned or forgotten on any machine that pushed leaves the store.
// It needs only read access. A ref that does not exist yet is empty.
func (r Ref) Pull(ctx context.Context, into history.Store) (files int, err error) {
	return r.atTip(ctx, func(t *tree) (int, error) {
		done, err := history.Sync(ctx, into, t)
		if done.Forgot {
			err = errors.Join(err, t.ref.dropSeen(ctx, t.ref.private()))
		}
		r.warn("files that are damaged, or lack their list of names, were left out; a push from a machine that has them mends the ref", done.Skipped)
		return done.Copied, err
	})
}

// Push adds a store's files to the ref, and returns how many were new there or mended.
// When another machine pushes first it tries again, and loses nothing of either's.
//
// What was pruned or forgotten, here or on any machine that pushed, leaves the ref.
// Its commits then start afresh, so that the remote can free those files. A damaged
// file in the store is an error, once the rest is pushed.
func (r Ref) Push(ctx context.Context, from history.Store) (files int, err error) {
	return r.atTip(ctx, func(t *tree) (int, error) {
		next := newDraft(t)
		done, err := history.Sync(ctx, next, from)
		for i := 0; i < len(done.Damaged) && err == nil; i++ {
			err = next.Delete(ctx, done.Damaged[i])
		}
		if err != nil {
			return 0, err
		}
		commit, err := next.commit(ctx, done.Forgot)
		if err == nil && commit != t.tip {
			err = t.ref.publish(ctx, t.tip, commit)
		}
		if err != nil {
			return 0, err
		}
		r.warn("damaged files were taken out; a push from a machine that has them brings them back", done.Damaged)
		if len(done.Skipped) > 0 {
			err = fmt.Errorf("the rest is pushed, but these files of %s are damaged or lack their list of names: %s; run 'testdelta history check --repair'",
				from, words.Some(done.Skipped, 3))
		}
		return done.Copied, err
	})
}

func (r Ref) warn(what string, files []string) {
	if r.Warn != nil && len(files) > 0 {
		r.Warn(fmt.Sprintf("%s: %s: %s", r, what, words.Some(files, 3)))
	}
}

// String names the ref and its remote, without any credential in the remote's URL.
func (r Ref) String() string {
	r = r.withDefaults()
	return r.Name + " at " + redact(r.Remote)
}

func (r Ref) withDefaults() Ref {
	r.Remote, r.Name = cmp.Or(r.Remote, "origin"), cmp.Or(r.Name, "refs/testdelta/history")
	return r
}

// check refuses a ref whose content Push must not replace.
func (r Ref) check(ctx context.Context) error {
	space, _, _ := strings.Cut(strings.TrimPrefix(r.Name, "refs/"), "/")
	if !strings.HasPrefix(r.Name, "refs/") || space == "heads" || space == "tags" || space == "remotes" || space == "notes" {
		return errors.New("a history needs a ref of its own, such as refs/testdelta/history")
	}
	if _, err := r.git(ctx, nil, "rev-parse", "--git-dir"); err != nil {
		return err
	}
	if _, err := r.git(ctx, nil, "check-ref-format", r.Name); err != nil {
		return fmt.Errorf("the ref's name is not valid: %w", err)
	}
	return nil
}

// atTip calls step with the remote's latest tree, and again if another machine pushed meanwhile.
func (r Ref) atTip(ctx context.Context, step func(*tree) (int, error)) (files int, err error) {
	r = r.withDefaults()
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", r, err)
		}
	}()
	if err := r.check(ctx); err != nil {
		return 0, err
	}
	var last string
	for try, stuck := 1, 0; ; try++ {
		began := time.Now()
		tip, err := r.tip(ctx)
		if err != nil {
			return 0, err
		}
		if stuck++; tip != last {
			last, stuck = tip, 0
		}
		files, err := r.at(ctx, tip, step)
		if !errors.Is(err, errRace) || try == maxTries || stuck == maxStuck {
			return files, err
		}
		// The wait is a multiple of how long a try takes, so it suits a slow remote and a fast one.
		longest := min((time.Since(began)+time.Millisecond)<<min(try, 4), 10*time.Second)
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-time.After(rand.N(longest)):
		}
	}
}

func (r Ref) at(ctx context.Context, tip string, step func(*tree) (int, error)) (int, error) {
	if tip != "" {
		if err := r.fetch(ctx, tip); err != nil {
			return 0, err
		}
	}
	t, err := r.open(ctx, tip)
	if err != nil {
		return 0, err
	}
	defer t.close()
	return step(t)
}
