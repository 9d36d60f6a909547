package allure_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestFailuresOutsideTestsAndSkippedRetries(t *testing.T) {
	result := func(uuid, status, message string) string { // the uuid is the test's name and its start
		return fmt.Sprintf(`{"uuid": %q, "fullName": %q, "start": %s, "status": %q, "statusDetails": {"message": %q}}`, uuid, uuid[:1], uuid[1:], status, message)
	}
	container := func(when, status, children string) string {
		return fmt.Sprintf(`{"uuid": "c", "name": "Cart", "children": [%s], %q: [{"name": "f", "status": %q, "statusDetails": {"message": "not emptied"}}]}`, children, when, status)
	}
	a, b, teardown := result("a1", "passed", ""), result("b1", "passed", ""), container("afters", "broken", `"a1"`)
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"a sound teardown":  {[]string{a, container("afters", "passed", `"a1"`)}, "a passed/0"},
		"a failed teardown": {[]string{a, b, teardown}, "a broken/0 not emptied; b passed/0"},
		"an unknown word":   {[]string{a, container("afters", "timeout", `"a1"`)}, "a broken/0 not emptied"},
		"no status":         {[]string{a, container("afters", "", `"a1"`)}, "a passed/0"},
		"interrupted":       {[]string{a, `{"children": ["a1"], "afters": [{"name": "f", "stage": "interrupted"}]}`}, "a broken/0 the fixture f failed"},
		"a test that was":   {[]string{`{"fullName": "a", "status": "passed", "stage": "interrupted"}`}, "a broken/0 interrupted"},
		"two history ids": {[]string{`{"fullName": "a", "historyId": "x", "status": "failed", "start": 1}`,
			`{"fullName": "a", "historyId": "y", "status": "passed", "start": 2}`}, "a failed/0; a passed/0"},
		"then a retry":  {[]string{a, teardown, result("a2", "passed", "")}, "a passed/1"},
		"of a red test": {[]string{result("a1", "failed", "got 3"), teardown}, "a failed/0 got 3 not emptied"},
		"nested": {[]string{a, `{"uuid": "d", "children": ["a1", "c", "d"]}`, container("afters", "failed", `"d"`)},
			"a failed/0 not emptied"},
		"that the adapter reported": {[]string{a, result("b1", "broken", "E: not emptied"), container("afters", "broken", `"a1", "b1"`)},
			"a passed/0; b broken/0 E: not emptied"},
		"a set-up that skips": {[]string{result("a1", "skipped", ""), result("b1", "broken", "no cart"), container("befores", "broken", `"a1", "b1"`)},
			"a broken/0 not emptied; b broken/0 no cart"},
		"expected":     {[]string{result("a1", "skipped", "XFAIL not emptied"), container("befores", "broken", `"a1"`)}, "a skipped/0 XFAIL not emptied"},
		"of no test":   {[]string{b, teardown}, "b passed/0; (run error) broken/0 not emptied"},
		"a secret":     {[]string{`{"uuid": "a1", "name": "a", "status": "passed", "parameters": [{"name": "p", "value": "emptied", "mode": "hidden"}]}`, teardown}, "a broken/0 not ***"},
		"no globals":   {[]string{a, `{"attachments": [], "errors": []}`}, "a passed/0"},
		"globals":      {[]string{`{"errors": [{"message": "no db"}, {"message": "no cache"}]}`, `{"errors": [{"message": "no db"}]}`}, "(run error) broken/0 no cache\nno db"},
		"a skip last":  {[]string{result("a1", "failed", "got 3"), result("a2", "skipped", ""), result("a3", "unknown", "")}, "a failed/0 got 3"},
		"after a pass": {[]string{result("a1", "failed", "got 3"), result("a2", "passed", ""), result("a3", "skipped", "")}, "a skipped/2"},
	} {
		var got []string
		for _, r := range collect(t, c.files...) {
			text := fmt.Sprintf("%s %s/%d %s", r.Name, r.Status, len(r.Retries), r.Message)
			if r.Fingerprint != nil {
				text += " " + r.Fingerprint.Lines
			}
			got = append(got, strings.TrimSpace(text))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
