package formats

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/realpath"
)

const stdinPath = "-"

// file is a path to read.
type file struct {
	path  string
	real  string // the path with links resolved
	named bool   // given by its own path, not found in a folder or by a glob
}

func (f file) String() string {
	if f.path == stdinPath {
		return "standard input"
	}
	return f.path
}

// finder lists each file once, however many paths and links lead to it.
type finder struct {
	files   []file
	index   map[string]int    // into files, by real path
	folders map[string]bool   // by real path
	parents map[string]string // the real path of each folder that a path ended in
	matched bool              // the current path led to a file
}

func find(ctx context.Context, paths []string) ([]file, error) {
	if len(paths) == 0 {
		return nil, errors.New("no report was named")
	}
	f := finder{index: map[string]int{}, parents: map[string]string{}}
	for _, path := range paths {
		f.matched, f.folders = false, map[string]bool{}
		if err := f.expand(ctx, path); err != nil {
			return nil, err
		}
		if !f.matched {
			return nil, fmt.Errorf("%s: no file matched: %w", path, ErrNoReport)
		}
	}
	return f.files, nil
}

func (f *finder) expand(ctx context.Context, path string) error {
	if path == stdinPath {
		f.add(file{path: path, named: true}, path)
		return nil
	}
	if _, err := os.Lstat(path); err == nil || !strings.ContainsAny(path, "*?[{") {
		return f.visit(ctx, file{path: path, named: true})
	}
	matches, err := glob(ctx, path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, match := range matches {
		if err := f.visit(ctx, file{path: match}); err != nil {
			return err
		}
	}
	return nil
}

func (f *finder) visit(ctx context.Context, at file) error {
	if resolved, ok := f.regularFile(at.path); ok {
		f.add(at, resolved)
		return nil
	}
	info, err := os.Stat(at.path)
	if err != nil {
		if !at.named && errors.Is(err, fs.ErrNotExist) && !isXML(at.path) {
			return nil // a dangling link
		}
		return fmt.Errorf("%s: %w", at, cause(err))
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		if at.named { // a pipe, such as a shell's <(command)
			f.add(at, at.path)
		}
		return nil
	}
	resolved, err := realpath.Of(at.path)
	if err != nil {
		return fmt.Errorf("%s: %w", at, cause(err))
	}
	if info.IsDir() {
		return f.walk(ctx, at.path, resolved)
	}
	f.add(at, resolved)
	return nil
}

// regularFile returns the real path of a regular file that is not a link. It resolves each folder
// once, since a glob may match thousands of files in it.
func (f *finder) regularFile(path string) (resolved string, ok bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	folder, name := filepath.Split(path)
	if f.parents[folder] == "" {
		f.parents[folder], _ = realpath.Of(folder + ".") // on an error, the caller tries again and reports it
	}
	return filepath.Join(f.parents[folder], name), f.parents[folder] != ""
}

// walk adds the files under a folder. A regular file costs no extra system call.
func (f *finder) walk(ctx context.Context, folder, resolved string) error {
	if err := ctx.Err(); err != nil || f.folders[resolved] {
		return err
	}
	f.folders[resolved] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, cause(err))
	}
	f.files = slices.Grow(f.files, len(entries))
	if len(f.index) == 0 {
		f.index = make(map[string]int, len(entries))
	}
	shown, inReal := pathStart(folder), pathStart(resolved)
	for _, entry := range entries {
		at := file{path: shown + entry.Name()}
		if entry.Type().IsRegular() {
			f.add(at, inReal+entry.Name())
		} else if err := f.visit(ctx, at); err != nil {
			return err
		}
	}
	return nil
}

// pathStart returns what [filepath.Join] puts before a name in a folder.
func pathStart(folder string) string { return strings.TrimSuffix(filepath.Join(folder, "x"), "x") }

func (f *finder) add(at file, resolved string) {
	f.matched = true
	if i, ok := f.index[resolved]; ok {
		f.files[i].named = f.files[i].named || at.named
	} else if at.named || !isSideFile(filepath.Base(at.path)) {
		at.real, f.index[resolved] = resolved, len(f.files)
		f.files = append(f.files, at)
	}
}

// isSideFile reports whether a file is an Allure attachment or a macOS resource fork. These can
// look like reports, whole or damaged, but never are.
func isSideFile(name string) bool {
	id, _, attached := strings.Cut(name, "-attachment")
	numbered := strings.Trim(id, "0123456789abcdefABCDEF-") == "" && strings.ContainsAny(id, "0123456789")
	return attached && numbered || strings.HasPrefix(name, "._")
}

func isXML(path string) bool {
	return slices.Contains([]string{".xml", ".trx"}, strings.ToLower(filepath.Ext(path)))
}

func isJSON(path string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(path)))
}

// cause strips the operation and the path from an error of the file system.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
