package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// GroupByCause groups failures that have the same fingerprint, the largest group first. A failure
// with no message and no location gets a group of its own.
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

// CauseID returns a short hash of a failure's fingerprint. It is empty if the test is not red, or
// if the failure says too little to be told from others.
func CauseID(t *gate.Test) string {
	if !t.Status.Red() {
		return ""
	}
	if cause := fingerprint.OfResult(t.Result).Cause(); cause != 0 {
		return fmt.Sprintf("%016x", cause)[:12]
	}
	return ""
}
