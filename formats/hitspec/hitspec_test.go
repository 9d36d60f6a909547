package hitspec_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/hitspec"
)

func Example() {
	run, err := hitspec.Format{}.Read(strings.NewReader(`{"tests": [{
		"name": "checkout", "file": "shop.http", "passed": false, "duration": 41,
		"assertions": [{"subject": "status", "passed": false, "message": "expected 200, got 500"}]
	}]}`))
	if err != nil {
		log.Fatal(err)
	}
	res := run.Results[0]
	fmt.Println(res.ID, res.Status, res.Duration, res.Message)
	// Output: shop.http checkout failed 41ms status: expected 200, got 500
}

func TestRead(t *testing.T) {
	type result = testdelta.Result
	for name, c := range map[string]struct {
		fields string
		want   result
	}{
		"fraction":   {`"passed": true, "duration": 1.5`, result{Status: testdelta.Passed, Duration: 1500 * time.Microsecond}},
		"no outcome": {`"duration": -1`, result{}},
		"skip":       {`"passed": false, "skipped": true, "skipReason": "later"`, result{Status: testdelta.Skipped, Message: "later"}},
		"error with a URL": {
			`"passed": false, "error": "Get \"https://ann:pw@shop.test/a?key=k#f\": EOF"`,
			result{Status: testdelta.Broken, Message: `Get "https://shop.test/a": EOF`},
		},
		"header assertion": {
			`"passed": false, "assertions": [{"subject": "status", "passed": true},
				{"subject": "header Set-Cookie", "operator": "==", "passed": false, "message": "expected a, got sid=1"}]`,
			result{Status: testdelta.Failed, Message: `header Set-Cookie: the "==" assertion failed`},
		},
		"echoed secrets": {
			`"passed": false, "request": {"headers": {"Authorization": "Bearer header-value"}},
				"assertions": [{"subject": "body.token", "passed": false, "message": "expected captured-value, got header-value"}],
				"captures": {"token": "captured-value", "n": 1}`,
			result{Status: testdelta.Failed, Message: "body.token: expected ***, got ***"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			run, err := hitspec.Format{}.Read(strings.NewReader(`{"tests": [{"name": "a", "file": "x.http", ` + c.fields + `}]}`))
			if err != nil {
				t.Fatal(err)
			}
			c.want.ID, c.want.File = testdelta.ID{Suite: "x.http", Name: "a"}, "x.http"
			if c.want.Status.Red() {
				c.want.Fingerprint = new(testdelta.Fingerprint)
			}
			if diff := cmp.Diff([]result{c.want}, run.Results); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	for doc, want := range map[string]string{
		`{}`:                              `no "tests"`,
		`{"tests": [{"name": "a"`:         "cut off",
		`{"tests": [{"passed": "true"}]}`: "should be true or false",
		`{"summary": {"failed": 1}, "tests": [{"passed": true}]}`: "counts 1 failed",
	} {
		if _, err := (hitspec.Format{}).Read(strings.NewReader(doc)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", doc, err, want)
		}
	}
}

func TestDetect(t *testing.T) {
	for head, want := range map[string]bool{
		`{"summary": {"total": 0, "passed": 0}, "tests": []}`:      true,
		`{"summary": {"total": 1, "passed": 0}, "tests": [{"na`:    true,
		`{"tests": [{"name": "a", "file": "x", "passed": true}, {`: true,
		`{}`: false,
		`{"name": "app", "scripts": {"tests": "jest"}}`:                                  false,
		`{"results": {"summary": {"tests": 1, "passed": 1}, "tests": []}}`:               false,
		`{"schema": 1, "passed": true, "tests": [{"name": "a", "status": "passed"}]}`:    false,
		`{"summary": {"total": 1, "passed": 1}, "tests": [{"outcome": "passed"}]}`:       false,
		`{"summary": {"total": 1, "passed": 1}, "comparisons": [{"testName": "login"}]}`: false,
	} {
		if got := (hitspec.Format{}).Detect([]byte(head)); got != want {
			t.Errorf("Detect(%s) = %v", head, got)
		}
	}
}

// report is the whole document, as a program using encoding/json declares it.
type report struct {
	Tests []struct {
		Name, File, Error string
		Passed, Skipped   bool
		Duration          float64
		Request           *struct {
			Method, URL string
			Headers     map[string]string
		}
		Response *struct {
			StatusCode int
			Status     string
			Headers    map[string]string
			Duration   float64
		}
		Assertions []struct {
			Subject, Operator, Message string
			Expected, Actual           any
			Passed                     bool
		}
		Captures map[string]any
	}
}

func BenchmarkRead(b *testing.B) {
	tests := make([]string, 100_000)
	for i := range tests {
		tests[i] = fmt.Sprintf(`{"name": "get item %d", "file": "tests/shop%d.http", "passed": %[3]t, "duration": 41,
			"request": {"method": "GET", "url": "http://localhost:8080/items/%[1]d", "headers": {"Authorization": "Bearer example-value"}},
			"response": {"statusCode": 200, "status": "200 OK", "duration": 41, "headers": {"Content-Length": "44",
				"Content-Type": "application/json", "Date": "Mon, 02 Jan 2006 15:04:05 GMT", "Server": "example/1.0 (linux)"}},
			"assertions": [{"subject": "status", "operator": "==", "expected": 200, "actual": 200, "passed": %[3]t}]}`, i, i/100, i%10 > 0)
	}
	var doc bytes.Buffer
	if err := json.Indent(&doc, []byte(`{"tests": [`+strings.Join(tests, ",")+`]}`), "", "  "); err != nil {
		b.Fatal(err)
	}
	b.Run("hitspec", func(b *testing.B) { formatstest.Benchmark(b, hitspec.Format{}, doc.Bytes()) })
	b.Run("encoding-json", func(b *testing.B) {
		b.SetBytes(int64(doc.Len()))
		for b.Loop() {
			if err := json.Unmarshal(doc.Bytes(), new(report)); err != nil {
				b.Fatal(err)
			}
		}
	})
}
