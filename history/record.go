package history

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/secret"
	"github.com/testdelta/testdelta/internal/words"
)

var errClash = errors.New(
	"is already recorded with other results: give each job of a run its own --env or --shard, and a rerun a higher --attempt")

// Record stores a run, or one shard of it, and reports whether it was new to
// the history. It fills in the run's ID if that is empty, and sets Recorded.
//
// Recording is idempotent. A run without an ID is the latest run if it has that
// run's Digest, Commit and Metrics, and otherwise a new one. Other results under an ID,
// environment, shard and attempt that are already stored are an error.
//
// The results' judgements are stored too, and secrets are masked.
func (h *History) Record(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	return h.record(ctx, run, time.Time{})
}

// Restore is [History.Record] for a run from another history: it keeps its Recorded time.
func (h *History) Restore(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	if micros := run.Recorded.UnixMicro(); micros <= 0 || micros >= 1<<52 {
		return false, fmt.Errorf("run %s has an impossible time of recording, %v", archive.Describe(&run.Info), run.Recorded)
	}
	return h.record(ctx, run, run.Recorded)
}

func (h *History) record(ctx context.Context, run *testdelta.Run, at time.Time) (added bool, err error) {
	masked := *run
	if err := normalise(&masked); err != nil {
		return false, err
	}
	if len(run.Edits) > 0 {
		run.Notes = append(run.Notes, fmt.Sprintf(
			"the work tree has changes (%s), so this run will never be a baseline; --commit declares it clean", words.Some(run.Edits, 5)))
	}
	secrets := secret.In(os.Environ())
	masked.Results, masked.Config = secrets.Results(run.Results), secrets.Text(run.Config)
	err = h.archive.WithIndex(ctx, func(all archive.Index) (err error) {
		kept, x := masked, all.InEnv(run.Env)
		if kept.ID, err = h.identify(ctx, x, &kept.Info); err != nil {
			return err
		}
		duplicate, err := h.duplicate(ctx, x, &kept, run.ID == "", !at.IsZero())
		// Another history's parts are taken as they are, as in a merge.
		if err != nil && (at.IsZero() || !errors.Is(err, errClash)) {
			return err
		}
		if duplicate != nil {
			run.ID, run.Recorded = duplicate.ID, duplicate.Recorded
			return h.addVerdicts(ctx, x, &kept, func(*archive.Run) []*archive.Part { return []*archive.Part{duplicate} })
		}
		kept.Recorded = cmp.Or(at, nextTime(x)).UTC().Truncate(time.Microsecond)
		if kept.ID == "" {
			kept.ID = kept.Recorded.Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])
		}
		if _, err := h.archive.Put(ctx, x, &kept); err != nil {
			return err
		}
		run.ID, run.Recorded, added = kept.ID, kept.Recorded, true
		return nil
	})
	return added, err
}

// nextTime returns the present time or, if another machine's clock was ahead, just after the latest run's.
func nextTime(x archive.Index) time.Time {
	now := time.Now()
	if len(x) > 0 {
		if next := x[len(x)-1].Time().Add(time.Microsecond); next.After(now) {
			return next
		}
	}
	return now
}

// normalise checks a run's id and shard. It writes shard 1/1 as no shard, and attempt 0 as 1.
func normalise(run *testdelta.Run) error {
	s := run.Shard
	switch {
	case s != testdelta.Shard{} && (s.Index < 1 || s.Index > s.Total || s.Total > archive.MaxShards):
		return fmt.Errorf("shard %d/%d is impossible: shards count from 1 to at most %d", s.Index, s.Total, archive.MaxShards)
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
func (h *History) identify(ctx context.Context, x archive.Index, run *testdelta.Info) (string, error) {
	if run.ID != "" || run.Digest == 0 || len(x) == 0 {
		return run.ID, nil
	}
	latest, err := h.archive.Part(ctx, x[len(x)-1].Name)
	if err != nil || latest.Digest != run.Digest || latest.Commit != run.Commit || latest.Dirty != run.Dirty ||
		!maps.Equal(latest.Metrics, run.Metrics) {
		return "", err
	}
	return latest.ID, nil
}

// duplicate returns the stored part that the run would repeat, if any. A run with no id
// whose reports are stored, but now give other results, becomes a later attempt of that run.
func (h *History) duplicate(ctx context.Context, x archive.Index, run *testdelta.Run, anonymous, restored bool) (*archive.Part, error) {
	stored := x.OfRun(run.ID)
	if run.ID == "" || len(stored) == 0 {
		return nil, nil
	}
	var taken *archive.Part                                                  // a part with this shard and attempt; one with the same results, if any
	content := sync.OnceValue(func() uint64 { return archive.Content(run) }) // a pass over every result
	for _, name := range stored[0].Parts {
		if !name.HoldsShard(run.Shard) {
			continue
		}
		p, err := h.archive.Part(ctx, name)
		if err != nil {
			return nil, err
		}
		if anonymous {
			run.Attempt = max(run.Attempt, p.Attempt)
		}
		if p.Attempt == run.Attempt && (taken == nil || taken.Content != content()) {
			taken = p
		}
	}
	switch {
	case taken == nil || taken.Shard == run.Shard && (taken.Content == content() || restored && taken.Recorded.Equal(run.Recorded)):
		return taken, nil
	case anonymous:
		run.Attempt++
		return nil, nil
	}
	return nil, fmt.Errorf("run %s %w", archive.Describe(&run.Info), errClash)
}
