package gate_test

import (
	"fmt"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

func TestRerunsReplaceTheHistorysVerdict(t *testing.T) {
	var tries []testdelta.Try
	for _, status := range []testdelta.Status{testdelta.Failed, testdelta.Passed, testdelta.Passed, testdelta.Unknown} {
		tries = append(tries, testdelta.Try{Failure: testdelta.Failure{Status: status}}, testdelta.Try{AtBase: true, Failure: testdelta.Failure{Status: status}})
	}
	for _, c := range []struct {
		story  string
		reruns gate.Verdict
		want   string // the verdict, whether it has a beginning, and the tries here and at the base
	}{
		{"a passed | a failed", gate.Flaky, "flaky false {2 2} {1 2}"},
		{"a passed | a failed", gate.Inherited, "inherited false {2 0} {1 2}"},
		{"a failed | a failed", gate.Inherited, "inherited true {2 0} {1 2}"},
		{"a failed | a failed", gate.Introduced, "introduced false {2 0} {1 2}"},
		{"a passed, b passed | a! broken: panic", gate.Inherited, "introduced false {2 0} {1 2}"},
	} {
		runs := story(c.story)
		o, err := gate.Gate{}.CheckAll(gate.Comparison{
			Run: runs[1], Past: testdelta.PastOf(runs[0]), Reruns: map[int]*gate.Evidence{0: {Verdict: c.reruns, Tries: tries}},
		})
		if err != nil {
			t.Fatal(err)
		}
		o.KeepVerdicts()
		test := o.Tests[0]
		if got := fmt.Sprintf("%s %t %v %v", test.Verdict, test.Since != nil, test.Judgement.Here, test.Judgement.AtBase); got != c.want {
			t.Errorf("%q, where reruns say %s: got %s, want %s", c.story, c.reruns, got, c.want)
		}
	}
}
