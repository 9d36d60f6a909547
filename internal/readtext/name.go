package readtext

import (
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta/internal/failtext"
)

// MaxName is the limit on a name, in bytes.
const MaxName = 4 << 10

// Name bounds a name. One that is too long ends in a hash of the whole, so that
// two tests that differ only past the limit stay apart.
func Name(name string) string {
	if len(name) <= MaxName {
		return name
	}
	name = MaskAddresses(name)
	sum := fmt.Sprintf("%016x", xxhash.Sum64String(name))
	return failtext.Clip(name, MaxName-len(sum)) + sum
}

// MaxTraces is the limit on the traces of one report together, in bytes.
const MaxTraces = 16 << 20

// Traces counts the traces of a report against [MaxTraces]. No verdict rests on
// a trace, and thousands of them would fill the memory.
type Traces struct{ size int }

// Keep returns trace, or nothing once the limit is passed.
func (t *Traces) Keep(trace string) string {
	if t.size += len(trace); t.size > MaxTraces {
		return ""
	}
	return trace
}
