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
// The results' judgements are stored too, and secrets are masked. A run that was forgotten is not
// stored, and gets a note. Damaged files do not stop a recording, and it mends those whose content it has.
func (h *History) Record(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	masked, err := storable(run, environSecrets())
	if err != nil {
		return false, err
	}
	if len(run.Edits) > 0 {
		run.Notes = append(run.Notes, fmt.Sprintf(
			"the work tree has changes (%s), so this run will never be a baseline; --commit declares it clean", words.Some(run.Edits, 5)))
	}
	masked.Project, masked.Recorded = cmp.Or(masked.Project, h.Project), time.Time{}
	err = h.withProject(ctx, h.asker(ctx, &masked), func(p inProject) (err error) {
		h.archive.Sweep(ctx, p.files)
		kept, inEnv := masked, p.all.InEnv(run.Env)
		x := under(kept.Project, inEnv)
		if kept.ID, err = h.identify(ctx, x, &kept.Info); err != nil {
			return err
		}
		if tags := p.Tags(); kept.ID != "" && (p.files.Forgets(kept.ID, tags...) || h.own && p.files.Forgets(kept.ID, archive.NoProject)) {
			run.Notes = append(run.Notes, fmt.Sprintf("run %s was forgotten, so nothing is stored under its id", kept.ID))
			return nil
		}
		kept.Repository = p.Marks()
		stored := x.OfRun(kept.ID)
		duplicate, err := h.duplicate(ctx, p.files, stored, &kept, run.ID == "", false)
		if err != nil {
			return err
		} else if duplicate != nil {
			return h.recordedBefore(ctx, stored, duplicate, &kept, run)
		}
		if kept.Recorded = nextTime(inEnv, &kept.Info); kept.ID == "" {
			kept.ID = newID(kept.Recorded)
		}
		name, err := h.archive.Put(ctx, p.files, &kept, inEnv.Like(&kept.Info), inEnv.Ahead())
		if err != nil {
			return err
		}
		if name.OnBase() && kept.Shard.Index <= 1 {
			_ = h.archive.Summarise(ctx, p.files, inEnv) // it only saves time, and the run is stored
		}
		run.ID, run.Recorded, added = kept.ID, kept.Recorded, true
		return nil
	})
	return added, err
}

func environSecrets() *secret.Masker { return secret.In(os.Environ()) }

// storable returns a copy of a run as it is to be stored.
func storable(run *testdelta.Run, secrets *secret.Masker) (testdelta.Run, error) {
	masked := *run
	masked.Results, masked.Config = secrets.Results(run.Results), secrets.Text(run.Config)
	return masked, normalise(&masked)
}

func newID(recorded time.Time) string {
	return recorded.Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])
}

// recordedBefore gives a run the id and the time of the stored part that it repeats, and adds its judgements to that.
func (h *History) recordedBefore(ctx context.Context, stored archive.Index, duplicate *archive.Part, kept, run *testdelta.Run) error {
	run.ID, run.Recorded = duplicate.ID, duplicate.Recorded
	if err := h.archive.MendRoster(ctx, duplicate, kept); err != nil {
		return err
	}
	return archive.UnlessLost(h.addVerdicts(ctx, stored, kept, func(*archive.Run) []*archive.Part { return []*archive.Part{duplicate} }))
}

// nextTime returns the present time or, if another machine's clock was a little ahead, just after the latest run's.
// It does not follow a run from the future, unless the commit is from there too: then this machine's clock is behind.
func nextTime(x archive.Index, run *testdelta.Info) time.Time {
	now := time.Now()
	var latest time.Time
	if ahead := x.Ahead(); !ahead.IsZero() && archive.Future(run.Committed, now) {
		latest = ahead
	} else if len(x) > 0 {
		latest = x[len(x)-1].Time()
	}
	if next := latest.Add(time.Microsecond); next.After(now) {
		now = next
	}
	return now.UTC().Truncate(time.Microsecond)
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
		return "", archive.UnlessLost(err)
	}
	return latest.ID, nil
}

// duplicate returns the stored part that the run would repeat, if any. A run with no id
// whose reports are stored, but now give other results, becomes a later attempt of that run.
func (h *History) duplicate(
	ctx context.Context, f *archive.Files, stored archive.Index, run *testdelta.Run, anonymous, restored bool,
) (*archive.Part, error) {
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
		if archive.Lost(err) {
			p, err = h.archive.MendPart(ctx, f, name, run)
		}
		if err != nil {
			return nil, err
		} else if p == nil {
			continue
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
