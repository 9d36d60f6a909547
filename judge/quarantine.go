package judge

import (
	"context"
	"errors"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// EntryFor returns a quarantine entry for the one test of the history that a person means by a name; see
// [testdelta.Pick]. If the history has no tests, it takes the name as it is, and known is false.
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
		ids[i] = testdelta.ID{Suite: id.Suite, Name: id.Name} // an entry cannot tell namesakes apart
		named[i] = j.Names.Of(ids[i])
	}
	at, err := testdelta.Pick(named, name)
	if errors.Is(err, testdelta.ErrNoSuchTest) {
		at, err = testdelta.Pick(ids, name)
	}
	if err != nil {
		return e, false, err
	}
	const masked = "…" // stands for what differs from run to run
	if test := named[at].String(); strings.Count(test, masked) > strings.Count(ids[at].String(), masked) {
		return gate.QuarantineEntry{Test: strings.ReplaceAll(test, masked, "*")}, true, nil
	}
	return exactly(named[at].String()), true, nil
}

// exactly returns an entry for one name. It is Exact only where that makes a difference.
func exactly(test string) gate.QuarantineEntry {
	trimmed := strings.TrimSpace(test)
	return gate.QuarantineEntry{Test: trimmed, Exact: strings.ContainsAny(test, "*?") || trimmed != test}
}
