package gatetest

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

const (
	updateVar   = "TESTDELTA_UPDATE"
	maxBaseline = 64 << 20
)

var errTooLarge = fmt.Errorf("a baseline may hold at most %d MiB", maxBaseline>>20)

// MatchBaseline fails the test unless current has exactly the tests and
// statuses listed in the file at path. So an unexpected failure fails it, and
// so do a test that vanished, a new one, and a known failure that passes again.
// A name that repeats is listed once for each result. Messages are not compared.
//
// With TESTDELTA_UPDATE=1 in the environment it writes the file instead, sorted
// and in the syntax of [Run], unless CI is set too. The file holds up to 64 MiB.
func MatchBaseline(t testing.TB, path string, current *testdelta.Run) {
	t.Helper()
	uncache(t)
	if current == nil || current.Counts().Ran() == 0 {
		t.Fatalf("cannot compare with %s: no test of the current run passed or failed", path)
	}
	if updating(t) {
		if err := writeBaseline(path, current); err != nil {
			t.Fatalf("cannot update %s: %v", path, err)
		}
		t.Logf("wrote %s to %s", words.Count(len(current.Results), "test"), path)
		return
	}
	baseline, err := readBaseline(path)
	if err != nil {
		t.Fatalf("cannot read the baseline: %v\nTo write it afresh, %s", err, howToUpdate(t))
	}
	if changed := mismatches(baseline, current); len(changed) > 0 {
		t.Errorf("%s is wrong about %s %sIf that is intended, %s", path, words.Count(len(changed), "test"),
			diffOf(baseline, current, func(id testdelta.ID) bool { return changed[id] }), howToUpdate(t))
	}
}

// mismatches returns the tests that do not have each status equally often in both runs.
func mismatches(baseline, current *testdelta.Run) map[testdelta.ID]bool {
	balance := map[testdelta.ID]testdelta.Counts{}
	for weight, run := range map[int]*testdelta.Run{-1: baseline, +1: current} {
		for _, r := range run.Results {
			counts := balance[r.ID]
			counts.Add(r.Status, weight)
			balance[r.ID] = counts
		}
	}
	changed := map[testdelta.ID]bool{}
	for id, counts := range balance {
		if counts != (testdelta.Counts{}) {
			changed[id] = true
		}
	}
	return changed
}

func updating(t testing.TB) bool {
	t.Helper()
	value := os.Getenv(updateVar)
	update, err := strconv.ParseBool(cmp.Or(value, "0"))
	if err != nil {
		t.Fatalf("%s is %q: use 1 or 0", updateVar, value)
	}
	if update && os.Getenv("CI") != "" {
		t.Fatalf("%s is refused when CI is set, since any failure would pass: update on your own machine and commit the file", updateVar)
	}
	return update
}

func howToUpdate(t testing.TB) string {
	test, _, _ := strings.Cut(t.Name(), "/")
	return fmt.Sprintf("run this in %s:\n\t%s=1 go test -run '^%s$'", packageDir, updateVar, test)
}

func readBaseline(path string) (*testdelta.Run, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxBaseline+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxBaseline {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	run, err := parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

func writeBaseline(path string, run *testdelta.Run) error {
	text := format(run)
	if len(text) > maxBaseline {
		return errTooLarge
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomic.WriteFile(path, strings.NewReader(text))
}
