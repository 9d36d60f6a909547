package formatstest

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/failtext"
)

// Fuzz runs a fuzz target that is seeded with the samples. Whatever the input,
// the format must return an error or sound results.
func Fuzz(f *testing.F, format formats.Format, samples ...Sample) {
	f.Helper()
	for _, s := range samples {
		f.Add([]byte(s.Report))
	}
	f.Fuzz(func(t *testing.T, report []byte) {
		format.Detect(report)
		if run, err := format.Read(bytes.NewReader(report)); err == nil {
			checkResults(t, run)
		}
	})
}

// checkResults holds a run to what every reader promises.
func checkResults(t *testing.T, run *testdelta.Run) {
	t.Helper()
	for _, r := range run.Results {
		limit := failtext.MaxMessage
		if r.Ownerless {
			limit = failtext.MaxOwnerless
		}
		switch {
		case r.Status > testdelta.Broken:
			t.Errorf("%q has the status %d", r.ID, r.Status)
		case r.Ownerless && !r.Status.Red():
			t.Errorf("%q is ownerless and %s", r.ID, r.Status)
		case r.Duration < 0 || r.Line < 0:
			t.Errorf("%q has the duration %v and the line %d", r.ID, r.Duration, r.Line)
		case len(r.Message) > limit || len(r.Trace) > failtext.MaxTrace:
			t.Errorf("%q has %d bytes of message and %d of trace, over the limits of %d and %d",
				r.ID, len(r.Message), len(r.Trace), limit, failtext.MaxTrace)
		}
		for _, text := range []string{r.Suite, r.Name, r.Message, r.Trace, r.File} {
			if !utf8.ValidString(text) {
				t.Errorf("%q is not UTF-8", text)
			}
		}
	}
}

// Benchmark measures how fast a format reads a report, in MB/s.
func Benchmark(b *testing.B, format formats.Format, report []byte) {
	b.Helper()
	b.SetBytes(int64(len(report)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := format.Read(bytes.NewReader(report)); err != nil {
			b.Fatal(err)
		}
	}
}
