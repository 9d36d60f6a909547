package worktree

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// copyFolder copies a folder of dependencies from the checkout to the same place in the tree, with
// links as links. It leaves out caches, which may hold the changed code, and has put copy each file.
func (t *Tree) copyFolder(ctx context.Context, name string, put func(from, to string) error) error {
	source, err := filepath.EvalSymlinks(t.user.path(name))
	if err != nil {
		return err
	}
	if _, inside := within(t.user.top, source); inside && source != t.user.path(name) {
		return t.copyLink(t.user.path(name), t.path(name), t.user.top)
	}
	copying, ctx := errgroup.WithContext(ctx)
	copying.SetLimit(2 * runtime.GOMAXPROCS(0))
	err = filepath.WalkDir(source, func(from string, entry fs.DirEntry, err error) error {
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		rest, _ := within(source, from)
		switch to := t.path(path.Join(name, rest)); {
		case entry.IsDir() && slices.Contains([]string{".cache", ".vite", ".vite-temp", ".vitest", ".tmp"}, rest):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(to, 0o777)
		case entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // the second is a junction on Windows
			return t.copyLink(from, to, source)
		case !entry.Type().IsRegular():
		case slices.Contains([]string{"bin", "Scripts"}, path.Dir(rest)) || path.Base(path.Dir(rest)) == ".bin":
			copying.Go(func() error { return t.copyScript(from, to) })
		default:
			copying.Go(func() error { return put(from, to) })
		}
		return nil
	})
	return cmp.Or(copying.Wait(), err)
}

// copyLink copies a link of a folder that is being copied. If it leads into the checkout, the copy leads into the tree.
func (t *Tree) copyLink(from, to, folder string) error {
	text, err := os.Readlink(from)
	if err != nil {
		return err
	}
	target := text
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(from), text)
	}
	_, inFolder := within(folder, target)
	_, inCheckout := within(t.user.top, target)
	_, isOwn := within(t.user.top, from)
	if !filepath.IsAbs(text) && (inFolder || inCheckout && isOwn) {
		return os.Symlink(text, to)
	}
	if name, inside := t.user.find(target); inside {
		target = t.path(name)
	}
	return os.Symlink(target, to)
}

// copyScript copies a program. A script that has the checkout's path in it gets the tree's.
func (t *Tree) copyScript(from, to string) error {
	info, err := os.Stat(from)
	if err != nil || info.Size() > 64<<10 {
		return copyFile(from, to)
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	text := string(data)
	if !strings.Contains(text, "\x00") && strings.Contains(text, t.user.top) {
		top := regexp.MustCompile(`(^|[^\w./-])` + regexp.QuoteMeta(t.user.top) + `([^\w.-]|$)`)
		text = top.ReplaceAllString(text, "${1}"+strings.ReplaceAll(t.Top, "$", "$$")+"${2}")
	}
	return os.WriteFile(to, []byte(text), info.Mode().Perm())
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
