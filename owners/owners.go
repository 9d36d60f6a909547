// Package owners finds the owners of tests in a repository's CODEOWNERS file, in
// GitHub's or GitLab's syntax. docs/status.md says how a test's file is found.
package owners

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/realpath"
	"github.com/testdelta/testdelta/internal/source"
)

// maxSize is the limit on the file, in bytes. GitHub's is 3 MB.
const maxSize = 8 << 20

// Where each forge looks, in its order, and then where only the other does.
var (
	gitHubPlaces = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}
	gitLabPlaces = []string{"CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS", ".github/CODEOWNERS"}
)

// ErrNoFile means that the repository has no CODEOWNERS file.
var ErrNoFile = errors.New("there is no CODEOWNERS file at the top of the repository, or in .github, .gitlab or docs")

// Finder knows the owners of a work tree's files. It is safe for concurrent use.
type Finder struct {
	err   error
	rules func() *rules

	mutex  sync.Mutex
	tree   *source.Tree
	byFile map[string][]string
}

// Open reads the CODEOWNERS file of the git work tree around dir, or else of dir itself.
// It leaves all other work until an owner is asked for, and then does it under ctx.
func Open(ctx context.Context, dir string) *Finder {
	onGitLab := sync.OnceValue(func() bool { return origin.Detector{Dir: dir}.Forge(ctx).Kind == testdelta.GitLab })
	name, text, err := read(dir, onGitLab)
	return &Finder{
		err: err, tree: source.Open(ctx, dir), byFile: map[string][]string{},
		rules: sync.OnceValue(func() *rules { return parse(name, text, strings.HasPrefix(name, ".gitlab/") || onGitLab()) }),
	}
}

func read(dir string, onGitLab func() bool) (name, text string, err error) {
	if dir, err = realpath.Of(dir); err != nil {
		return "", "", err
	}
	root, err := os.OpenRoot(git.Top(dir)) // so that no link leads out of the tree
	if err != nil {
		return "", "", err
	}
	defer root.Close()
	present := func(places []string) []string {
		return slices.DeleteFunc(slices.Clone(places), func(place string) bool {
			info, err := root.Stat(place)
			return err != nil || !info.Mode().IsRegular()
		})
	}
	found := present(gitHubPlaces)
	if len(found) == 0 {
		return "", "", ErrNoFile
	} else if len(found) > 1 && onGitLab() {
		found = present(gitLabPlaces)
	}
	text, err = readText(root.FS(), found[0])
	return found[0], text, err
}

func readText(files fs.FS, name string) (string, error) {
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSize+1))
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	} else if len(data) > maxSize {
		return "", fmt.Errorf("%s is over the limit of %d MiB", name, maxSize>>20)
	}
	return string(data), nil
}

// Err says why no test has an owner: it is [ErrNoFile], or the error in reading the file.
func (f *Finder) Err() error { return f.err }

// Of returns the owners of a result's test, as the file spells them. A test whose file
// is not found has none. The caller must not change the list.
func (f *Finder) Of(r *testdelta.Result) []string {
	if f.err != nil {
		return nil
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	file, ok := f.tree.TestFile(r)
	owners, known := f.byFile[file]
	if ok && !known {
		owners = f.rules().ownersOf(file)
		f.byFile[file] = owners
	}
	return owners
}

// Names returns every owner that the file names, sorted.
func (f *Finder) Names() []string { return f.rules().names() }

// Skipped says which lines of the file are not valid. They are left out, as the forges leave them out.
func (f *Finder) Skipped() []string { return f.rules().skipped }
