package formats

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/testdelta/testdelta/internal/realpath"
)

// glob returns the paths that fit a pattern, in order. A ** follows links to folders, but enters
// each folder once. Package doublestar would go round a cycle of links, so it gets only the parts between.
func glob(ctx context.Context, pattern string) ([]string, error) {
	g := globber{entered: map[entry]bool{}}
	base, pattern := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
	if !doublestar.ValidatePattern(pattern) {
		return nil, doublestar.ErrBadPattern
	}
	err := g.match(ctx, filepath.FromSlash(base), pattern)
	slices.Sort(g.matches)
	return g.matches, err
}

type globber struct {
	matches []string
	entered map[entry]bool
}

// entry is the real path of a folder, and the pattern that is left to match in it and below.
type entry struct{ folder, pattern string }

func (g *globber) match(ctx context.Context, folder, pattern string) error {
	head, rest, deep := cutDoubleStar(pattern)
	names := []string{"."}
	if head != "" {
		var err error
		if names, err = doublestar.Glob(os.DirFS(folder), head, doublestar.WithFailOnIOErrors()); err != nil {
			return err
		}
	}
	for _, name := range names {
		if path := filepath.Join(folder, name); !deep || rest == "" { // the caller walks a folder that matches
			g.matches = append(g.matches, path)
		} else if err := g.follow(ctx, path, rest); err != nil {
			return err
		}
	}
	return nil
}

// follow descends into a path if it leads to a folder.
func (g *globber) follow(ctx context.Context, path, pattern string) error {
	if info, _ := os.Stat(path); info == nil || !info.IsDir() { // a link may lead nowhere
		return nil
	}
	resolved, err := realpath.Of(path)
	if err != nil {
		return err
	}
	return g.descend(ctx, path, entry{resolved, pattern})
}

// descend matches a pattern in a folder, and in all those below it.
func (g *globber) descend(ctx context.Context, folder string, at entry) error {
	if err := ctx.Err(); err != nil || g.entered[at] {
		return err
	}
	g.entered[at] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	lastPart := !strings.Contains(at.pattern, "/") // then the folder need not be read again
	if !lastPart {
		err = g.match(ctx, folder, at.pattern)
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		name := entries[i].Name()
		if lastPart && doublestar.MatchUnvalidated(at.pattern, name) {
			g.matches = append(g.matches, filepath.Join(folder, name))
		}
		if entries[i].IsDir() {
			err = g.descend(ctx, filepath.Join(folder, name), entry{filepath.Join(at.folder, name), at.pattern})
		} else if entries[i].Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a junction on Windows is irregular
			err = g.follow(ctx, filepath.Join(folder, name), at.pattern)
		}
	}
	return err
}

// cutDoubleStar cuts a pattern around its first element ** outside braces.
func cutDoubleStar(pattern string) (head, rest string, found bool) {
	parts := strings.Split(pattern, "/")
	for i, part := range parts {
		if head = strings.Join(parts[:i], "/"); part == "**" && doublestar.ValidatePattern(head) {
			return head, strings.Join(parts[i+1:], "/"), true
		}
	}
	return pattern, "", false
}
