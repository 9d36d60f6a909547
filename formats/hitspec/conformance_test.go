package hitspec_test

import (
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/hitspec"
)

var samples = []formatstest.Sample{
	{Name: "every status", Counts: testdelta.Counts{Total: 4, Passed: 1, Failed: 1, Broken: 1, Skipped: 1},
		Report: `{
"summary": {"total": 4, "passed": 1, "failed": 2, "skipped": 1},
"tests": [
{"name": "login", "file": "shop.http", "passed": true, "duration": 3, "captures": {"token": "captured-value"}},
{"name": "café", "file": "shop.http", "passed": false, "assertions": [{"subject": "status", "passed": false, "message": "got 500"}]},
{"name": "pay", "file": "shop.http", "passed": false, "error": "connection refused"},
{"name": "refund", "file": "shop.http", "passed": false, "skipped": true, "skipReason": "later"}
]
}`},
}

func TestConformance(t *testing.T) { formatstest.Run(t, hitspec.Format{}, samples...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, hitspec.Format{}, samples...) }
