package history

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"
)

// Folder is a [Store] in the folder of that path, which is made when it is
// first written to. Files in it that are not a history's are left alone.
type Folder string

// List implements [Store].
func (f Folder) List(context.Context) ([]string, error) { return f.list(-1) }

func (f Folder) list(most int) ([]string, error) {
	dir, err := os.Open(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	names, err := dir.Readdirnames(most)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return names, errors.Join(err, dir.Close())
}

// Get implements [Store].
func (f Folder) Get(_ context.Context, name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(string(f), name))
}

// Put implements [Store].
func (f Folder) Put(_ context.Context, name string, data []byte) error {
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return err
	}
	// A folder that holds other files is the user's, and so is its place in git. A killed writer may have left half of a .gitignore.
	if names, err := f.list(2); err != nil {
		return err
	} else if len(names) == 0 || len(names) == 1 && names[0] != ".gitignore" && strings.TrimRight(names[0], "0123456789") == ".gitignore" {
		if err := f.write(".gitignore", []byte("*\n")); err != nil {
			return err
		}
	}
	return f.write(name, data)
}

func (f Folder) write(name string, data []byte) error {
	path := filepath.Join(string(f), name)
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		// Windows does not replace a file that is open, but another writer may have put the same.
		if there, readErr := os.ReadFile(path); readErr == nil && bytes.Equal(there, data) {
			return nil
		}
		return err
	}
	// The temporary file was private, but CI steps often run as different users.
	return unlessMissing(os.Chmod(path, 0o644))
}

// Delete implements [Store].
func (f Folder) Delete(_ context.Context, name string) error {
	return unlessMissing(os.Remove(filepath.Join(string(f), name)))
}

// ModTime returns when a file was last written, by which a history tells a killed writer's temporary file from a live one's.
func (f Folder) ModTime(name string) (time.Time, error) {
	info, err := os.Lstat(filepath.Join(string(f), name))
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

func (f Folder) String() string { return string(f) }

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
