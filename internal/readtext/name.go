package readtext

import (
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// MaxName is the limit on a name, in bytes.
const MaxName = 4 << 10

// Name shortens a name to [MaxName]. A shortened name ends in a hash of the whole, so that two
// tests that differ only past the limit stay distinct.
func Name(name string) string {
	if len(name) <= MaxName {
		return name
	}
	name = MaskAddresses(name)
	sum := fmt.Sprintf("%016x", xxhash.Sum64String(name))
	return failtext.Clip(name, MaxName-len(sum)) + sum
}

// Limits on the text of one report's failures together, in bytes.
const (
	MaxTraces = 16 << 20  // traces: no verdict depends on one, and thousands would fill the memory
	MaxLines  = 256 << 20 // the lines of fingerprints
)

// Budget counts the failure text of a report against [MaxTraces] and [MaxLines].
type Budget struct{ traces, lines int }

// Spend counts the text of r, and drops what is past a limit.
func (b *Budget) Spend(r *testdelta.Result) {
	if b.traces += len(r.Trace); b.traces > MaxTraces {
		r.Trace = ""
	}
	b.SpendLines(r.Fingerprint)
	for _, attempt := range r.Retries {
		b.SpendLines(attempt.Fingerprint)
	}
}

// SpendLines counts the lines of f, which may be nil. Past the limit, it replaces them with
// [failtext.Mark].
func (b *Budget) SpendLines(f *testdelta.Fingerprint) {
	if f == nil || f.Lines == "" {
		return
	}
	if b.lines += len(f.Lines); b.lines > MaxLines {
		f.Lines = failtext.Mark
	}
}
