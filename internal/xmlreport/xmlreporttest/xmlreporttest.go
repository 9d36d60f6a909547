// Package xmlreporttest compares what a reader makes of a report with a line for each result.
package xmlreporttest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta/formats"
)

// Check reads a report. Each wanted line is "suite|name|status|message", and
// then whichever of these the result has: ownerless, place, labels, retries.
func Check(t *testing.T, format formats.Format, report string, want ...string) {
	t.Helper()
	run, err := format.Read(strings.NewReader(report))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range run.Results {
		fields := []string{r.Suite, r.Name, r.Status.String(), r.Message}
		if r.Ownerless {
			fields = append(fields, "ownerless")
		}
		if r.File != "" {
			fields = append(fields, fmt.Sprintf("%s:%d", r.File, r.Line))
		}
		for _, l := range r.Labels {
			fields = append(fields, l.Name+"="+l.Value)
		}
		for _, a := range r.Retries {
			fields = append(fields, "after "+a.Message)
		}
		got = append(got, strings.Join(fields, "|"))
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Errorf("results of %s\n(-want +got):\n%s", report, d)
	}
}
