// Package cached is run by TestNoStaleResult, with the real go test.
package cached

import (
	"os"
	"testing"

	"github.com/testdelta/testdelta/gate/gatetest"
)

func TestReport(t *testing.T) {
	t.Chdir(os.Getenv("OUTSIDE"))
	if gatetest.Load(t, os.Getenv("INPUT")).Counts().Red() > 0 {
		t.Error("the change was seen")
	}
}

func TestBaseline(t *testing.T) {
	gatetest.MatchBaseline(t, os.Getenv("INPUT"), gatetest.Run(t, "passed a"))
}

// TestControl reads its input without gatetest.
func TestControl(t *testing.T) {
	if _, err := os.ReadFile(os.Getenv("INPUT")); err != nil {
		t.Fatal(err)
	}
}
