package archive

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// Content returns a hash of a run's results, which the part that stores them has too.
func Content(run *testdelta.Run) uint64 { return part.Content(run) }

// HoldsShard reports whether a part is of the given shard.
func (n Name) HoldsShard(shard testdelta.Shard) bool { return n.shard() == shardTag(shard) }

// Put writes a run's files, the roster first so that no reader meets a part
// without it. It shares the roster of one of the earlier entries, if that fits.
func (a *Archive) Put(ctx context.Context, earlier Index, run *testdelta.Run) (Name, error) {
	roster, err := a.likelyRoster(ctx, earlier, run)
	if err != nil {
		return "", err
	}
	e := part.Encode(run, roster)
	name, rosterFile, rosterData := nameOf(e), e.Roster+rosterSuffix, e.RosterData
	if rosterData != nil {
		if err := write(ctx, a.store, rosterFile, rosterData); err != nil {
			return "", err
		}
	}
	if err := write(ctx, a.store, string(name), e.Data); err != nil || e.Roster == "" {
		return name, err
	}
	// A prune that did not see the part may have taken its roster.
	ctx = context.WithoutCancel(ctx)
	if _, err := a.store.Get(ctx, rosterFile); !errors.Is(err, fs.ErrNotExist) {
		return name, err
	}
	if rosterData == nil {
		rosterData = roster.Data
	}
	return name, write(ctx, a.store, rosterFile, rosterData)
}

// likelyRoster returns the roster of the latest part of the same shard, if any.
func (a *Archive) likelyRoster(ctx context.Context, x Index, run *testdelta.Run) (*part.Roster, error) {
	for _, e := range slices.Backward(x) {
		i := slices.IndexFunc(e.Parts, func(n Name) bool { return n.HoldsShard(run.Shard) && (run.Partial || n.Kind() != Partial) })
		if i < 0 {
			continue
		}
		p, err := a.Part(ctx, e.Parts[i])
		if err != nil || p.Roster == "" {
			return nil, err
		}
		return a.roster(ctx, p.Roster)
	}
	return nil, nil
}
