package history_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
)

// damage cuts a file short.
func damage(t rapid.TB, store history.Store, name string) {
	t.Helper()
	data, err := store.Get(context.Background(), name)
	must(t, err)
	must(t, store.Put(context.Background(), name, data[:len(data)/2]))
}

// faults returns what Check finds, a line for each.
func faults(t rapid.TB, store history.Store) (text string) {
	t.Helper()
	found, err := history.New(store).Check(context.Background())
	must(t, err)
	for _, f := range found {
		text += f.File + ": " + f.Problem + "\n"
	}
	return text
}

func TestAnyDamageIsFoundAndMended(outer *testing.T) {
	whole := copyOf(outer, v2Folder)
	names := slices.DeleteFunc(fileNames(outer, whole), func(name string) bool { return strings.HasSuffix(name, ".forgotten") })
	want := export(outer, history.New(whole))
	rapid.Check(outer, func(t *rapid.T) {
		store := copyOf(outer, whole)
		hit := rapid.SliceOfNDistinct(rapid.SampledFrom(names), 1, 3, rapid.ID).Draw(t, "files")
		for _, name := range hit {
			data, err := store.Get(t.Context(), name)
			must(t, err)
			switch data = slices.Clone(data); rapid.IntRange(0, 2).Draw(t, "damage") {
			case 0:
				data = data[:rapid.IntRange(0, len(data)-1).Draw(t, "length")]
			case 1:
				data[rapid.IntRange(0, len(data)-1).Draw(t, "byte")] ^= 1
			default:
				data, err = whole.Get(t.Context(), names[(slices.Index(names, name)+1)%len(names)])
			}
			must(t, errors.Join(err, store.Put(t.Context(), name, data)))
		}
		if found := faults(t, store); slices.ContainsFunc(hit, func(name string) bool { return !strings.Contains(found, name) }) {
			t.Fatalf("found only %s", found)
		}
		var err error
		switch rapid.SampledFrom([]string{"repair from a copy", "set aside first", "merge"}).Draw(t, "cure") {
		case "repair from a copy":
			_, err = history.New(store).Repair(t.Context(), whole)
		case "set aside first":
			_, err = history.New(store).Repair(t.Context())
			must(t, err)
			export(t, history.New(store))
			if found := faults(t, store); found != "" {
				t.Fatalf("a repair left %s", found)
			}
			fallthrough
		default:
			_, err = history.New(store).Merge(t.Context(), whole)
		}
		must(t, err)
		needed := cmpopts.IgnoreSliceElements(func(name string) bool { return strings.HasSuffix(name, ".summary") })
		if d := cmp.Diff(fileNames(t, whole), fileNames(t, store), needed) + cmp.Diff(want, export(t, history.New(store))) + faults(t, store); d != "" {
			t.Fatal(d)
		}
	})
}

// twoRuns returns a store with the runs r0 and r1, which share a list of names. The second has one more test.
func twoRuns(t *testing.T) history.Store {
	store := &history.Memory{}
	for i := range 2 {
		keep(t, history.New(store), numberedRun(i, 50+i))
	}
	return store
}

func numberedRun(n, tests int) *testdelta.Run {
	run := numbered(0, tests)
	run.ID = fmt.Sprint("r", n)
	return run
}

func TestRecordingMendsWhatItHolds(t *testing.T) {
	for _, c := range []struct {
		suffix string
		run    *testdelta.Run
	}{{".names", numberedRun(2, 51)}, {".names", numberedRun(2, 50)}, {".names", numberedRun(1, 51)}, {".part", numberedRun(0, 50)}} {
		store := twoRuns(t)
		damage(t, store, withSuffix(t, store, c.suffix)[0])
		h := history.New(store)
		if c.suffix == ".names" && c.run.ID == "r2" {
			judge(t, h, c.run) // as gate --record does first
		}
		if keep(t, h, c.run); faults(t, store) != "" {
			t.Errorf("%s, after %s of %d tests: %s", c.suffix, c.run.ID, len(c.run.Results), faults(t, store))
		}
	}
}

func TestDamageDoesNotStopRecording(t *testing.T) {
	for _, id := range []string{"", "r1", "r2"} {
		store := twoRuns(t)
		for _, name := range fileNames(t, store) {
			damage(t, store, name)
		}
		run := numbered(20, 50)
		run.ID, run.Digest = id, 1
		keep(t, history.New(store), run)
		_, err := history.New(store).Load(t.Context(), run.ID)
		must(t, err)
	}
}

func TestRunsComeBackWithTheirListOfNames(t *testing.T) {
	store := twoRuns(t)
	damage(t, store, withSuffix(t, store, ".names")[0])
	if found := faults(t, store); !strings.Contains(found, "run r0, run r1") && !strings.Contains(found, "run r0 and run r1") {
		t.Errorf("found %s", found)
	}
	_, err := history.New(store).Repair(t.Context())
	must(t, err)
	wantIDs(t, history.New(store), "")
	keep(t, history.New(store), numberedRun(2, 50))
	wantIDs(t, history.New(store), "r0 r1 r2")
}

func TestForgetTakesWhatWasSetAside(t *testing.T) {
	store := twoRuns(t)
	damage(t, store, withSuffix(t, store, ".part")[1])
	_, err := history.New(store).Repair(t.Context())
	must(t, err)
	aside := withSuffix(t, store, ".damaged")
	must(t, history.New(store).Forget(t.Context(), "r1"))
	if left := withSuffix(t, store, ".damaged"); len(aside) != 1 || len(left) > 0 {
		t.Errorf("set aside %q, and left %q", aside, left)
	}
}

func TestAMergeTakesAllButTheDamage(t *testing.T) {
	from, h := twoRuns(t), history.New(&history.Memory{})
	name := withSuffix(t, from, ".part")[0]
	damage(t, from, name)
	_, err := h.Merge(t.Context(), from)
	wantError(t, err, name)
	wantIDs(t, h, "r1")
}

func TestOnlyAKilledWritersFilesAreClearedAway(t *testing.T) {
	folder := history.Folder(t.TempDir())
	keep(t, history.New(folder), numberedRun(0, 50))
	part := withSuffix(t, folder, ".part")[0]
	stays := map[string]bool{part + "2894411307": false, part + "2": true, part + ".bak": true, "notes.part123456": true, part + "1111111111": true}
	for name := range stays {
		path, old := filepath.Join(string(folder), name), time.Now().Add(-48*time.Hour)
		if must(t, os.WriteFile(path, nil, 0o600)); !strings.HasSuffix(name, "111") { // that one is still being written
			must(t, os.Chtimes(path, old, old))
		}
	}
	keep(t, history.New(folder), numberedRun(1, 50))
	for name, want := range stays {
		if got := slices.Contains(fileNames(t, folder), name); got != want {
			t.Errorf("%s stays: %t", name, got)
		}
	}
}

func TestRepairMasksWhatTheReleaseStored(t *testing.T) {
	store, stale := copyOf(t, releasedFolder), copyOf(t, releasedFolder)
	want := export(t, history.New(store))
	if found := faults(t, store); strings.Count(found, "has a secret") != 9 {
		t.Errorf("found %s", found)
	}
	_, err := history.New(store).Repair(t.Context())
	must(t, err)
	for _, pair := range [][2]history.Store{{store, stale}, {stale, store}} {
		_, err := history.Sync(t.Context(), pair[0], pair[1])
		must(t, err)
		got := regexp.MustCompile(`,"removed":{[^}]*}`).ReplaceAllString(export(t, history.New(pair[0])), "")
		if d := cmp.Diff(want, got) + faults(t, pair[0]); d != "" {
			t.Error(d)
		}
	}
	if d := cmp.Diff(releasedVerdicts, verdicts(judge(t, history.New(store), releasedRun(t, true)))); d != "" {
		t.Error(d)
	}
	if found := faults(t, v1Folder); found != "" {
		t.Errorf("a history of format 1 without secrets: %s", found)
	}
}

func TestADamagedVersionByteIsNoNewerFormat(t *testing.T) {
	store := &history.Memory{}
	record(t, history.New(store), testdelta.Info{ID: "r1"}, "a passed")
	name := withSuffix(t, store, ".part")[0]
	data, err := store.Get(t.Context(), name)
	must(t, err)
	must(t, store.Put(t.Context(), name, slices.Concat(data[:4], []byte{9}, data[5:])))
	h := history.New(store)
	record(t, h, testdelta.Info{ID: "r2"}, "a passed")
	_, err = h.Repair(t.Context())
	must(t, err)
	wantIDs(t, h, "r2")
}

func TestAUsersOwnPartFilesAreLeftAlone(t *testing.T) {
	store := &history.Memory{}
	h := history.New(store)
	record(t, h, testdelta.Info{ID: "r1"}, "a passed")
	stem := strings.TrimSuffix(withSuffix(t, store, ".part")[0], ".part")
	for _, name := range []string{stem + " (1).part", "report.zip.part"} {
		must(t, store.Put(t.Context(), name, nil))
	}
	record(t, h, testdelta.Info{ID: "r2"}, "a passed")
	prune(t, h, 1)
	if wantIDs(t, h, "r2"); len(withSuffix(t, store, ".part")) != 3 {
		t.Errorf("the files are %q", fileNames(t, store))
	}
	must(t, store.Put(t.Context(), stem+"-more.part", nil))
	_, err := h.Runs(t.Context())
	wantError(t, err, "upgrade testdelta")
}
