package runner

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestKeptFilesArePutBack(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"[a]/changed", "[a]/sub/removed", "single", "other"} {
		write(name, "first")
	}
	before := listPaths(dir, []string{"[a]", "single"})
	k, err := keep(dir, []string{"[a]", "single", "missing"}, t.TempDir())
	if err = errors.Join(err, os.RemoveAll(filepath.Join(dir, "[a]", "sub"))); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"[a]/changed", "[a]/new", "single", "missing", "other"} {
		write(name, "second")
	}
	if err := k.putBack(); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"[a]/changed": "first", "[a]/sub/removed": "first", "single": "first", "[a]/new": "", "missing": "", "other": "second",
	} {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
	if newer := listPaths(dir, []string{"[a]", "single"}).since(before); newer != nil {
		t.Errorf("these look as if they had been written: %s", newer)
	}
}
