package worktree

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/git"
)

// checkout lists the user's files, with those of submodules.
type checkout struct {
	top     string
	tracked files
	// In these two, a folder with no tracked file stands for all in it. The ignored are untracked too.
	untracked, ignored files
}

func readCheckout(ctx context.Context, top string) (*checkout, error) {
	top, err := filepath.EvalSymlinks(top)
	if err != nil {
		return nil, err
	}
	u := &checkout{top: top}
	err = u.add(ctx, ".")
	u.untracked = append(u.untracked, u.ignored...)
	for _, list := range []*files{&u.tracked, &u.untracked, &u.ignored} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return u, err
}

func (u *checkout) add(ctx context.Context, dir string) error {
	repo := git.Repo(u.path(dir))
	tracked, err := listIndex(ctx, string(repo))
	untracked, err2 := repo.Run(ctx, "ls-files", "-z", "--others", "--directory")
	ignored, err3 := repo.Run(ctx, "ls-files", "-z", "--others", "--directory", "--ignored", "--exclude-standard")
	for list, names := range map[*files][]string{&u.tracked: tracked.files, &u.untracked: split(untracked), &u.ignored: split(ignored)} {
		for _, name := range names {
			*list = append(*list, path.Join(dir, name))
		}
	}
	err = errors.Join(err, err2, err3)
	for _, s := range tracked.submodules {
		if inside := path.Join(dir, s.path); err == nil && exists(u.path(inside+"/.git")) {
			err = u.add(ctx, inside)
		}
	}
	return err
}

func (u *checkout) path(name string) string { return filepath.Join(u.top, filepath.FromSlash(name)) }

// find returns the name of what an absolute path leads to, if that is in the checkout. It need not exist.
func (u *checkout) find(target string) (name string, inside bool) {
	if name, inside = within(u.top, target); inside || !filepath.IsAbs(target) {
		return name, inside
	}
	for dir, rest := filepath.Clean(target), ""; dir != filepath.Dir(dir); dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return within(u.top, filepath.Join(resolved, rest))
		}
	}
	return "", false
}

// within returns the name of a path from a folder, if it is that folder or lies in it.
func within(dir, target string) (name string, inside bool) {
	name, err := filepath.Rel(dir, target)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// submodule is a folder that holds a commit of another repository.
type submodule struct{ path, commit string }

// index is what a repository tracks. The symbolic links are among the files too.
type index struct {
	files, links files
	submodules   []submodule
}

func listIndex(ctx context.Context, dir string) (i index, err error) {
	out, err := git.Repo(dir).Run(ctx, "ls-files", "-z", "--stage")
	for _, line := range split(out) {
		facts, name, _ := strings.Cut(line, "\t")
		if id, ok := strings.CutPrefix(facts, "160000 "); ok {
			id, _, _ = strings.Cut(id, " ")
			i.submodules = append(i.submodules, submodule{name, id})
		} else if i.files = append(i.files, name); strings.HasPrefix(facts, "120000 ") {
			i.links = append(i.links, name)
		}
	}
	return i, err
}

// files is a sorted list of names.
type files []string

func (f files) has(name string) bool {
	_, ok := slices.BinarySearch(f, name)
	return ok
}

// holding returns the outermost of the files and folders that is a name or holds it, or "".
func (f files) holding(name string) (found string) {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if f.has(name) {
			found = name
		}
	}
	return found
}

// named returns those whose last element is one of some names.
func (f files) named(names ...string) files {
	return f.where(func(name string) bool { return slices.Contains(names, path.Base(name)) })
}

func (f files) where(keep func(string) bool) (kept files) {
	for _, name := range f {
		if keep(name) {
			kept = append(kept, name)
		}
	}
	return kept
}

func union(lists ...files) files {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// split splits what git prints with -z.
func split(out string) []string { return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// isEmpty reports whether a path is missing, or is a folder with nothing in it.
func isEmpty(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return err != nil
	}
	entries, _ := os.ReadDir(path)
	return len(entries) == 0
}

// read returns a file's text, or "" if it cannot be read.
func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// replace writes a file anew, since the old one may be a link to one of the user's.
func replace(path, text string) error {
	_ = os.Remove(path) // there may be none
	return write(path, text)
}
