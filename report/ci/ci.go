// Package ci reports an outcome to the CI system that the process runs in. It
// supports GitHub Actions, and does nothing elsewhere.
package ci

import (
	"io"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
)

// Options adjusts what is reported. The zero value is the default.
type Options struct {
	// Summary adjusts the Markdown of the job's summary.
	Summary report.Options
	// Getenv reads the CI system's variables. The default is [os.Getenv].
	Getenv func(name string) string
}

// Announce is [Options.Announce] with the default options.
func Announce(log io.Writer, o *gate.Outcome) { Options{}.Announce(log, o) }

// Announce reports an outcome to the CI system, if there is one; see
// [Options.GitHub]. It writes an error to log and does not return it, since a
// failure to report must not change a verdict.
func (opt Options) Announce(log io.Writer, o *gate.Outcome) {
	if err := opt.GitHub(log, o); err != nil {
		_ = report.Message(log, "testdelta: "+err.Error()) // there is nowhere else to say it
	}
}
