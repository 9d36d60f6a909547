package rspec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
	"github.com/testdelta/testdelta/formats/rspec"
)

func samples(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{
		jsonreporttest.Sample(tb, "basic", testdelta.Counts{Total: 10, Passed: 3, Failed: 4, Broken: 1, Skipped: 2}),
		jsonreporttest.Sample(tb, "load-error", testdelta.Counts{Total: 1, Broken: 1}),
	}
}

func TestConformance(t *testing.T) { formatstest.Run(t, rspec.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, rspec.Format{}, samples(f)...) }

func TestRealReports(t *testing.T) {
	const file = "spec/cart_spec.rb: "
	jsonreporttest.Want(t, samples(t)[0].Report,
		file+"cart adds: passed",
		file+"cart pays: failed: RSpec::Expectations::ExpectationNotMetError at cart_spec.rb:3: expected: 4",
		file+"cart raises: failed: ArgumentError at cart_spec.rb:4: no",
		file+"cart waits: skipped: Temporarily skipped with xit",
		file+"cart is pending: skipped: later",
		file+"cart was fixed: failed: RSpec::Core::Pending::PendingExampleFixedError at cart_spec.rb:7: Expected example to fail since it is pending, but it passed.",
		file+"cart has two: failed: RSpec::Expectations::MultipleExpectationsNotMetError at cart_spec.rb:8: Got 2 failures from failure aggregation block:",
		file+"cart is expected to eq 1: passed",
		file+"cart with hooks behaves like s shares: passed",
		file+"(suite error): broken: RuntimeError at cart_spec.rb:12: An error occurred in an `after(:context)` hook.",
	)
	jsonreporttest.Want(t, samples(t)[1].Report,
		"spec/bad_spec.rb: (suite error): broken: LoadError at bad_spec.rb:1: An error occurred while loading ./spec/bad_spec.rb. - Did you mean?")
}

func TestOddReports(t *testing.T) {
	const report = `{"messages": ["Run options: include {:focus=>true}"], "summary": {%s}, "examples": [
		{"id": "./spec/a_spec.rb[1:1]", "file_path": "./spec/shared.rb", "full_description": "a", "status": %q}]}`
	jsonreporttest.Want(t, fmt.Sprintf(report, "", ""), "spec/a_spec.rb: a: unknown")
	for _, total := range []string{`"failure_count": 1`, `"errors_outside_of_examples_count": 1`} {
		jsonreporttest.Want(t, fmt.Sprintf(report, total, "passed"), "spec/a_spec.rb: a: passed", ": (run error): broken")
	}
}

func Example() {
	run, err := rspec.Format{}.Read(strings.NewReader(`{"examples": [
		{"id": "./spec/cart_spec.rb[1:1]", "full_description": "cart pays", "status": "failed", "exception": {"message": "41 is not 42"}}]}`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: spec.cart_spec cart pays failed 41 is not 42
}
