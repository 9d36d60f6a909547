package judge

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// EntryFor returns a quarantine entry for the one test of the history that a person means by a name; see
// [testdelta.Pick]. If the history has no tests, it takes the name as it is, and known is false.
// It is an error if the entry would cover a test with another name, as that for a masked name may.
// [config.AddQuarantine] stores the entry, once it has a reason.
func (j *Job) EntryFor(ctx context.Context, name string) (e gate.QuarantineEntry, known bool, err error) {
	h, err := j.Open(ctx)
	if err != nil {
		return e, false, err
	}
	ids, err := h.Tests(ctx)
	if err != nil || len(ids) == 0 {
		return exactly(name), false, err
	}
	named := make([]testdelta.ID, len(ids))
	for i, id := range ids {
		named[i] = j.Names.Of(id)
	}
	at, err := testdelta.Pick(named, name)
	if errors.Is(err, testdelta.ErrNoSuchTest) {
		at, err = testdelta.Pick(ids, name)
	}
	if err != nil {
		return e, false, err
	}
	const masked = "…" // stands for what differs from run to run
	test := named[at].String()
	if e = exactly(test); strings.Count(test, masked) > strings.Count(ids[at].String(), masked) {
		e = gate.QuarantineEntry{Test: strings.ReplaceAll(test, masked, "*")}
	}
	covers := e.Matcher()
	for i, other := range named {
		if covers(ids[i].String()) && other.String() != test {
			return gate.QuarantineEntry{}, false, fmt.Errorf("an entry for %q would also cover %q", e.Test, ids[i])
		}
	}
	return e, true, nil
}

// exactly returns an entry for one name. It is Exact only where that makes a difference.
func exactly(test string) gate.QuarantineEntry {
	trimmed := strings.TrimSpace(test)
	return gate.QuarantineEntry{Test: trimmed, Exact: strings.ContainsAny(test, "*?") || trimmed != test}
}
