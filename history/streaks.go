package history

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// failureIn names a test's failure in one run.
type failureIn struct {
	run  string
	test testdelta.ID
}

// saveStreaks prepares one base branch's runs, newest first, for a prune. For a failure
// with no stored judgement, a gate works out from the earlier runs when it began and
// whether it has blocked. If the prune removes those runs, this stores the answer.
func (h *History) saveStreaks(ctx context.Context, x archive.Index, kept map[archive.Name]bool) error {
	staying := x.Where(func(e archive.Entry) bool { return kept[e.Name] })
	timelines, err := h.failedTimelines(ctx, staying, x)
	if err != nil {
		return err
	}
	judgements := map[failureIn]*testdelta.Judgement{}
	for _, t := range timelines {
		judgeStreaks(t, x, kept, judgements)
	}
	if len(judgements) == 0 {
		return nil
	}
	for stored, err := range h.archive.Scan(ctx, staying, nil) {
		if err == nil {
			err = h.archive.AddVerdicts(ctx, stored, stored.Current, func(r *testdelta.Result) *testdelta.Judgement {
				return judgements[failureIn{stored.ID, h.Names.Of(r.ID).Unscoped()}]
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// The default detector takes a streak of up to shortStreak runs for a flake, and excuses none for more than longestFlake.
const shortStreak, longestFlake = 2, 10

// judgeStreaks adds the judgements that one test's failures need. The timeline was
// traced over x. A failure that may have been excused as a flake is taken not to have blocked.
func judgeStreaks(t *testdelta.Timeline, x archive.Index, kept map[archive.Name]bool, into map[failureIn]*testdelta.Judgement) {
	var (
		s           streak
		lostFailure bool // the prune removes an earlier failure of the test
		lostLast    bool // it removes the streak's last run so far
		last        = len(x)
	)
	for _, sample := range slices.Backward(t.Samples) {
		at, n := sample.Run.Back-1, len(sample.Failures)
		stays := kept[x[at].Name]
		// A suite's own failure is listed only when it happens, so a full run without it counts as a pass.
		forSuite := t.Name == t.Suite || n > 0 && sample.Failures[n-1].Ownerless
		healed := forSuite && at < last && slices.ContainsFunc(x[at+1:last], func(e archive.Entry) bool { return e.Kind() == archive.Whole })
		if last = at; healed || sample.Status == testdelta.Passed {
			s.end()
			lostLast = false
		}
		switch {
		case n == 0:
			continue
		case !sample.Status.Red():
			s.addFlakes(sample.Failures)
		default:
			f := &sample.Failures[n-1]
			s.add(f, sample.Run)
			if stays && f.Judgement == nil && (lostLast || lostFailure && !s.judgement.Reported) {
				keepStricter(into, failureIn{sample.Run.ID, t.Unscoped()}, s.judgement)
			}
			lostLast = !stays
			s.addFlakes(sample.Failures[:n-1]) // earlier attempts and namesakes
		}
		lostFailure = lostFailure || !stays
	}
}

// keepStricter sets a judgement. Of namesakes, the one that has not blocked decides, or else the oldest.
func keepStricter(into map[failureIn]*testdelta.Judgement, key failureIn, j testdelta.Judgement) {
	if other := into[key]; other == nil || other.Reported && (!j.Reported || j.Since.Recorded.Before(other.Since.Recorded)) {
		into[key] = &j
	}
}

// streak follows one test's failures, oldest first.
type streak struct {
	judgement testdelta.Judgement  // of the last of failures
	failures  []*testdelta.Failure // since the last pass
	alike     int                  // how many of them, at the end, resemble each other
	flakes    []*testdelta.Failure // earlier ones that may count as flakes
}

func (s *streak) addFlakes(failures []testdelta.Failure) {
	for i := range failures {
		s.flakes = append(s.flakes, &failures[i])
	}
}

func (s *streak) add(f *testdelta.Failure, run *testdelta.PastRun) {
	like := resembling(f)
	if s.alike++; len(s.failures) == 0 {
		s.judgement.Since, s.alike = &run.Info, 1
	} else if !like(s.failures[len(s.failures)-1]) {
		s.alike = 1
	}
	switch s.failures = append(s.failures, f); {
	case f.Judgement != nil:
		s.judgement = testdelta.Judgement{Reported: f.Judgement.Reported, Since: cmp.Or(f.Judgement.Since, &run.Info)}
	case s.alike == 1:
		s.judgement.Reported = f.Ownerless || !slices.ContainsFunc(s.flakes, like)
	case s.alike > longestFlake:
		s.judgement.Reported = true
	}
}

// end takes the failures that did not last for flakes.
func (s *streak) end() {
	for start, i := 0, 1; i <= len(s.failures); i++ {
		if i == len(s.failures) || !resembling(s.failures[i])(s.failures[i-1]) {
			if i-start <= shortStreak {
				s.flakes = append(s.flakes, s.failures[start:i]...)
			}
			start = i
		}
	}
	s.failures = nil
}

// resembling returns a test for the failures that have f's kind, place and wording.
func resembling(f *testdelta.Failure) func(*testdelta.Failure) bool {
	now := sync.OnceValue(func() *fingerprint.Print { return fingerprint.Of(f) })
	return func(old *testdelta.Failure) bool {
		return fingerprint.Identical(f, old) || now().Resembles(fingerprint.Of(old))
	}
}
