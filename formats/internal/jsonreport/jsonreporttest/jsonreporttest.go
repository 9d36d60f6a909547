// Package jsonreporttest helps to test the readers of test runners' own JSON.
package jsonreporttest

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/internal/failtext"
)

// Sample returns the report testdata/NAME.json.
func Sample(tb testing.TB, name string, counts testdelta.Counts) formatstest.Sample {
	tb.Helper()
	text, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		tb.Fatal(err)
	}
	return formatstest.Sample{Name: name, Report: string(text), Counts: counts}
}

// Want loads a report and checks its results. Each is a line such as
// "scope: name: failed: Kind at file:3: the message's first line", with "retried" for each attempt.
func Want(t *testing.T, report string, want ...string) {
	t.Helper()
	run, err := formats.Loader{Stdin: strings.NewReader(report)}.Load(t.Context(), "-")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range run.Results {
		line := fmt.Sprintf("%s: %s: %s%s", r.Scope, r.Name, r.Status, strings.Repeat(" retried", len(r.Retries)))
		if f := r.Fingerprint; f != nil && len(f.Places) > 0 {
			line += fmt.Sprintf(": %s at %s:%d", f.Kind, path.Base(f.Places[0].File), f.Places[0].Line)
		}
		if r.Message != "" {
			line += ": " + failtext.Headline(r.Message)
		}
		if got = append(got, line); r.Ownerless != strings.HasPrefix(r.Name, "(") {
			t.Errorf("%q has Ownerless set to %v", r.ID, r.Ownerless)
		}
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Errorf("results (-want +got):\n%s", d)
	}
}
