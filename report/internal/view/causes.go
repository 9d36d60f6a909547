package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// GroupByCause groups failures that have one fingerprint, the largest group first. A
// failure with no message and no place stands alone.
func GroupByCause(tests []*gate.Test) [][]*gate.Test {
	var causes [][]*gate.Test
	at := map[string]int{}
	for _, t := range tests {
		id := CauseID(t)
		if i, ok := at[id]; ok && id != "" {
			causes[i] = append(causes[i], t)
		} else {
			at[id], causes = len(causes), append(causes, []*gate.Test{t})
		}
	}
	slices.SortStableFunc(causes, func(a, b []*gate.Test) int { return cmp.Compare(len(b), len(a)) })
	return causes
}

// CauseID is a short hash of a failure's fingerprint, or empty if it cannot be told from others.
func CauseID(t *gate.Test) string {
	if !t.Status.Red() {
		return ""
	}
	if cause := fingerprint.OfResult(t.Result).Cause(); cause != 0 {
		return fmt.Sprintf("%016x", cause)[:12]
	}
	return ""
}
