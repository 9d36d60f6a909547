package cucumber_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/cucumber"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
	"github.com/testdelta/testdelta/internal/jsonscan"
)

func streams(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{
		jsonreporttest.Sample(tb, "messages", testdelta.Counts{Total: 2, Passed: 1, Failed: 1}),
		jsonreporttest.Sample(tb, "parse-error-messages", testdelta.Counts{Total: 1, Broken: 1}),
	}
}

func TestMessagesConformance(t *testing.T) { formatstest.Run(t, cucumber.Messages{}, streams(t)...) }

func FuzzMessages(f *testing.F) { formatstest.Fuzz(f, cucumber.Messages{}, streams(f)...) }

func TestRealMessages(t *testing.T) {
	jsonreporttest.Want(t, jsonreporttest.Sample(t, "all-messages", testdelta.Counts{}).Report,
		file+"adds: passed",
		file+"pays: "+unequal,
		file+"is ambiguous: broken:  at steps.js:7: Multiple step definitions match:",
		file+"waits: skipped",
		file+"is flaky: passed retried",
		file+"closes: broken: Error at steps.js:10: Error: left open",
		file+"gifts counts [1, 1]: passed",
		file+"gifts counts [1, 2]: "+unequal,
		file+"is undefined: broken: undefined step: nobody knows",
		file+"is pending: broken: pending step: it is pending",
	)
}

// plan starts a run of one scenario with one step.
const plan = `{"meta":{"protocolVersion":"32.0.0","implementation":{}}}
{"pickle":{"id":"p","uri":"f","name":"a","steps":[{"id":"ps","text":"x"}]}}
{"testRunStarted":{"timestamp":{}}}
{"testCase":{"id":"c","pickleId":"p","testSteps":[{"id":"s","pickleStepId":"ps"}]}}
`

const started = `{"testCaseStarted":{"id":"t","testCaseId":"c"}}` + "\n"

func stepEnded(status string) string {
	return `{"testStepFinished":{"testCaseStartedId":"t","testStepId":"s","testStepResult":{"status":"` + status + `"}}}` + "\n"
}

func ended(retried bool) string {
	return fmt.Sprintf(`{"testCaseFinished":{"testCaseStartedId":"t","willBeRetried":%v}}`+"\n", retried)
}

func try(status string, retried bool) string { return started + stepEnded(status) + ended(retried) }

func end(members string) string { return `{"testRunFinished":{` + members + "}}\n" }

func TestOddMessages(t *testing.T) {
	const broken, passed = ": (run error): broken", "f: a: passed"
	pass, green, red := try("PASSED", false), end(`"success":true`), end(`"success":false`)
	for _, c := range [][]string{
		{try("PENDING", false) + green, "f: a: skipped: pending step: x"},
		{try("UNDEFINED", false) + end(""), "f: a: broken: undefined step: x"},
		{try("AMBIGUOUS", false) + green, "f: a: broken: ambiguous step: x"},
		{try("UNKNOWN", false) + green, "f: a: unknown"},
		{try("FAILED", true) + try("SKIPPED", false) + green, "f: a: failed"},
		{try("FAILED", true) + try("FAILED", true) + pass + green, passed + " retried retried"},
		{try("FAILED", true) + red, "f: a: failed"},
		{try("FAILED", true) + started, "f: a: failed", broken},
		{started + ended(false) + green, "f: a: unknown"},
		{started + stepEnded("PASSED") + green, "f: a: unknown", broken},
		{pass + stepEnded("FAILED") + green, passed, broken},
		{pass, passed, broken},
		{pass + red, passed, broken},
		{pass + plan + pass + green, passed, broken, passed},
		{pass + end(`"exception":{"type":"Error","message":"no"}`), passed, broken + ": no"},
		{pass + `{"testRunHookFinished":{"result":{"status":"FAILED","message":"no"}}}` + "\n" + red, passed, broken + ": no"},
		{`{"attachment":{"body":"` + strings.Repeat("x", jsonscan.MaxValue+1) + `"}}` + "\nprinted\n" + pass + green, passed},
	} {
		jsonreporttest.Want(t, plan+c[0], c[1:]...)
	}
}
