package verify

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
)

const (
	reruns = 3
	// maxPattern keeps a -run flag within what every system allows a command line.
	maxPattern = 8 << 10
)

// findFlakes runs a Go task's introduced failures again, and notes those that pass.
// They are tried alone first, which is quick. But a test that passes alone may
// have been broken by another test, so only a pass with its whole package counts.
func (v *verifier) findFlakes(ctx context.Context, t *task, o *gate.Outcome) error {
	if t.goTest == nil || t.unanswered != "" {
		return nil
	}
	introduced := map[testdelta.ID]bool{}
	for _, test := range o.Tests {
		introduced[test.ID] = introduced[test.ID] || test.Verdict == gate.Introduced
	}
	crashed, suspects := map[string]bool{}, map[testdelta.ID]bool{}
	for _, r := range t.results {
		crashed[r.Suite] = crashed[r.Suite] || r.Ownerless && introduced[r.ID]
		if isRed(r) && introduced[r.ID] {
			suspects[r.ID] = true
		}
	}
	maps.DeleteFunc(suspects, func(id testdelta.ID, _ bool) bool { return crashed[id.Suite] }) // it blocks in any case
	if len(suspects) == 0 {
		return nil
	}
	v.logf("Running %s again", words.Count(len(suspects), "failure"))
	if pattern := runPattern(suspects); len(pattern) <= maxPattern {
		alone := map[testdelta.ID]bool{}
		for i := 0; i < reruns && len(alone) < len(suspects); i++ {
			passed, err := v.passing(ctx, t, suspects, "-run="+pattern)
			if err != nil {
				return err
			}
			maps.Copy(alone, passed)
		}
		suspects = alone
	}
	for i := 0; i < reruns && len(suspects) > 0; i++ {
		passed, err := v.passing(ctx, t, suspects)
		if err != nil {
			return err
		}
		for id := range passed {
			v.flakes[id] = "failed, and then passed when its package was run again"
			delete(suspects, id)
		}
	}
	return nil
}

// passing runs the packages of some tests once more, and returns those of them that pass.
func (v *verifier) passing(ctx context.Context, t *task, tests map[testdelta.ID]bool, flags ...string) (map[testdelta.ID]bool, error) {
	packages := map[string]bool{}
	for id := range tests {
		packages[id.Suite] = true
	}
	if !t.goTest.has("count") {
		flags = append(flags, "-count=1")
	}
	again := *t
	again.argv, again.Report = t.goTest.command(slices.Sorted(maps.Keys(packages)), flags...), nil
	results, _, err := v.run(ctx, &again, v.top)
	passed, failed := map[testdelta.ID]bool{}, map[testdelta.ID]bool{}
	for _, r := range results {
		if isRed(r) {
			failed[r.ID] = true
		} else if tests[r.ID] && r.Status == testdelta.Passed {
			passed[r.ID] = true
		}
	}
	maps.DeleteFunc(passed, func(id testdelta.ID, _ bool) bool { return failed[id] })
	return passed, err
}

// runPattern picks the top-level tests that some tests belong to.
func runPattern(tests map[testdelta.ID]bool) string {
	roots := map[string]bool{}
	for id := range tests {
		root, _, _ := strings.Cut(id.Name, "/")
		roots[regexp.QuoteMeta(root)] = true
	}
	return fmt.Sprintf("^(%s)$", strings.Join(slices.Sorted(maps.Keys(roots)), "|"))
}
