package report_test

import (
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/internal/reporttest"
	"github.com/testdelta/testdelta/report/listing"
)

// closeObjects forbids unknown fields, which the published schema allows so
// that later releases may add some.
func closeObjects(node any) {
	if object, ok := node.(map[string]any); ok {
		for _, child := range object {
			closeObjects(child)
		}
		if object["type"] == "object" {
			object["additionalProperties"] = false
		}
	}
}

// strictSchema returns a function that validates a document of the given kind.
func strictSchema(t *testing.T, kind string) func(string) error {
	text, err := os.ReadFile("../docs/output.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(string(text)))
	if err != nil {
		t.Fatal(err)
	}
	closeObjects(doc)
	c := jsonschema.NewCompiler()
	c.AssertFormat()
	if err := c.AddResource("output.json", doc); err != nil {
		t.Fatal(err)
	}
	whole, part := c.MustCompile("output.json"), c.MustCompile("output.json#/$defs/"+kind)
	return func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		if err := part.Validate(value); err != nil {
			return err
		}
		return whole.Validate(value)
	}
}

func TestDocumentsMatchTheSchema(t *testing.T) {
	before, after := reporttest.Shop()
	for _, run := range []*testdelta.Run{before, after} {
		run.Commit, run.Branch, run.Env, run.Recorded = "c0ffee"+run.ID, "main", "linux", time.Unix(1_800_000_000, 0)
	}
	after.Results[1].Retries = []testdelta.Attempt{{Status: testdelta.Failed}}
	windows := reporttest.Run("42", after.Results[:2]...)
	windows.Env, windows.Partial = "windows", true
	o := reporttest.Judge(t, reporttest.Against(after, before), reporttest.Against(windows))
	o.Stale = []gate.Stale{{QuarantineEntry: gate.QuarantineEntry{Test: "shop *", Owner: "payments"}, Why: "expired"}}
	o.Violations = append(o.Violations, gate.Violation{Rule: "maxFailures", Message: "too many", Warning: true})

	samples := testdelta.PastOf(after, before).Of(after.Results[0].ID).Samples
	tally := flaky.Tally{ID: after.Results[0].ID, Env: "linux", Flakes: 1, Runs: 2, Rate: 0.5, Low: 0.1, High: 0.9, LastSeen: samples[0].Run, Message: "timeout"}
	opt := report.Options{All: true}
	for kind, doc := range map[string]string{
		"outcome":     reporttest.Render(t, opt.JSON, o),
		"show":        reporttest.Render(t, func(w io.Writer, r *testdelta.Run) error { return listing.JSON{}.Run(w, r, windows) }, after),
		"record":      reporttest.Render(t, func(w io.Writer, r *testdelta.Run) error { return listing.JSON{}.Recorded(w, r, true) }, after),
		"historyList": reporttest.Render(t, listing.JSON{}.History, []testdelta.Summary{{Info: after.Info, Counts: after.Counts(), Problem: "shard 2 of 2 is missing"}}),
		"historyTest": reporttest.Render(t, listing.JSON{}.Timelines, []*testdelta.Timeline{{ID: tally.ID, Env: "linux", Samples: samples}}),
		"flaky":       reporttest.Render(t, listing.JSON{}.Flaky, []flaky.Tally{tally}),
	} {
		validate := strictSchema(t, kind)
		if err := validate(doc); err != nil {
			t.Errorf("%s: %v\n%s", kind, err, doc)
		}
		if validate(`{"surprise":1,`+doc[1:]) == nil {
			t.Errorf("%s: an unknown field was let through", kind)
		}
	}
}

func TestAnyOutcomeMatchesTheSchema(t *testing.T) {
	validate := strictSchema(t, "outcome")
	rapid.Check(t, func(t *rapid.T) {
		if err := validate(reporttest.Render(t, report.JSON, reporttest.Judge(t, reporttest.Against(reporttest.HostileRun(t), reporttest.HostileRun(t))))); err != nil {
			t.Fatal(err)
		}
	})
}

func TestGuidanceMatchesTheSchema(t *testing.T) {
	if err := strictSchema(t, "outcome")(reporttest.Render(t, report.JSON, guidedOutcome(t))); err != nil {
		t.Error(err)
	}
}
