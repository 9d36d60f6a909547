package runnertest

import (
	"os"
	"os/exec"
	"testing"
)

// NeedExtra is like [Need], for a program that is too large or too slow for every run of the tests.
// The test skips unless TESTDELTA_EXTRA_RUNNERS is set, and then fails if the program is not installed.
func NeedExtra(t *testing.T, program string) {
	t.Helper()
	if os.Getenv("TESTDELTA_EXTRA_RUNNERS") == "" {
		t.Skip("TESTDELTA_EXTRA_RUNNERS is not set")
	} else if _, err := exec.LookPath(program); err != nil {
		t.Fatal(err)
	}
}

// Need skips a test if a program is not installed. With TESTDELTA_REQUIRE_ALL=1, it fails the test.
func Need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" {
		t.Fatalf("TESTDELTA_REQUIRE_ALL is set: %v", err)
	} else if err != nil {
		t.Skip(err)
	}
}
