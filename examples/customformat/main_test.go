package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"customformat": main}) }

func TestProgram(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }

func TestConformance(t *testing.T) {
	formatstest.Run(t, checklist{}, formatstest.Sample{
		Name:   "a pass and a failure",
		Report: "begin checklist\npassed home page\nfailed login: got 500, want 200\nend checklist\n",
		Counts: testdelta.Counts{Total: 2, Passed: 1, Failed: 1},
	})
}
