package allure_test

import (
	"crypto/md5"
	"fmt"
	"log"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/allure"
)

func Example() {
	add, finish := allure.Format{}.Collect()
	for _, file := range []string{
		`{"fullName": "shop.CartTest#addsItem", "status": "passed", "start": 2000, "stop": 2040}`,
		`{"fullName": "shop.CartTest#addsItem", "status": "failed", "start": 1000, "stop": 1050}`,
	} {
		if err := add(strings.NewReader(file)); err != nil {
			log.Fatal(err)
		}
	}
	res := finish().Results[0]
	fmt.Println(res.ID, res.Status, "in", res.Duration, "after it had", res.Retries[0].Status)
	// Output: shop.CartTest addsItem passed in 40ms after it had failed
}

func collect(t interface{ Error(...any) }, files ...string) []testdelta.Result {
	add, finish := allure.Format{}.Collect()
	var wg sync.WaitGroup
	for _, file := range files {
		wg.Go(func() {
			if err := add(strings.NewReader(file)); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	return finish().Results
}

func TestIdentity(t *testing.T) {
	for _, c := range []struct{ fields, testCase, params, name string }{
		{`"historyId": "ignored"`, "t", "", "t"},
		{`"testCaseId": "tc"`, "tc", "", "t"},
		{`"testCaseId": "tc", "labels": [{"name": "AS_ID", "value": "7"}]`, "ALLURE_ID=7", "", "t"},
		{`"labels": [{"name": "ALLURE_ID", "value": "-1"}]`, "t", "", "t"},
		{`"parameters": [{"name": "B", "value": "1"}, {"name": "a", "value": "2"}]`, "t", "a:2,B:1", "t [a=2, B=1]"},
		{`"parameters": [{"name": "a", "value": "1", "excluded": true}, {"value": "2"}]`, "t", "", "t"},
		{`"parameters": [{"name": "a", "value": 5}]`, "t", "a:#___unknown_value___#", "t"},
		{`"parameters": [{"name": "a", "value": "1", "mode": "hidden"}]`, "t", "a:1", "t"},
	} {
		want := testdelta.ID{Name: c.name, Key: fmt.Sprintf("%x.%x", md5.Sum([]byte(c.testCase)), md5.Sum([]byte(c.params)))}
		if diff := cmp.Diff(want, collect(t, `{"fullName": "t", `+c.fields+`}`)[0].ID); diff != "" {
			t.Errorf("%s: %s", c.fields, diff)
		}
	}
}

func TestSplitName(t *testing.T) {
	for fullName, want := range map[string]string{
		"t12":                        "|t12",
		"shop.CartTest#addsItem":     "shop.CartTest|addsItem",
		"shop.CartTest.addsItem":     "shop.CartTest|addsItem",
		"app:cart.js#cart: adds":     "app:cart.js|cart: adds",
		"app:cart.js: cart > bug #1": "app:cart.js|cart > bug #1",
		"fixes bug #1 in v1.x":       "|fixes bug #1 in v1.x",
	} {
		if suite, name := allure.SplitName(fullName); suite+"|"+name != want {
			t.Errorf("SplitName(%q) = %q, %q", fullName, suite, name)
		}
	}
}

func TestDetails(t *testing.T) {
	got := collect(t, `{"name": "login", "status": "FAILED",
		"statusDetails": {"message": "\u001b[31mhunter22 refused", "trace": "at login(hunter22) (auth.js:7:1)", "known": true, "muted": false, "flaky": true},
		"labels": [{"name": "host", "value": "h"}, {"name": "thread", "value": "1"}, {"name": "owner", "value": "shop"}],
		"parameters": [{"name": "password", "value": "'hunter22'", "mode": "masked"}, {"name": "url", "value": "/?p=hunter22"}]}`)
	want := []testdelta.Result{{
		ID: testdelta.ID{Name: "login [url=/?p=***]"}, Status: testdelta.Failed, Muted: true, Flaky: true,
		Message: "*** refused", Trace: "at login(***) (auth.js:7:1)", File: "auth.js", Line: 7,
		Fingerprint: &testdelta.Fingerprint{Places: []testdelta.Place{{File: "auth.js", Function: "login(***)", Line: 7}}},
		Labels:      []testdelta.Label{{Name: "owner", Value: "shop"}},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDecidingAttempt(t *testing.T) {
	for _, c := range []struct {
		failed, passed string
		want           testdelta.Status
	}{
		{`"start": 1, "stop": 9`, `"start": 2, "stop": 3`, testdelta.Passed},
		{`"start": 1`, `"start": 1`, testdelta.Failed},
		{`"stop": 1`, `"start": 2`, testdelta.Failed},
	} {
		got := collect(t, `{"fullName": "t", "status": "failed", `+c.failed+`}`, `{"fullName": "t", "status": "passed", `+c.passed+`}`)
		if len(got) != 1 || got[0].Status != c.want || len(got[0].Retries) != 1 {
			t.Errorf("%v: got %+v", c, got)
		}
	}
}

func TestOrderOfFilesChangesNothing(t *testing.T) {
	file := rapid.StringMatching(`\{"(name|fullName)":"[ab]","status":"(passed|failed|odd)","start":[012],"statusDetails":\{"message":"[xy]","muted":(true|false)\}\}`)
	rapid.Check(t, func(t *rapid.T) {
		files := rapid.SliceOfN(file, 1, 8).Draw(t, "files")
		if diff := cmp.Diff(collect(t, files...), collect(t, rapid.Permutation(files).Draw(t, "order")...)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestErrors(t *testing.T) {
	for doc, want := range map[string]string{"": "empty", "{}": "not an Allure result", `{"status": "fai`: "cut off"} {
		if _, err := (allure.Format{}).Read(strings.NewReader(doc)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", doc, err, want)
		}
	}
}

func TestDetect(t *testing.T) {
	for head, want := range map[string]bool{
		`{"uuid": "1", "name": "a", "status": "passed"}`: true,
		`{"uuid": "1", "historyId": "2", "steps": [{"na`: true,
		`{}`:                                  false,
		`{"name": "app", "version": "1.0.0"}`: false,
		`{"uuid": "1", "name": "a", "children": ["2"]}`:        true,
		`{"uuid": "1", "children": [{"name": "a"}]}`:           false,
		`{"uid": "1", "befores": []}`:                          false,
		`{"attachments": [], "errors": []}`:                    true,
		`{"errors": [], "warnings": []}`:                       false,
		`{"uuid": "1", "fullName": "Ann", "status": "active"}`: false,
		`{"results": {"tests": [{"status": "passed"}]}}`:       false,
	} {
		if got := (allure.Format{}).Detect([]byte(head)); got != want {
			t.Errorf("Detect(%s) = %v", head, got)
		}
	}
	if f := (allure.Format{}); !f.Claims("out/1-result.json") || f.Claims("out/1-container.json") {
		t.Error("Claims should take results and no containers")
	}
}

func BenchmarkCollect(b *testing.B) {
	files, size := make([]string, 10_000), 0
	for i := range files {
		files[i] = fmt.Sprintf(`{"uuid":"%032[1]x","name":"adds item %[1]d","fullName":"shop.CartTest#addsItem%[1]d","testCaseId":"%032[1]x",
			"status":"passed","statusDetails":{},"stage":"finished","steps":[],"attachments":[],"parameters":[],"start":1700000000000,"stop":1700000000041,
			"labels":[{"name":"language","value":"java"},{"name":"host","value":"ci"},{"name":"suite","value":"shop.CartTest"}]}`, i)
		size += len(files[i])
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		add, finish := allure.Format{}.Collect()
		for _, file := range files {
			if err := add(strings.NewReader(file)); err != nil {
				b.Fatal(err)
			}
		}
		finish()
	}
}
