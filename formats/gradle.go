package formats

import (
	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/gradle"
)

// classFailures follows the classes whose set-up or teardown failed. When Gradle retries such a
// class, nothing says that the failure is over but that all the class's tests run again without it.
type classFailures map[string]*classRounds

// classRounds counts a class's results, and knows each by its place among the folded ones.
type classRounds struct {
	count              int
	first, last, fails map[int]int // the count at each test's first and last run, and at each failure
}

func isClassFailure(r *testdelta.Result) bool { return r.Ownerless && gradle.IsClassFailure(r.Name) }

func classFailuresIn(results []testdelta.Result) classFailures {
	classes := classFailures{}
	for i := range results {
		if r := &results[i]; isClassFailure(r) && classes[r.Suite] == nil {
			classes[r.Suite] = &classRounds{first: map[int]int{}, last: map[int]int{}, fails: map[int]int{}}
		}
	}
	return classes
}

func (f classFailures) see(r *testdelta.Result, place int) {
	c := f[r.Suite]
	if c == nil || !r.Status.Significant() {
		return
	}
	if c.count++; isClassFailure(r) {
		c.fails[place] = c.count
	} else if c.last[place] = c.count; c.first[place] == 0 {
		c.first[place] = c.count
	}
}

// clear makes a pass of each failure that came after some tests, if all the class's tests ran after it.
func (f classFailures) clear(folded []testdelta.Result) {
	for _, c := range f {
		begun, lastRound := c.count, c.count
		for test := range c.first {
			begun, lastRound = min(begun, c.first[test]), min(lastRound, c.last[test])
		}
		for place, failed := range c.fails {
			if r := &folded[place]; r.Status.Red() && begun < failed && failed < lastRound {
				*r = recovered(r)
			}
		}
	}
}
