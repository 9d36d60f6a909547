package flaky

import (
	"cmp"
	"fmt"

	"github.com/testdelta/testdelta"
)

// Flips is Tesults' rule: a test that has changed between passing and failing more
// than twice in a window is flaky, and any failure of it is excused.
type Flips struct {
	// Window is the number of results looked at, this one included. Zero means 20.
	Window int
}

// Excuse implements [Detector].
func (f Flips) Excuse(c Case) (why string, ok bool) {
	flips, runs, red := 0, 1, true
	for _, s := range c.Samples {
		if runs >= cmp.Or(f.Window, 20) {
			break
		}
		if s.Status.Significant() {
			if runs++; s.Status.Red() != red {
				flips, red = flips+1, !red
			}
		}
	}
	if flips <= 2 {
		return "", false
	}
	return fmt.Sprintf("flipped %d times in %d runs", flips, runs), true
}

// Allure is Allure 3's flag: the report calls the test flaky, or among its five
// latest results it failed and later passed. Any failure of it is then excused.
type Allure struct{}

// Excuse implements [Detector].
func (Allure) Excuse(c Case) (why string, ok bool) {
	if c.Result.Flaky {
		return "the report marks it flaky", true
	}
	passed := false
	for _, s := range c.Samples[:min(len(c.Samples), 5)] {
		if passed && s.Status == testdelta.Failed {
			return "failed and then passed within its last 5 results", true
		}
		passed = passed || s.Status == testdelta.Passed
	}
	return "", false
}

// None excuses nothing.
type None struct{}

// Excuse implements [Detector].
func (None) Excuse(Case) (why string, ok bool) { return "", false }
