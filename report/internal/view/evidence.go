package view

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
)

// Reason returns the reason for a test's verdict. It adds the commit and date of the run in which
// an inherited failure began, and the new message if the message changed.
func Reason(t *gate.Test) string {
	reason := t.Reason
	if t.Since != nil {
		since, when := "since run "+t.Since.ID, CommitAndDate(&t.Since.Info)
		if t.Since.ID != "" && strings.Contains(reason, since) {
			reason = strings.Replace(reason, since, Join(" ", since, when), 1)
		} else if t.Since.ID != "" {
			reason = Join("; ", reason, "red since "+RunName(&t.Since.Info))
		}
	}
	if t.Changed {
		return Join("; ", reason, "the message changed to "+strconv.Quote(Sanitize(failtext.Headline(t.Message))))
	}
	return reason
}

// Before returns the way in which a red test failed without the change, if that was another way,
// and where that was. Otherwise it returns nil.
func Before(t *gate.Test) (old *testdelta.Failure, where string) {
	if !t.Status.Red() || t.Verdict == gate.Flaky {
		return nil, ""
	}
	if old, where = t.Prior, "in the baseline"; t.Baseline != nil && t.Baseline.Run.ID != "" {
		where = "in run " + t.Baseline.Run.ID
	}
	now := t.Failure()
	if t.Reruns != nil {
		for i := range t.Reruns.Tries {
			if try := &t.Reruns.Tries[i]; try.AtBase && try.Status.Red() {
				if old, where = &try.Failure, AtBase(t.Reruns); sameCause(old, &now) {
					return nil, ""
				}
			}
		}
	}
	// Of the findings of a compiler or a linter, only the new ones are of interest.
	if old == nil || old.Ownerless && t.Ownerless || t.Verdict == gate.Inherited && !t.Changed {
		return nil, ""
	}
	if old.Message == t.Message && FailureLocation(old) == FailureLocation(&now) && Kind(old.Fingerprint) == Kind(t.Fingerprint) {
		return nil, "" // what differs was not kept
	}
	return old, where
}

func sameCause(a, b *testdelta.Failure) bool {
	cause := fingerprint.Of(a).Cause()
	return cause != 0 && cause == fingerprint.Of(b).Cause()
}

// AtBase says where the reruns at the base were, as in "at 9f2c1ab0".
func AtBase(e *gate.Evidence) string { return "at " + cmp.Or(words.Commit(e.Base), "the base") }

// TryPlace says where and how a test was run again, as in "here, alone".
func TryPlace(e *gate.Evidence, try *testdelta.Try) string {
	if try.AtBase {
		return AtBase(e) + ", " + try.Extent.String()
	}
	return "here, " + try.Extent.String()
}

// TryStatus returns the status of a rerun, which is "not run" if the runner did not report the test.
func TryStatus(try *testdelta.Try) string {
	if try.Status == testdelta.Unknown {
		return "not run"
	}
	return try.Status.String()
}

// TryText is [TryStatus] and [TryPlace].
func TryText(e *gate.Evidence, try *testdelta.Try) string {
	return TryStatus(try) + " " + TryPlace(e, try)
}

// OldText returns the message of an earlier failure, after its kind if it does not name that.
func OldText(f *testdelta.Failure) string {
	if kind := Kind(f.Fingerprint); !strings.Contains(f.Message, kind) {
		return Join(": ", kind, f.Message)
	}
	return cmp.Or(f.Message, "(no message)")
}

// Reruns draws a test's reruns, as in "✗✗✗ here, ··· at 9f2c1ab0". It is empty if there were none.
func Reruns(t *gate.Test) string {
	if t.Reruns == nil {
		return ""
	}
	var here, base string
	for _, try := range t.Reruns.Tries {
		if try.AtBase {
			base += mark(try.Status, false)
		} else {
			here += mark(try.Status, false)
		}
	}
	if here != "" {
		here += " here"
	}
	if base != "" {
		base += " " + AtBase(t.Reruns)
	}
	return Join(", ", here, base)
}
