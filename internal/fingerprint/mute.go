package fingerprint

import (
	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// Mute reports whether a failure says nothing of its own, like that of a Go test whose subtest failed.
func Mute(f *testdelta.Failure) bool {
	saysMore := f.Fingerprint != nil && (f.Fingerprint.Kind != "" || f.Fingerprint.Lines != "")
	return f.Status == testdelta.Failed && failtext.Mute(f.Message) && !f.Ownerless && !saysMore
}
