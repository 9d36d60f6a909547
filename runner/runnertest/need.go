package runnertest

import (
	"os"
	"os/exec"
	"testing"
)

// Need skips a test if a program is not installed. With TESTDELTA_REQUIRE_ALL=1, it fails the test.
func Need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" {
		t.Fatalf("TESTDELTA_REQUIRE_ALL is set: %v", err)
	} else if err != nil {
		t.Skip(err)
	}
}
