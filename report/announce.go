package report

import (
	"io"
	"os"

	"github.com/testdelta/testdelta/gate"
)

// Announce tells the CI system that the process runs in, if it is GitHub Actions;
// see [Options.GitHub]. A failure to do so is said in the log, and must not change a verdict.
func (opt Options) Announce(log io.Writer, o *gate.Outcome) {
	if err := opt.GitHub(log, os.Getenv, o); err != nil {
		_ = Message(log, "testdelta: "+err.Error()) // there is nowhere else to say it
	}
}
