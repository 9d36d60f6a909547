package allure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/trace"
)

// attempt is one result file, or else only a uuid and a container.
type attempt struct {
	testdelta.Result
	historyID string // Allure's own: the key before addresses are masked
	givenID   string // the adapter's historyId
	uuid      string
	start     float64  // in milliseconds; infinite if missing, since Allure ranks that last
	secrets   []string // the values of its masked and hidden parameters
	container *container
}

// fold makes one result of each test's attempts, and orders them by name.
func fold(attempts []*attempt) *testdelta.Run {
	slices.SortFunc(attempts, compareAttempts)
	var last []*attempt
	for len(attempts) > 0 {
		n := 1
		for attempts[0].Key != "" && n < len(attempts) && attempts[n].historyID == attempts[0].historyID && attempts[n].givenID == attempts[0].givenID {
			n++
		}
		last, attempts = append(last, decide(attempts[:n])), attempts[n:]
	}
	slices.SortFunc(last, func(a, b *attempt) int {
		if c := compareNames(&a.Result, &b.Result); c != 0 {
			return c
		}
		return compareAttempts(a, b)
	})
	run := &testdelta.Run{Results: make([]testdelta.Result, len(last))}
	for i, a := range last {
		run.Results[i] = a.Result
	}
	return run
}

// decide returns the last of a test's attempts, with the others as its retries. Attempts
// that were skipped after a failure do not count.
func decide(attempts []*attempt) *attempt {
	end := len(attempts) - 1
	ran := end
	for ran > 0 && !attempts[ran].Status.Significant() {
		ran--
	}
	if attempts[ran].Status.Red() {
		end = ran
	}
	res := attempts[end]
	res.Retries = nil
	for _, a := range attempts[:end] {
		res.Retries = append(res.Retries, trace.Attempt(&a.Result))
	}
	return res
}

func compareNames(a, b *testdelta.Result) int {
	if a.Suite != b.Suite {
		return strings.Compare(a.Suite, b.Suite)
	}
	return strings.Compare(a.Name, b.Name)
}

// compareAttempts puts the deciding attempt of each test last. Past the status,
// it only keeps the order of reading from mattering.
func compareAttempts(a, b *attempt) int {
	if c := strings.Compare(a.historyID, b.historyID); c != 0 {
		return c
	}
	return cmp.Or(
		strings.Compare(a.givenID, b.givenID),
		cmp.Compare(a.start, b.start),
		cmp.Compare(a.Status, b.Status),
		cmp.Compare(flagRank(a), flagRank(b)),
		cmp.Compare(a.Duration, b.Duration),
		strings.Compare(a.Message, b.Message),
		strings.Compare(a.Trace, b.Trace),
		compareNames(&a.Result, &b.Result),
		strings.Compare(a.uuid, b.uuid),
	)
}

// flagRank is highest for an attempt that carries no excuse.
func flagRank(a *attempt) (rank int) {
	if !a.Muted {
		rank += 2
	}
	if !a.Flaky {
		rank++
	}
	return rank
}
