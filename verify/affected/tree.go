package affected

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/realpath"
)

// maxLinks is the longest chain of links to folders that a changed file is followed through.
const maxLinks = 4

// tree is a work tree. Its paths are absolute.
type tree struct {
	top     string
	modules []string // the folders of the modules to choose from
	links   []link
}

// link is a symbolic link.
type link struct{ path, target string }

func readTree(ctx context.Context, top, dir string) (*tree, error) {
	top, err := realpath.Of(top)
	if err != nil {
		return nil, err
	}
	if dir, err = realpath.Of(dir); err != nil {
		return nil, err
	}
	out, err := git.Output(git.Repo(top).Command(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
	if err != nil {
		return nil, err
	}
	t := &tree{top: top}
	if module := t.moduleOf(dir); module != "" {
		t.modules = append(t.modules, module)
	}
	for name := range strings.SplitSeq(string(out), "\x00") {
		file := filepath.Join(top, name)
		if filepath.Base(file) == "go.mod" && within(dir, file) && exists(file) && !hidden(dir, file) {
			t.modules = append(t.modules, filepath.Dir(file))
		}
		target, err := os.Readlink(file)
		if err != nil {
			continue
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(file), target)
		}
		t.links = append(t.links, link{file, target})
		if final, err := realpath.Of(file); err == nil && final != target {
			t.links = append(t.links, link{file, final})
		}
	}
	slices.Sort(t.modules)
	t.modules = slices.Compact(t.modules)
	return t, nil
}

// expand makes the names absolute, and adds the other names that symbolic links give them.
func (t *tree) expand(names []string) []string {
	var files []string
	for _, name := range names {
		files = append(files, filepath.Join(t.top, name))
	}
	type step struct {
		file string
		used []string // the links taken so far, so that loops end
	}
	var queue []step
	for _, file := range files {
		queue = append(queue, step{file: file})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, l := range t.links {
			if len(at.used) < maxLinks && within(l.target, at.file) && !slices.Contains(at.used, l.path) {
				alias := l.path + at.file[len(l.target):]
				files = append(files, alias)
				queue = append(queue, step{alias, append(slices.Clip(at.used), l.path)})
			}
		}
	}
	return files
}

// moduleOf returns the folder of the module that dir lies in, or "".
func (t *tree) moduleOf(dir string) string {
	for ; within(t.top, dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			return dir
		}
		if dir == t.top {
			break
		}
	}
	return ""
}

// name returns a file's path as git prints it.
func (t *tree) name(file string) string { return relative(t.top, file) }

// hidden reports whether a file is in a folder under dir that holds no code of the project's own.
func hidden(dir, file string) bool {
	return slices.ContainsFunc(strings.Split(relative(dir, file), "/"), func(part string) bool {
		return part == "testdata" || part == "vendor" || part == "node_modules" ||
			strings.HasPrefix(part, ".") || strings.HasPrefix(part, "_")
	})
}

// relative returns the slash path of a file within dir.
func relative(dir, file string) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(file, dir)), "/")
}

// within reports whether path is dir or lies under it. Both are clean.
func within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
