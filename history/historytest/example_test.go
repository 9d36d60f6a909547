package historytest_test

import (
	"testing"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/historytest"
)

func Example() {
	// This is the body of a test, such as TestConformance, in the store's own package.
	_ = func(t *testing.T) {
		historytest.Run(t, func(t *testing.T) history.Store { return history.Folder(t.TempDir()) })
	}
}
