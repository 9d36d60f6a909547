package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/owners"
)

// finder returns Owners, which it sets if need be.
func (j *Job) finder(ctx context.Context) *owners.Finder {
	j.opening.Lock()
	defer j.opening.Unlock()
	if j.Owners == nil {
		j.Owners = owners.Open(context.WithoutCancel(ctx), "") // it outlives this call
	}
	return j.Owners
}

// gateFor returns the gate with a way to find owners. If CODEOWNERS cannot be read, the run gets a note.
func (j *Job) gateFor(ctx context.Context, run *testdelta.Run) gate.Gate {
	g := j.Gate
	if g.Owners != nil {
		return g
	}
	switch f := j.finder(ctx); {
	case f.Err() == nil:
		g.Owners = f.Of
	case !errors.Is(f.Err(), owners.ErrNoFile):
		if note := fmt.Sprint("no test has an owner: ", f.Err()); !slices.Contains(run.Notes, note) {
			run.Notes = append(run.Notes, note)
		}
	}
	return g
}

// OwnersOf returns the owners of a result's test, if it has any.
func (j *Job) OwnersOf(ctx context.Context, r *testdelta.Result) []string {
	if j.Gate.Owners != nil {
		return j.Gate.Owners(r)
	}
	return j.finder(ctx).Of(r)
}
