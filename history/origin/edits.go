package origin

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// edits lists the changed and untracked files, but for reports and ignored paths.
// A folder that git does not know at all is passed over if it holds one of
// those, since reports come with logs and attachments.
func (c checkout) edits(ctx context.Context, reports, ignore []string) ([]string, error) {
	out, err := c.Run(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal")
	if err != nil || out == "" {
		return nil, err
	}
	top := filepath.Clean(string(c.Repo))
	spared := map[string]bool{} // with the folders above them
	spare := func(path string) {
		for ; len(path) > len(top) && !spared[path]; path = filepath.Dir(path) {
			spared[path] = true
		}
	}
	for _, path := range reports {
		spare(path)
	}
	var folders []string
	for _, path := range ignore {
		if abs, err := filepath.Abs(path); err == nil {
			if abs, err = filepath.EvalSymlinks(abs); err == nil && len(abs) > len(top) {
				spare(abs)
				folders = append(folders, abs+string(filepath.Separator))
			}
		}
	}
	var edits []string
	for line := range strings.SplitSeq(strings.TrimSuffix(out, "\x00"), "\x00") {
		name := line[len("XY "):]
		path := filepath.Join(top, name)
		within := slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path, folder) })
		if !within && !spared[path] {
			edits = append(edits, name)
		}
	}
	return edits, nil
}
