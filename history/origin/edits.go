package origin

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/realpath"
)

// edits lists the changed and untracked files, but for reports and ignored paths.
// A folder that git does not know at all is passed over if it holds one of
// those and nothing like source code, since reports come with logs and attachments.
func (c checkout) edits(ctx context.Context, reports, ignore []string) ([]string, error) {
	out, err := c.Run(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal")
	if err != nil || out == "" {
		return nil, err
	}
	top := filepath.Clean(string(c.Repo))
	spared := map[string]bool{} // the paths that are no edits, and the folders above them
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
		if abs, err := realpath.Of(path); err == nil && len(abs) > len(top) {
			spare(abs)
			folders = append(folders, abs+string(filepath.Separator))
		}
	}
	var edits []string
	for line := range strings.SplitSeq(strings.TrimSuffix(out, "\x00"), "\x00") {
		name := line[len("XY "):]
		path := filepath.Join(top, name)
		asFolder := path + string(filepath.Separator)
		within := slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(asFolder, folder) })
		if !within && (!spared[path] || strings.HasSuffix(name, "/") && holdsCode(path)) {
			edits = append(edits, name)
		}
	}
	return edits, nil
}

// byProducts are the endings of the files that test runners leave beside their reports.
const byProducts = " .xml .json .jsonl .ndjson .trx .tap .gz .txt .log .out .err .html .css .csv .properties .attach" +
	" .png .jpg .jpeg .gif .svg .webm .mp4 .zip .dump .dumpstream .bin .idx .part .names .pruned .verdicts .gitignore "

func holdsCode(folder string) (found bool) {
	err := filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := strings.ToLower(entry.Name())
		if found = !strings.Contains(byProducts, " "+filepath.Ext(name)+" ") && !strings.Contains(name, "-attachment"); found {
			return fs.SkipAll
		}
		return nil
	})
	return found || err != nil
}
