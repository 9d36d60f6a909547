package archive

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// Content returns a hash of a run's results, which the part that stores them has too.
func Content(run *testdelta.Run) uint64 { return part.Content(run) }

// HoldsShard reports whether a part is of the given shard.
func (n Name) HoldsShard(shard testdelta.Shard) bool { return n.shard() == shardTag(shard) }

// Like returns the latest part that is likely to have a run's tests, or nothing.
func (x Index) Like(run *testdelta.Info) Name {
	shard := shardTag(run.Shard)
	for _, e := range slices.Backward(x) {
		if i := slices.IndexFunc(e.Parts, func(n Name) bool { return n.shard() == shard && (run.Partial || n.Kind() != Partial) }); i >= 0 {
			return e.Parts[i]
		}
	}
	return ""
}

// Put writes a run's files. It shares the roster of the part named like, if that fits. For ahead, see [Index.Ahead].
func (a *Archive) Put(ctx context.Context, f *Files, run *testdelta.Run, like Name, ahead time.Time) (Name, error) {
	if like != "" && f.forgetsRoster(like.roster()) {
		like = ""
	}
	roster, err := a.rosterOf(ctx, like, run)
	if err != nil {
		return "", err
	}
	e := part.Encode(run, roster, ahead)
	if err := a.put(ctx, e, roster); err != nil || e.RosterData == nil {
		return nameOf(e), err
	}
	_, err = a.takeBack(ctx, f, map[string]bool{rosterTag(e.Roster): true})
	return nameOf(e), err
}

// put writes a part that was encoded with the given roster. A new roster goes first, so that no reader meets a part without it.
func (a *Archive) put(ctx context.Context, e *part.Encoded, roster *part.Roster) error {
	rosterFile, rosterData := e.Roster+rosterSuffix, e.RosterData
	if rosterData != nil {
		if err := a.ensure(ctx, rosterFile, rosterData); err != nil {
			return err
		}
	}
	if err := write(ctx, a.store, string(nameOf(e)), e.Data); err != nil || e.Roster == "" {
		return err
	}
	if rosterData == nil {
		rosterData = roster.Data
	}
	return a.ensure(context.WithoutCancel(ctx), rosterFile, rosterData) // a prune that did not see the part may have taken it
}

// ensure makes the store hold a file, whether it lacks it or has a damaged copy.
func (a *Archive) ensure(ctx context.Context, name string, data []byte) error {
	switch there, err := a.store.Get(ctx, name); {
	case UnlessLost(err) != nil:
		return a.fault(name, err)
	case err != nil:
		return write(ctx, a.store, name, data)
	case bytes.Equal(there, data):
		return nil
	}
	if err := a.delete(ctx, name); err != nil { // a store may keep what it has when a name is put again
		return err
	}
	return write(ctx, a.store, name, data)
}

// rosterOf returns the roster of a part, or nil if it has none or that is lost.
func (a *Archive) rosterOf(ctx context.Context, name Name, run *testdelta.Run) (*part.Roster, error) {
	if name == "" {
		return nil, nil
	}
	p, err := a.Part(ctx, name)
	if err != nil || p.Roster == "" {
		return nil, UnlessLost(err)
	}
	roster, err := a.roster(ctx, p.Roster)
	if Lost(err) {
		return a.rebuildRoster(p, run), nil
	}
	return roster, err
}
