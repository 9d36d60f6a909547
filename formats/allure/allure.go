// Package allure reads Allure results: one "*-result.json" file per attempt.
//
// A test's key is the history id that Allure 3 derives for it. Of the results
// that share one, the latest to start decides and the others are its retries.
// Object addresses are masked in the key, but results that differ in one are no
// retries: they may be different tests.
// Steps, attachments and the values of masked and hidden parameters are dropped.
//
// The samples in performance.json and "*-perf.json" become the run's metrics: each
// is the mean of its key's samples in all files.
package allure

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// shortTrace is what is kept of each trace in a run that has too many.
const shortTrace = 512

// Format is Allure's result file.
type Format struct{}

// Name returns "allure".
func (Format) Name() string { return "allure" }

// Claims reports whether a file of this name must be a result, so that an
// empty or cut one is an error.
func (Format) Claims(fileName string) bool {
	return strings.HasSuffix(strings.ToLower(fileName), "-result.json")
}

// Owns reports whether a file has a name that only Allure's adapters give: a
// UUID and "-result.json". Detection costs as much as reading, and is then spared.
func (Format) Owns(fileName string) bool {
	id, ok := strings.CutSuffix(fileName, "-result.json")
	return ok && len(id) == 36 && id[8] == '-' && id[23] == '-'
}

// Disowns reports whether a file of valid JSON is another tool's, although it has
// a name that [Format.Claims], such as "lint-result.json".
func (f Format) Disowns(fileName string, head []byte) bool {
	m := jsonscan.Sniff(head)
	return !f.Owns(fileName) && !m.Has("name", "status") &&
		!m.HasAny("uuid", "fullName", "historyId", "testCaseId", "statusDetails")
}

// Detect reports whether head is the start of a result or of a performance file.
func (Format) Detect(head []byte) bool {
	if isPerformance(head) {
		return true
	}
	m := jsonscan.Sniff(head)
	// Containers, and the pages of a generated report, share keys with results.
	if m.HasAny("children", "befores", "afters", "uid", "testResults") {
		return false
	}
	if m.HasAny("historyId", "testCaseId", "statusDetails") {
		return m.HasAny("uuid", "fullName")
	}
	var status testdelta.Status
	return status.UnmarshalText([]byte(m["status"])) == nil && (m.Has("fullName") || m.Has("uuid", "name"))
}

// Read reads one file. Use [Format.Collect] for a folder.
func (f Format) Read(r io.Reader) (*testdelta.Run, error) {
	add, finish := f.Collect()
	if err := add(r); err != nil {
		return nil, err
	}
	return finish(), nil
}

// Collect gathers the files of one run. Call add for each, in any order and
// from any goroutine, and then finish.
func (Format) Collect() (add func(r io.Reader) error, finish func() *testdelta.Run) {
	var (
		parsers   = sync.Pool{New: newParser}
		measured  metrics
		mu        sync.Mutex
		attempts  []*attempt
		traces    int // bytes, as read
		shortened int // attempts
		budget    readtext.Budget
	)
	add = func(r io.Reader) error {
		p := parsers.Get().(*parser)
		defer parsers.Put(p)
		if samples, err := p.open(r); err != nil {
			return err
		} else if samples {
			return measured.read(&p.Scanner)
		}
		a, err := p.parse()
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		attempts = append(attempts, a)
		budget.SpendLines(a.Fingerprint)
		// Past the limit every trace is shortened, so that the order of files does not count.
		for traces += len(a.Trace); traces > readtext.MaxTraces && shortened < len(attempts); shortened++ {
			attempts[shortened].Trace = failtext.Clip(attempts[shortened].Trace, shortTrace)
		}
		return nil
	}
	finish = func() *testdelta.Run {
		mu.Lock()
		defer mu.Unlock()
		run := fold(attempts)
		run.Metrics = measured.means()
		return run
	}
	return add, finish
}

// attempt is one result file.
type attempt struct {
	testdelta.Result
	historyID string // Allure's own: the key before addresses are masked
	uuid      string
	start     float64 // in milliseconds; infinite if missing, since Allure ranks that last
}

// fold makes one result of each test's attempts, and orders them by name.
func fold(attempts []*attempt) *testdelta.Run {
	slices.SortFunc(attempts, compareAttempts)
	var (
		last    []*testdelta.Result
		retries []testdelta.Attempt
	)
	for i, a := range attempts {
		if a.Key != "" && i+1 < len(attempts) && attempts[i+1].historyID == a.historyID {
			retries = append(retries, trace.Attempt(&a.Result))
			continue
		}
		a.Retries, retries = retries, nil
		last = append(last, &a.Result)
	}
	slices.SortStableFunc(last, compareNames)
	run := &testdelta.Run{Results: make([]testdelta.Result, len(last))}
	for i, res := range last {
		run.Results[i] = *res
	}
	return run
}

func compareNames(a, b *testdelta.Result) int {
	return cmp.Or(strings.Compare(a.Suite, b.Suite), strings.Compare(a.Name, b.Name))
}

// compareAttempts puts the deciding attempt of each test last. Past the status,
// it only keeps the order of reading from mattering.
func compareAttempts(a, b *attempt) int {
	if c := strings.Compare(a.historyID, b.historyID); c != 0 {
		return c
	}
	return cmp.Or(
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
