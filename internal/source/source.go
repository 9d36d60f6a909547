// Package source finds the files that failures name in a work tree, and hashes
// their lines, so that a place is still known after an edit above it.
package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/realpath"
)

const (
	// maxWalk bounds the entries visited outside git, where the folder may be a user's home.
	maxWalk = 200_000
	// maxFile bounds a source file, in bytes.
	maxFile = 16 << 20
)

// Tree is a work tree. It is not for use by several goroutines at once.
type Tree struct{ files func() *index }

// Open returns the git work tree around dir, or else the folder dir itself. It
// reads nothing until a file is asked for, and then does so under ctx. A tree
// that cannot be listed has no files.
func Open(ctx context.Context, dir string) *Tree {
	list := sync.OnceValue(func() *index { return newIndex(ctx, dir) })
	if shared, ok := ctx.Value(sharedKey{}).(*sharedLists); ok {
		list = shared.of(dir, list)
	}
	return &Tree{sync.OnceValue(func() *index {
		own := *list()
		own.byEnd = map[string][]string{}
		return &own
	})}
}

// Share returns a context under which trees of one folder list it once between them.
// Use it for work during which no file comes or goes.
func Share(ctx context.Context) context.Context {
	return context.WithValue(ctx, sharedKey{}, &sharedLists{byDir: map[string]func() *index{}})
}

type sharedKey struct{}

type sharedLists struct {
	mu    sync.Mutex
	byDir map[string]func() *index
}

// of returns the first list that was offered for a folder.
func (s *sharedLists) of(dir string, list func() *index) func() *index {
	s.mu.Lock()
	defer s.mu.Unlock()
	if dir = filepath.Clean(dir); s.byDir[dir] == nil {
		s.byDir[dir] = list
	}
	return s.byDir[dir]
}

// Root returns the absolute path of the folder that [Tree.Find] gives paths from.
func (t *Tree) Root() string { return t.files().root }

// index is the files of a tree. Their paths are from the root, with slashes.
type index struct {
	root    string
	dir     string              // the folder that was opened, from the root
	byName  map[string][]string // sorted paths, by their last element
	byEnd   map[string][]string // the same by each run of last elements, for the names asked for
	modules map[string]string   // the folder of each Go module
	tests   *testIndex          // made when the file of a test is first asked for
}

func newIndex(ctx context.Context, dir string) *index {
	x := &index{byName: map[string][]string{}, modules: map[string]string{}}
	dir, err := realpath.Of(dir)
	if err != nil {
		return x
	}
	var paths []string
	if x.root, paths, err = listGit(ctx, dir); err != nil {
		x.root, paths = dir, walk(ctx, dir)
	}
	x.dir, _ = x.inside(slashed(dir))
	slices.Sort(paths)
	for _, p := range slices.Compact(paths) {
		x.byName[path.Base(p)] = append(x.byName[path.Base(p)], p)
	}
	for _, p := range x.byName["go.mod"] {
		module := modfile.ModulePath(x.read(p))
		if _, twice := x.modules[module]; twice {
			x.modules[module] = ".." // holds no file
		} else if module != "" {
			x.modules[module] = path.Dir(p)
		}
	}
	return x
}

// listGit lists the files that git tracks or would track, those of submodules too.
func listGit(ctx context.Context, dir string) (root string, paths []string, err error) {
	if root, err = git.Repo(dir).Run(ctx, "rev-parse", "--show-toplevel"); err != nil {
		return "", nil, err
	}
	for _, flags := range [][2]string{{"--cached", "--recurse-submodules"}, {"--others", "--exclude-standard"}} {
		out, err := git.Repo(root).Run(ctx, "ls-files", "-z", flags[0], flags[1])
		if err != nil {
			return "", nil, err
		}
		paths = slices.AppendSeq(paths, strings.FieldsFuncSeq(out, func(r rune) bool { return r == 0 }))
	}
	return root, paths, nil
}

// walk lists a folder. A part of it could make an ambiguous name look unique, so it lists all or nothing.
func walk(ctx context.Context, root string) (paths []string) {
	visited := 0
	for folders := []string{""}; len(folders) > 0; folders = folders[1:] {
		entries := sourcesIn(filepath.Join(root, folders[0]), folders[0] != "")
		if visited += len(entries); visited > maxWalk || ctx.Err() != nil {
			return nil
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() {
				paths = append(paths, folders[0]+name)
			} else if name[0] != '.' && name != "node_modules" {
				folders = append(folders, folders[0]+name+"/")
			}
		}
	}
	return paths
}

// sourcesIn returns the entries of a folder, or none if it begins as one of Allure's results does, which may be huge.
func sourcesIn(folder string, mayBeReports bool) []fs.DirEntry {
	const sample = 256
	f, err := os.Open(folder)
	if err != nil {
		return nil
	}
	defer f.Close()
	first, _ := f.ReadDir(sample) // what cannot be read is left out
	if mayBeReports && len(first) == sample && slices.ContainsFunc(first, func(e fs.DirEntry) bool { return isAllureResult(e.Name()) }) {
		return nil
	}
	rest, _ := f.ReadDir(maxWalk)
	return append(first, rest...)
}

func isAllureResult(name string) bool {
	uuid, ok := strings.CutSuffix(name, "-result.json")
	return ok && len(uuid) == 36
}

// read returns a file's bytes, or nil. It follows no link out of the tree.
func (x *index) read(p string) []byte {
	root, err := os.OpenRoot(x.root)
	if err != nil {
		return nil
	}
	defer root.Close()
	if info, err := root.Stat(p); err != nil || !info.Mode().IsRegular() || info.Size() > maxFile {
		return nil
	}
	data, err := root.ReadFile(p)
	if err != nil {
		return nil
	}
	return data
}
