package worktree

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
)

var (
	// localSettings matches the ignored files that describe this machine, and are not made from the project's code.
	localSettings = lazy.Regexp(`(^|/)(\.env(rc|\.[\w.-]+)?|[\w-]+\.env|local\.properties|gradle\.properties|local_settings\.py|[\w.-]+\.local\.(json|ya?ml|toml|ini|properties)` +
		`|\.npmrc|\.cargo/config(\.toml)?|Cargo\.lock|\.(python|ruby|node)-version|\.tool-versions|_version\.py)$`)
	// otherSettings matches files that may be either.
	otherSettings = lazy.Regexp(`\.(json|ya?ml|toml|ini|cfg|conf|properties|pem|key|crt)$`)
	sourceFile    = lazy.Regexp(`\.(go|py|[cm]?[jt]sx?|rb|java|kt|scala|rs|cs|php|c|cc|cpp|h|hpp|swift)$`)
)

// supplySettings copies the user's ignored settings, such as .env, so that both sides run with the same.
// It doubts every failure for a file that the change may have shaped, and for one that the code reads and does not get.
func (t *Tree) supplySettings(ctx context.Context) error {
	if t.hasSettings {
		return nil
	}
	t.hasSettings = true
	for _, name := range t.user.ignored {
		info, err := os.Stat(t.user.path(name))
		if err != nil || !info.Mode().IsRegular() || !exists(t.path(path.Dir(name))) && !strings.Contains(name, ".cargo/") || t.isSupplied(name) || exists(t.path(name)) {
			continue
		}
		switch {
		case localSettings().MatchString(name):
			if err := t.copySettingsFile(name, info.Mode()); err != nil {
				return err
			}
			if template := t.changedTemplate(name); template != "" {
				t.doubtAll("it ran with this checkout's %s, which may come from the changed %s", name, template)
			}
		case otherSettings().MatchString(name) && !outputName().MatchString(path.Base(name)) && !strings.Contains(name, "lock"):
			t.doubtIfRead(ctx, name)
		}
	}
	return nil
}

func (t *Tree) copySettingsFile(name string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(t.path(name)), 0o777); err != nil {
		return err
	}
	target, _ := filepath.EvalSymlinks(t.user.path(name))
	if linked, _ := within(t.user.top, target); t.user.tracked.has(linked) { // which may have changed
		return os.Symlink(t.path(linked), t.path(name))
	}
	text := read(target)
	if !strings.Contains(text, "\x00") {
		text = t.redirector()(text)
	}
	return os.WriteFile(t.path(name), []byte(text), mode.Perm())
}

// changedTemplate returns a changed file beside one, with its name in its own: .env.example for .env.
func (t *Tree) changedTemplate(name string) string {
	stem, _, _ := strings.Cut(strings.TrimPrefix(path.Base(name), "."), ".")
	for _, file := range union(t.files, t.user.tracked) {
		if path.Dir(file) == path.Dir(name) && stem != "Cargo" && slices.Contains(strings.FieldsFunc(path.Base(file), isSeparator), stem) &&
			(!sourceFile().MatchString(file) || path.Ext(file) == path.Ext(name)) && read(t.path(file)) != read(t.user.path(file)) {
			return file
		}
	}
	return ""
}

func isSeparator(r rune) bool { return strings.ContainsRune(`./\-`, r) }

// doubtIfRead doubts every failure while the tree lacks a file that its code names.
func (t *Tree) doubtIfRead(ctx context.Context, name string) {
	base := path.Base(name)
	out, _ := t.clone.ask(ctx, "grep", "-lzFI", "-e", `"`+base, "-e", "'"+base, "-e", "/"+base) // it fails if there is none
	readers := files(split(out)).where(sourceFile().MatchString)
	if len(readers) == 0 {
		return
	}
	t.doubts = append(t.doubts, func(*testdelta.Failure) string {
		if exists(t.path(name)) {
			return ""
		}
		return lacking(name, readers[0])
	})
}
