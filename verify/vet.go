package verify

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

const vetOff, vetAll = "-vet=off", "-vet=all"

// testAndVet has "go test" do all of vet's checks as it builds, which spares a second pass over
// the code. If a package fails as a whole, that may be a finding, and each is left to run by itself.
func (v *verifier) testAndVet(ctx context.Context, t *task) error {
	if t.vet == nil {
		return nil
	}
	argv := slices.Clone(t.Command.Argv)
	argv[slices.Index(argv, vetOff)] = vetAll
	both := t.Command
	both.Argv = argv
	if err := v.runFirst(ctx, t, both); err != nil || t.First.TimedOut {
		return err
	}
	if slices.ContainsFunc(t.First.Results, func(r testdelta.Result) bool {
		return r.Status.Red() && (r.Name == failtext.Package || r.ID == t.First.CommandID)
	}) {
		t.First = nil
	} else {
		t.vet.conclude(testdelta.Passed, "")
	}
	return nil
}
