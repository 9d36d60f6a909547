package report

import (
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
)

// These functions give the remark that follows a test's name in a list.

func noRemark(*gate.Test) string { return "" }

func skipReason(t *gate.Test) string { return failtext.Headline(t.Message) }

func firstAttempt(t *gate.Test) string { return failtext.Headline(t.Retries[0].Message) }
