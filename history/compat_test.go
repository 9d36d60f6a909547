package history_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
)

// A history of format version 1 and its export, which every later version must read.
const (
	v1Folder = history.Folder("testdata/v1")
	v1Export = "testdata/v1.jsonl"
	v1Pruned = "testdata/v1-pruned.txt" // the name of the part that its marker lists
)

// v1Run is a run on the nth commit, in which the tests from..to pass. Forty are
// enough for a roster of their own and for compression.
func v1Run(n, from, to int) *testdelta.Run {
	parent := fmt.Sprint("c", n-1)
	run := &testdelta.Run{Info: testdelta.Info{
		ID: fmt.Sprint("r", n), Env: "linux", Commit: fmt.Sprint("c", n), Parents: []string{parent}, Fork: parent,
		Committed: time.Date(2025, 1, 1, n, 0, 0, 0, time.UTC), Branch: "main", Base: "main", Digest: 1<<63 + uint64(n),
	}}
	for i := from; i < to; i++ {
		run.Results = append(run.Results, testdelta.Result{
			ID:     testdelta.ID{Suite: fmt.Sprint("shop.Suite", i/10), Name: fmt.Sprintf("case%02d", i)},
			Status: testdelta.Passed, Duration: []time.Duration{7e3, 120e3, 12_300e3, 2e9}[i%4],
		})
	}
	run.Results[0].Labels = []testdelta.Label{{Name: "owner", Value: "payments"}, {Name: "tag", Value: "größe"}}
	return run
}

// v1Failing has two tests fewer than the roster, one more, and results of every kind.
func v1Failing(n int) *testdelta.Run {
	run := v1Run(n, 0, 38)
	r := run.Results
	r[1].Status, r[1].Message, r[1].File, r[1].Line = testdelta.Failed, "want 2\ngot 3", "cart_test.go", 41
	r[2].Flaky, r[2].Retries = true, []testdelta.Attempt{{Status: testdelta.Broken, Duration: time.Second, Message: "timed out"}}
	r[3].Status, r[3].Muted = testdelta.Skipped, true
	r[4].Status = testdelta.Unknown
	r[5].Cached = true
	run.Results = r
	run.Results = append(run.Results, testdelta.Result{
		ID: testdelta.ID{Suite: "shop/mail", Name: "build", Key: "k.1"}, Status: testdelta.Broken, Ownerless: true,
		Message: strings.Repeat("mail.go:7: undefined: sender\n", 11) + "too many errors",
	})
	run.Metrics = map[string]float64{"coverage": 0.875, "bytes": 1 << 20}
	return run
}

// copyOf returns a copy of a store, as a push and a pull make it.
func copyOf(t *testing.T, from history.Store) history.Store {
	t.Helper()
	store := new(history.Memory)
	_, err := history.Sync(t.Context(), store, from)
	must(t, err)
	return store
}

func TestVersion1KeepsItsPrunedRunOut(t *testing.T) {
	name, err := os.ReadFile(v1Pruned)
	must(t, err)
	stale := new(history.Memory)
	must(t, stale.Put(t.Context(), string(name), nil))
	_, err = history.Sync(t.Context(), stale, v1Folder)
	must(t, err)
	if d := cmp.Diff(fileNames(t, v1Folder), fileNames(t, stale)); d != "" {
		t.Error(d)
	}
}

func TestVersion1ReadsAsItWasWritten(t *testing.T) {
	want, err := os.ReadFile(v1Export)
	must(t, err)
	// Schema 2 adds only the mark that format 1 kept no fingerprints, and the prune marker.
	brief := regexp.MustCompile(`,"fingerprint":{("places":\[[^]]*\],)?"brief":true}|,"removed":{[^}]*}`)
	for name, h := range map[string]*history.History{"opened": history.New(v1Folder), "copied": history.New(copyOf(t, v1Folder)), "imported": imported(t, string(want))} {
		if d := cmp.Diff(string(want), brief.ReplaceAllString(strings.ReplaceAll(export(t, h), `"schema":2`, `"schema":1`), "")); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}
}

func TestVersion1KnowsItsRunsAgain(t *testing.T) {
	store := copyOf(t, v1Folder)
	if added, err := history.New(store).Record(t.Context(), v1Failing(3)); added || err != nil {
		t.Errorf("recording a stored run again: added %v, error %v", added, err)
	}
	runs, err := history.New(store).Load(t.Context(), "r3")
	must(t, err)
	got := map[string]testdelta.Counts{}
	for _, run := range runs {
		got[run.Env] = run.Counts()
	}
	if d := cmp.Diff(map[string]testdelta.Counts{"linux": v1Failing(3).Counts(), "mac": {Total: 4, Passed: 4}}, got); d != "" {
		t.Error(d)
	}
}

func TestVersion1GivesVerdicts(t *testing.T) {
	run := v1Failing(6)
	run.Parents, run.Fork = []string{"c3"}, "c3"
	run.Results[9].Status, run.Results[9].Message = testdelta.Failed, "out of stock"
	outcome := judge(t, history.New(v1Folder), run)
	if past := outcome.Comparisons[0].Past; past.Baseline() == nil || past.Baseline().ID != "r3" {
		t.Fatalf("the baseline is not r3: %s", past.Origin().Why)
	}
	got := verdicts(outcome)
	want := map[string]gate.Verdict{"case01": gate.Inherited, "build": gate.Inherited, "case09": gate.Introduced}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}
