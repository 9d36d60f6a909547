package history_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/internal/part"
)

// A history of format version 2 and its export, which every later version must read.
const (
	v2Folder = history.Folder("testdata/v2")
	v2Export = "testdata/v2.jsonl"
)

// TestWriteVersion2 makes the fixture. Once version 2 is released it must not
// be made again: a new format gets a fixture of its own.
func TestWriteVersion2(t *testing.T) {
	if os.Getenv("TESTDELTA_WRITE_V2") == "" {
		t.Skip("TESTDELTA_WRITE_V2=1 writes the fixture again")
	}
	must(t, os.RemoveAll(string(v2Folder)))
	h := history.New(v2Folder)
	old, branch, cached := v2Run(0), v2Run(5), v2Run(6)
	old.Results = append(old.Results, testdelta.Result{ID: testdelta.ID{Name: "off"}, Status: testdelta.Passed}) // so that it is kept alone
	branch.Branch, branch.Branched, branch.OwnCommits, branch.KeptAlone = "topic", true, []uint32{7, 1 << 31}, true
	branch.Results[1].Judgement = &testdelta.Judgement{
		Verdict: "introduced", Reported: true, Since: &testdelta.Info{ID: "r0", Commit: "c0", Recorded: v2Time(0)},
		Here: testdelta.Tries{Failed: 5, Passed: 1}, AtBase: testdelta.Tries{Failed: 2, Passed: 30},
	}
	branch.Results[2].Fingerprint = &testdelta.Fingerprint{Brief: true}
	cached.Env, cached.ExitCode, cached.Results = "mac", -1, numbered(0, 200).Results // enough marks to be compressed
	for i := range cached.Results {
		cached.Results[i].Cached = true
	}
	for _, run := range []*testdelta.Run{old, v2Run(1), v2Run(2), v2Run(3), branch, cached} {
		if run != old && run != cached {
			run.Results = append(run.Results, testdelta.Result{ID: testdelta.ID{Name: "off"}, Status: testdelta.Skipped})
		}
		_, err := h.Restore(t.Context(), run)
		must(t, err)
	}
	runs, err := h.Load(t.Context(), "r3")
	must(t, err)
	judge(t, h, runs[0])
	must(t, h.RecordVerdicts(t.Context(), runs[0]))
	prune(t, h, 2)
	smallSummaries(t)
	for n := 10; n < 22; n++ {
		run := v2Run(n)
		run.Env, run.Config, run.Results = "long", "", run.Results[:5]
		_, err := h.Restore(t.Context(), run)
		must(t, err)
	}
	last := v2Run(7)
	last.Env = "long"
	keep(t, h, last) // it writes a summary
	must(t, h.Forget(t.Context(), "r7"))
	must(t, os.Remove(filepath.Join(string(v2Folder), ".gitignore")))
	must(t, os.WriteFile(v2Export, []byte(export(t, h)), 0o644))
}

func v2Time(n int) time.Time { return time.Date(2026, 1, 2, 3, n, 5, 6000, time.UTC) }

// v2Run is a run on the nth commit, with what format 2 adds.
func v2Run(n int) *testdelta.Run {
	run := v1Run(n, 0, 40)
	run.Recorded, run.Written = v2Time(n), v2Time(n).Add(-time.Second)
	run.Project, run.Repository, run.ExitCode, run.RedReports = "shop", []uint64{1, 1 << 63}, 1, []uint64{uint64(n), 1<<63 + uint64(n)}
	run.Config = "# testdelta.yaml\n" + strings.Repeat("# enough text to be compressed\n", 10)
	r := run.Results
	r[1].Status, r[1].Message, r[1].File, r[1].Line = testdelta.Failed, "expected true", "CartTest.java", 41
	r[1].Fingerprint = &testdelta.Fingerprint{
		Kind:   "java.lang.AssertionError",
		Places: []testdelta.Place{{File: "CartTest.java", Function: "shop.CartTest.pay", Line: 41, Text: 1 << 31, Above: 9}},
	}
	r[2].Status = testdelta.Failed // of its rows, the last three are kept only as hashes
	for _, country := range strings.Fields("at be cz de dk es fi fr") {
		r[2].Message += fmt.Sprintf("Tax(%q) = 0, want 19\n", country)
	}
	r[3].Retries = []testdelta.Attempt{{Status: testdelta.Broken, Message: "timed out", Fingerprint: &testdelta.Fingerprint{Kind: "Timeout"}}}
	r[4].Scope, r[5].ID = "web/cart.spec.ts", r[4].ID
	return run
}

func TestVersion2ReadsAsItWasWritten(t *testing.T) {
	want, err := os.ReadFile(v2Export)
	must(t, err)
	for name, h := range map[string]*history.History{"opened": history.New(v2Folder), "imported": imported(t, string(want))} {
		if d := cmp.Diff(string(want), export(t, h)); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}
	names, err := v2Folder.List(t.Context())
	must(t, err)
	for _, kind := range []string{".part", ".names", ".pruned", ".verdicts", ".forgotten", ".summary"} {
		if !slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, kind) }) {
			t.Errorf("the fixture has no %s file", kind)
		}
	}
}

// This fails if failures are hashed in another way than when the fixture was written.
func TestVersion2GivesVerdicts(t *testing.T) {
	for country, want := range map[string]gate.Verdict{"fr": gate.Inherited, "gr": gate.Introduced} {
		run := v2Run(4)
		run.Recorded, run.ExitCode = time.Time{}, 0
		run.Results[2].Message = strings.Replace(run.Results[2].Message, `"fr"`, `"`+country+`"`, 1)
		o := judge(t, history.New(v2Folder), run)
		if d := cmp.Diff(map[string]gate.Verdict{"case01": gate.Inherited, "case02": want}, verdicts(o)); d != "" {
			t.Errorf("%s: %s", country, d)
		}
		if since := o.Tests[1].Since; since == nil || since.ID != "r0" {
			t.Errorf("case01: %s", o.Tests[1].Reason)
		}
	}
}

// This fails if tests are hashed in another way than when the fixture's summary was written.
func TestVersion2HasASummary(t *testing.T) {
	name := withSuffix(t, v2Folder, ".summary")[0]
	data, err := v2Folder.Get(t.Context(), name)
	must(t, err)
	summary, err := part.DecodeSummary(data)
	must(t, err)
	var found []string
	for _, r := range v2Run(0).Results[:2] {
		must(t, summary.Find(&r.ID, func(_ string, marks []part.Mark) { found = append(found, fmt.Sprintf("%d", marks)) }))
	}
	if d := cmp.Diff([]string{"[2 2 2 2 2 2 2 2]", "[128 128 128 128 128 128 128 128]"}, found); d != "" {
		t.Error(d)
	}
}
