package rerun

import (
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// counts is how often a test failed and passed.
type counts struct{ failed, passed int }

func (c counts) tries() int { return c.failed + c.passed }

func (c *counts) add(s testdelta.Status) {
	if s.Red() {
		c.failed++
	} else if s == testdelta.Passed {
		c.passed++
	}
}

// tally is a case with its tries counted.
type tally struct {
	*Case
	// findings marks the output of a compiler or a linter, or a failure of the command itself.
	findings bool

	here, base      counts
	at              [testdelta.Alone + 1]counts // here, by extent
	absent          int                         // tries at the base that did not run the test
	failedAfterPass bool                        // here
	absentAt        testdelta.Extent            // the widest of those
	neverRun        bool                        // here, not even with all tests

	widest, baseWidest testdelta.Extent // of the tries so far
	narrowest          testdelta.Extent // at which the runner can run this test

	// Set by sameAtBase.
	differs string
	changed bool
}

func count(c *Case) *tally {
	t := &tally{Case: c, absentAt: testdelta.Alone, widest: testdelta.Alone, baseWidest: testdelta.Alone, narrowest: testdelta.Alone}
	t.findings = c.Failure.Ownerless && (c.Failure.Fingerprint == nil || c.Failure.Fingerprint.Kind == "")
	if c.Narrowest != nil {
		t.narrowest = *c.Narrowest
	}
	for _, try := range c.Tries {
		switch ran := try.Status.Significant(); {
		case try.AtBase:
			if t.base.add(try.Status); !ran {
				t.absent++
				t.absentAt = min(t.absentAt, try.Extent)
			}
			t.baseWidest = min(t.baseWidest, try.Extent)
		case ran:
			t.here.add(try.Status)
			t.failedAfterPass = t.failedAfterPass || try.Status.Red() && t.here.passed > 0
			t.at[try.Extent].add(try.Status)
			t.widest = min(t.widest, try.Extent)
		case try.Extent == testdelta.WithAll:
			t.neverRun = true
		default: // the runner cannot pick this test out
			t.narrowest = min(t.narrowest, try.Extent-1)
		}
	}
	return t
}

// keepsFailing reports whether the test has failed in each of the widest tries here.
// Passes in narrower ones may be for lack of the test that breaks it, unless those fail at times too.
func (t *tally) keepsFailing() bool {
	group := t.at[testdelta.WithGroup]
	return t.at[t.widest].passed == 0 && (group.passed == 0 || group.failed == 0)
}

// needsAll reports whether the test passes with its group, and fails with all tests.
func (t *tally) needsAll() bool {
	return t.widest == testdelta.WithAll && t.at[testdelta.WithGroup].passed > 0
}

// failedAlone counts the failures here that were narrower than the widest tries, if there was no such pass.
func (t *tally) failedAlone() int {
	if t.here.passed > 0 {
		return 0
	}
	return t.here.failed - t.at[t.widest].failed
}

// quickest returns the narrowest extent at which the test has always failed.
func (t *tally) quickest() testdelta.Extent {
	if t.here.passed > 0 {
		return t.widest
	}
	return t.failsAt()
}

// failsAt returns the narrowest extent at which the test has failed again.
func (t *tally) failsAt() testdelta.Extent {
	e := testdelta.Alone
	for e > testdelta.WithAll && t.at[e].failed == 0 {
		e--
	}
	return e
}

func (t *tally) lackedByBase() bool { return t.absent > 0 && t.base.tries() == 0 && t.NoBase == "" }

// mayBeElsewhere reports whether the base may have the test in a group that was not run there.
func (t *tally) mayBeElsewhere() bool {
	return t.lackedByBase() && t.MayHaveMoved && t.baseWidest != testdelta.WithAll
}

// failures returns the prints of the failures on one side.
func (t *tally) failures(atBase bool) (prints []*fingerprint.Print) {
	for i := range t.Tries {
		if try := &t.Tries[i]; try.AtBase == atBase && try.Status.Red() {
			prints = append(prints, t.print(&try.Failure))
		}
	}
	return prints
}

func (t *tally) print(f *testdelta.Failure) *fingerprint.Print {
	if t.Moved {
		return fingerprint.Of(f).Moved()
	}
	return fingerprint.Of(f)
}

// sameAtBase counts the tries at the base that had this failure. It is 0 if the test
// also fails here in a way that the base does not.
func (t *tally) sameAtBase() (same int) {
	if t.base.failed == 0 || t.Failure.Ownerless && t.Failure.Message == "" {
		return 0
	}
	atBase, first := t.failures(true), t.print(&t.Failure)
	for _, was := range atBase {
		c := first.Continues(was, slices.Values(atBase))
		if c.Differs == "" {
			same, t.changed = same+1, c.Changed
		} else {
			t.differs = c.Differs
		}
	}
	for _, again := range t.failures(false) {
		if same > 0 && !t.findings && !first.Resembles(again) && !slices.ContainsFunc(atBase, again.Resembles) {
			t.differs = "it fails in more ways than one here"
			return 0
		}
	}
	return same
}

// flakedAtBase reports whether the base has shown this failure, with its values unless those vary here too.
func (t *tally) flakedAtBase() bool {
	if t.base.failed == 0 || t.Failure.Ownerless && t.Failure.Message == "" {
		return false
	}
	first := t.print(&t.Failure)
	unlike := func(p *fingerprint.Print) bool { return !first.Resembles(p) }
	atBase, here := slices.DeleteFunc(t.failures(true), unlike), slices.DeleteFunc(t.failures(false), unlike)
	varies := slices.ContainsFunc(here, func(p *fingerprint.Print) bool { return first.Unseen([]*fingerprint.Print{p}) != "" })
	return len(atBase) > 0 && (varies || first.Unseen(atBase) == "")
}

// counts is how every reason starts, as in "failed 6 of 6 here, 0 of 3 at 9f2c1ab".
func (t *tally) counts(base string) string {
	text := fmt.Sprintf("failed %d of %d here", 1+t.here.failed, 1+t.here.tries())
	switch {
	case t.base.tries() > 0:
		return fmt.Sprintf("%s, %d of %d at %s", text, t.base.failed, t.base.tries(), base)
	case t.lackedByBase():
		return text + ", and is not run at " + base
	}
	return text
}
