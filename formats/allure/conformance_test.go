package allure_test

import (
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/allure"
	"github.com/testdelta/testdelta/formats/formatstest"
)

var samples = []formatstest.Sample{
	{Name: "failed", Counts: testdelta.Counts{Total: 1, Failed: 1},
		Report: `{
"uuid": "1", "fullName": "shop.CartTest#adds", "status": "failed", "start": 1000, "stop": 1041,
"statusDetails": {"message": "got 41 €", "trace": "at shop.CartTest.adds(CartTest.java:7)"},
"labels": [{"name": "AS_ID", "value": "7"}], "steps": [{"name": "open", "status": "passed"}],
"parameters": [{"name": "token", "value": "hunter22", "mode": "masked"}, {"name": "c", "value": "Config@6d06d69c"}]
}`},
	{Name: "passed", Counts: testdelta.Counts{Total: 1, Passed: 1},
		Report: `{"uuid": "2", "name": "adds", "status": "passed"}`},
}

func TestConformance(t *testing.T) { formatstest.Run(t, allure.Format{}, samples...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, allure.Format{}, samples...) }

func TestAddressIsNoPartOfTheKey(t *testing.T) {
	const file = `{"fullName": "t", "parameters": [{"name": "c", "value": "Config@`
	got := collect(t, file+`6d06d69c"}], "status": "failed", "start": 1}`, file+`7852e922"}], "status": "passed", "start": 2}`)
	if len(got) != 2 || got[0].ID != got[1].ID {
		t.Errorf("want namesakes, of which neither is a retry, got %+v", got)
	}
}

func BenchmarkRead(b *testing.B) {
	step := `{"name": "open the basket", "status": "passed", "stage": "finished", "start": 1700000000000, "stop": 1700000000041}`
	formatstest.Benchmark(b, allure.Format{}, []byte(`{"fullName": "shop.CartTest#adds", "status": "passed", "steps": [`+strings.Repeat(step+",", 20)+step+`]}`))
}
