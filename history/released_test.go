package history_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
)

// The release that wrote format 1 recorded nine runs into this folder. Runs 3 and 6
// had all the failures of the two reports beside it. In the others, the flaky tests passed.
const releasedFolder = history.Folder("testdata/released/history")

var releasedVerdicts = map[string]gate.Verdict{
	"TestFetch": gate.Flaky, "status": gate.Flaky, "wide": gate.Flaky,
	"TestTax": gate.Inherited, "export": gate.Inherited, "invoice": gate.Inherited, "login[db://me:***@host]": gate.Inherited,
}

// releasedRun reads the two reports. The flaky tests pass unless flakes is set.
func releasedRun(t *testing.T, flakes bool) *testdelta.Run {
	t.Helper()
	run, err := formats.Load(t.Context(), "testdata/released/java.xml", "testdata/released/go.json")
	must(t, err)
	run.Digest = 0 // each call makes a new run
	for i, r := range run.Results {
		if !flakes && releasedVerdicts[r.Name] == gate.Flaky {
			run.Results[i] = testdelta.Result{ID: r.ID, Status: testdelta.Passed}
		}
	}
	return run
}

func TestTheReleasesFlakesAndFailuresStillCount(t *testing.T) {
	h := history.New(copyOf(t, releasedFolder))
	check := func(when string, h *history.History) {
		t.Helper()
		o := judge(t, h, releasedRun(t, true))
		if d := cmp.Diff(releasedVerdicts, verdicts(o)); d != "" {
			t.Errorf("%s: %s", when, d)
		}
		for _, test := range o.Tests {
			if test.Verdict == gate.Inherited && test.Since.ID != "r1" {
				t.Errorf("%s: %s began in %s", when, test.Name, test.Since.ID)
			}
		}
	}
	check("as it was written", h)
	check("exported and imported", imported(t, export(t, h)))
	for i := range 4 {
		run := releasedRun(t, i == 1)
		if i >= 2 {
			judge(t, h, run)
		}
		keep(t, h, run)
		if i != 1 {
			check(fmt.Sprint("after new run ", i), h)
		}
	}
}

func TestTheReleasesFailuresExcuseNoOthers(t *testing.T) {
	run := releasedRun(t, true)
	for i := range run.Results {
		r := &run.Results[i]
		r.Message = strings.NewReplacer("<503>", "<403>", "cannot export", "cannot import").Replace(r.Message)
	}
	want := maps.Clone(releasedVerdicts)
	want["status"], want["export"] = gate.Introduced, gate.Introduced
	if d := cmp.Diff(want, verdicts(judge(t, history.New(releasedFolder), run))); d != "" {
		t.Error(d)
	}
}

func TestAPruneKeepsTheAgeOfTheReleasesFailures(t *testing.T) {
	h := history.New(copyOf(t, releasedFolder))
	prune(t, h, 1)
	for _, test := range judge(t, h, releasedRun(t, false)).Tests {
		if test.Status.Red() && (test.Verdict != gate.Inherited || test.Since.ID != "r1") {
			t.Errorf("%s is %s: %s", test.Name, test.Verdict, test.Reason)
		}
	}
}

func TestSecretsThatTheReleaseStoredAreNotShown(t *testing.T) {
	h := history.New(releasedFolder)
	lines, err := h.Timelines(t.Context(), "login*")
	must(t, err)
	removed := judge(t, h, numbered(0, 1)).Removed
	shown := []string{export(t, h), lines[0].Name, lines[0].Samples[0].Message()}
	for _, test := range removed {
		shown = append(shown, test.Name, test.Message)
	}
	if all := strings.Join(shown, "\n"); strings.Contains(all, "hunter2") || len(removed) == 0 {
		t.Errorf("%d removed tests, and this is shown: %s", len(removed), all)
	}
}
