// Package allure reads Allure results: one "*-result.json" file per attempt.
//
// A test's key is the history id that Allure 3 derives for it. Of the results
// that share one, the latest to start decides and the others are its retries.
// Object addresses are masked in the key, but results that differ in one are no
// retries: they may be different tests.
// A fixture that failed, in a "*-container.json", fails its tests. The errors in
// "*-globals.json" are a broken result that no test owns.
// Steps, attachments and the values of masked and hidden parameters are dropped.
//
// The samples in performance.json and "*-perf.json" become the run's metrics: each
// is the mean of its key's samples in all files.
package allure

import (
	"bytes"
	"io"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
)

// shortTrace is what is kept of each trace in a run that has too many.
const shortTrace = 512

// Format is Allure's result file.
type Format struct{}

// Name returns "allure".
func (Format) Name() string { return "allure" }

// Claims reports whether a file of this name must be Allure's, so that an
// empty or cut one is an error.
func (Format) Claims(fileName string) bool {
	return strings.HasSuffix(strings.ToLower(fileName), "-result.json") || hasUUID(fileName, "-globals.json")
}

// Owns reports whether a file has a name that only Allure's adapters give: a
// UUID and "-result.json". Detection costs as much as reading, and is then spared.
func (Format) Owns(fileName string) bool { return hasUUID(fileName, "-result.json") }

func hasUUID(fileName, suffix string) bool {
	id, ok := strings.CutSuffix(fileName, suffix)
	return ok && len(id) == 36 && id[8] == '-' && id[23] == '-'
}

// Disowns reports whether a file of valid JSON is another tool's, although it has
// a name that [Format.Claims], such as "lint-result.json".
func (f Format) Disowns(fileName string, head []byte) bool {
	m := jsonscan.Sniff(head)
	if hasUUID(fileName, "-globals.json") {
		return !m.Has("errors")
	}
	return !f.Owns(fileName) && !m.Has("name", "status") &&
		!m.HasAny("uuid", "fullName", "historyId", "testCaseId", "statusDetails")
}

// Detect reports whether head is the start of a result, a container, global errors or performance samples.
func (Format) Detect(head []byte) bool {
	if isPerformance(head) {
		return true
	}
	m := jsonscan.Sniff(head)
	switch {
	case m.HasAny("uid", "testResults"): // the pages of a generated report share keys with results
		return false
	case m.HasAny("children", "befores", "afters"):
		return !m.HasAny("status", "fullName", "testCaseId") && (m.HasAny("befores", "afters") || m.Has("uuid") && hasUUIDChild(head))
	case m.Has("errors", "attachments") && len(m) == 2:
		return true
	}
	if m.HasAny("historyId", "testCaseId", "statusDetails") {
		return m.HasAny("uuid", "fullName")
	}
	var status testdelta.Status
	return status.UnmarshalText([]byte(m["status"])) == nil && (m.Has("fullName") || m.Has("uuid", "name"))
}

// hasUUIDChild reports whether the first of a file's children is a string. A long list of
// them may leave a container's fixtures out of head.
func hasUUIDChild(head []byte) bool {
	var s jsonscan.Scanner
	s.Reset(bytes.NewReader(head))
	for key := range s.Object() {
		if string(key) == "children" {
			for range s.Array() {
				return s.IsString()
			}
		}
	}
	return false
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
		parsers    = sync.Pool{New: newParser}
		measured   metrics
		mu         sync.Mutex
		attempts   []*attempt
		containers []*attempt
		traces     int // bytes, as read
		shortened  int // attempts
		budget     readtext.Budget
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
		if a.container != nil {
			containers = append(containers, a)
			return nil
		}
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
		ownerless := applyFailures(attempts, containers)
		run := fold(attempts)
		run.Results, containers = append(run.Results, ownerless...), nil
		run.Metrics = measured.means()
		return run
	}
	return add, finish
}
