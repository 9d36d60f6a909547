package report

import (
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
)

// These functions give the remark that follows a test's name in a list.

func noRemark(*gate.Test) string { return "" }

func skipReason(t *gate.Test) string { return failtext.Headline(t.Message) }

// firstAttempt returns how a test that passed on a retry first failed.
func firstAttempt(t *gate.Test) string {
	first := slices.IndexFunc(t.Retries, func(a testdelta.Attempt) bool { return a.Status.Red() })
	return failtext.Headline(t.Retries[first].Message)
}
