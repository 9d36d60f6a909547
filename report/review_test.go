package report_test

import (
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

func TestWhatWeakensASuiteIsNamed(t *testing.T) {
	before := testgen.Run("refund passed", "invoice passed", "coupon passed", "pay passed", "behind passed")
	now := testgen.Run("refund skipped: not yet", "coupon passed", "pay failed: no tax row", "(package)! broken: panic: boom")
	before.Results[4].Suite, now.Results[3].Suite = "till", "till"
	now.Results[1].Retries = []testdelta.Attempt{{Status: testdelta.Skipped}, {Status: testdelta.Failed, Message: "queue is empty"}}
	now.Results[2].Scope, now.Results[2].Fingerprint = "cart.py", &testdelta.Fingerprint{Kind: "KeyError"}
	g := gate.Gate{Quarantine: []gate.QuarantineEntry{{Test: "shop pay", Reason: "later"}}, Edit: &gate.ConfigEdit{File: "testdelta.yaml"}}
	o, err := g.Check(now, testdelta.PastOf(before))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"console": reporttest.Render(t, report.Console, o), "markdown": reporttest.Render(t, report.Options{}.Markdown, o)} {
		top := strings.Join(strings.SplitN(text, "\n", 7)[:6], "\n")
		if !strings.Contains(top, "testdelta.yaml") || !strings.Contains(top, "noIntroduced: shop pay") {
			t.Errorf("%s does not start with the edit:\n%s", name, top)
		}
		for _, want := range []string{"shop refund", "not yet", "shop invoice", "shop coupon", "queue is empty", "till behind"} {
			if !strings.Contains(text, want) {
				t.Errorf("%s leaves out %q:\n%s", name, want, text)
			}
		}
	}
	doc := reporttest.Render(t, report.JSON, o)
	if err := strictSchema(t, "outcome")(doc); err != nil {
		t.Error(err)
	}
	for _, want := range []string{`"letThrough"`, `"unreached"`, `"scope":"cart.py"`, `"kind":"KeyError"`, `"name":"refund"`, `"name":"coupon"`} {
		if !strings.Contains(doc, want) {
			t.Errorf("JSON leaves out %s:\n%s", want, doc)
		}
	}
}
