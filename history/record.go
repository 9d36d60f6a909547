package history

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
	"github.com/testdelta/testdelta/internal/secret"
	"github.com/testdelta/testdelta/internal/words"
)

// maxShards is what a file's name has room for.
const maxShards = 0xffff

var errClash = errors.New(
	"is already recorded with other results: give each job of a run its own --env or --shard, and a rerun a higher --attempt")

// Record stores a run, or one shard of it, and reports whether it was new to
// the history. It fills in the run's ID if that is empty, and sets Recorded.
//
// Recording is idempotent. A run without an ID is the latest run if it has that
// run's Digest, Commit and Metrics, and otherwise a new one. Other results under an ID,
// environment, shard and attempt that are already stored are an error.
//
// The values of the environment's tokens and passwords are masked.
func (h *History) Record(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	return h.record(ctx, run, time.Time{})
}

// Restore is [History.Record] for a run from another history: it keeps its Recorded time.
func (h *History) Restore(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	if micros := run.Recorded.UnixMicro(); micros <= 0 || micros >= 1<<52 {
		return false, fmt.Errorf("run %s has an impossible time of recording, %v", describe(&run.Info), run.Recorded)
	}
	return h.record(ctx, run, run.Recorded)
}

func (h *History) record(ctx context.Context, run *testdelta.Run, at time.Time) (added bool, err error) {
	sound := *run
	if err := normalise(&sound); err != nil {
		return false, err
	}
	if len(run.Edits) > 0 {
		run.Notes = append(run.Notes, fmt.Sprintf(
			"the work tree has changes (%s), so this run will never be a baseline; --commit declares it clean", words.Some(run.Edits, 5)))
	}
	sound.Results = secret.In(os.Environ()).Results(run.Results)
	err = h.withIndex(ctx, func(all index) (err error) {
		kept, x := sound, all.inEnv(run.Env)
		if kept.ID, err = h.identify(ctx, x, &kept.Info); err != nil {
			return err
		}
		twin, err := h.twin(ctx, x, &kept, run.ID == "")
		// Another history's parts are taken as they are, as in a merge.
		if err != nil && (at.IsZero() || !errors.Is(err, errClash)) {
			return err
		}
		if twin != nil {
			run.ID, run.Recorded = twin.ID, twin.Recorded
			return nil
		}
		kept.Recorded = cmp.Or(at, x.now()).UTC().Truncate(time.Microsecond)
		if kept.ID == "" {
			kept.ID = kept.Recorded.Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])
		}
		if err := h.put(ctx, x, &kept); err != nil {
			return err
		}
		run.ID, run.Recorded, added = kept.ID, kept.Recorded, true
		return nil
	})
	return added, err
}

// now is the time, but after the latest run's: clocks differ, and the order must hold.
func (x index) now() time.Time {
	now := time.Now()
	if len(x) > 0 {
		if next := x[len(x)-1][0].time().Add(time.Microsecond); next.After(now) {
			return next
		}
	}
	return now
}

// normalise checks a run's key, and gives each key one spelling.
func normalise(run *testdelta.Run) error {
	s := run.Shard
	switch {
	case s != testdelta.Shard{} && (s.Index < 1 || s.Index > s.Total || s.Total > maxShards):
		return fmt.Errorf("shard %d/%d is impossible: shards count from 1 to at most %d", s.Index, s.Total, maxShards)
	case s.Total > 1 && run.ID == "":
		return errors.New("a shard needs the id of its run: give --run-id")
	case s.Total <= 1 && len(run.Results) == 0:
		return errors.New("the run has no tests")
	case s.Total == 1:
		run.Shard = testdelta.Shard{}
	}
	run.Attempt = max(run.Attempt, 1)
	return nil
}

// identify returns the id of a run: its own, or the latest run's if it is that run again.
func (h *History) identify(ctx context.Context, x index, run *testdelta.Info) (string, error) {
	if run.ID != "" || run.Digest == 0 || len(x) == 0 {
		return run.ID, nil
	}
	latest, err := h.piece(ctx, x[len(x)-1][0])
	if err != nil || latest.Digest != run.Digest || latest.Commit != run.Commit || latest.Dirty != run.Dirty ||
		!maps.Equal(latest.Metrics, run.Metrics) {
		return "", err
	}
	return latest.ID, nil
}

// twin returns the stored part that the run would repeat, if any. Where the run
// was known by its bytes alone and is now read another way, it becomes a later attempt.
func (h *History) twin(ctx context.Context, x index, run *testdelta.Run, anonymous bool) (*piece, error) {
	at := x.find(run.ID)
	if run.ID == "" || at < 0 {
		return nil, nil
	}
	var rival *piece
	content := sync.OnceValue(func() uint64 { return part.Content(run) }) // a pass over every result
	for _, name := range x[at] {
		if name.shard() != shardTag(run.Shard) {
			continue
		}
		p, err := h.piece(ctx, name)
		if err != nil {
			return nil, err
		}
		if anonymous {
			run.Attempt = max(run.Attempt, p.Attempt)
		}
		if p.Attempt == run.Attempt && (rival == nil || rival.Content != content()) {
			rival = p
		}
	}
	switch {
	case rival == nil || rival.Content == content() && rival.Shard == run.Shard:
		return rival, nil
	case anonymous:
		run.Attempt++
		return nil, nil
	}
	return nil, fmt.Errorf("run %s %w", describe(&run.Info), errClash)
}

// put writes a run's files, the roster first so that no reader meets a part without it.
func (h *History) put(ctx context.Context, x index, run *testdelta.Run) error {
	roster, err := h.likelyRoster(ctx, x, run)
	if err != nil {
		return err
	}
	e := part.Encode(run, roster)
	rosterFile, rosterData := e.Roster+rosterSuffix, e.RosterData
	if rosterData != nil {
		if err := write(ctx, h.store, rosterFile, rosterData); err != nil {
			return err
		}
	}
	if err := write(ctx, h.store, string(nameOf(e)), e.Data); err != nil || e.Roster == "" {
		return err
	}
	// A prune that did not see the part may have taken its roster.
	ctx = context.WithoutCancel(ctx)
	if _, err := h.store.Get(ctx, rosterFile); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if rosterData == nil {
		rosterData = roster.Data
	}
	return write(ctx, h.store, rosterFile, rosterData)
}

// likelyRoster returns the roster of the latest part of the same shard, if any.
func (h *History) likelyRoster(ctx context.Context, x index, run *testdelta.Run) (*part.Roster, error) {
	shard := shardTag(run.Shard)
	for _, e := range slices.Backward(x) {
		i := slices.IndexFunc(e, func(n partName) bool { return n.shard() == shard && (run.Partial || n.kind() != kindPartial) })
		if i < 0 {
			continue
		}
		p, err := h.piece(ctx, e[i])
		if err != nil || p.Roster == "" {
			return nil, err
		}
		return h.roster(ctx, p.Roster)
	}
	return nil, nil
}
