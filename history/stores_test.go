package history_test

import (
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/historytest"
)

func TestMemoryConforms(t *testing.T) {
	historytest.Run(t, func(*testing.T) history.Store { return &history.Memory{} })
}

func TestFolderConforms(t *testing.T) {
	historytest.Run(t, func(t *testing.T) history.Store { return history.Folder(filepath.Join(t.TempDir(), "new", "history")) })
}
