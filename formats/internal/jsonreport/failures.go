package jsonreport

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// maxHeld bounds the text held of all the failures of one test.
const maxHeld = 4 * failtext.MaxRead

// Failures gathers the failures of a test that may have any number of them.
type Failures struct {
	All  []trace.Failure
	held int
}

// Add adds a failure. One mark stands for all those past the limit.
func (l *Failures) Add(f trace.Failure) {
	if l.held > maxHeld {
		return
	}
	if l.held += 1 + len(f.Type) + len(f.Message) + len(f.Trace); l.held > maxHeld {
		f = trace.Failure{Trace: failtext.Mark}
	}
	l.All = append(l.All, f)
}

// NeverEnded returns the result for a stream of events that stops too soon. It names the tests
// that were running.
func NeverEnded(running []string) testdelta.Result {
	why := "the report ends before the run did: the runner crashed or was stopped, or the file was cut"
	if len(running) > 0 {
		why += "\nThese started and never ended:\n" + strings.Join(running, "\n")
	}
	return Unexplained("", why)
}
