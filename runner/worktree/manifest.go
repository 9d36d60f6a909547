package worktree

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

// decidesInstall matches the files whose content ends up in node_modules, or decides what does.
var decidesInstall = lazy.Regexp(`(^|/)(package\.json|package-lock\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?` +
	`|\.pnpmfile\.cjs|\.npmrc|\.yarnrc(\.yml)?|patches/.*\.patch|[^/]*\.prisma)$`)

// manifest is a package.json.
type manifest map[string]json.RawMessage

// readManifest returns nothing for a file that is missing or is no JSON, as a test's fixture may be.
func readManifest(file string) (m manifest) {
	_ = json.Unmarshal([]byte(strings.TrimPrefix(read(file), "\uFEFF")), &m)
	return m
}

func (m manifest) strings(key string) (values map[string]string) {
	_ = json.Unmarshal(m[key], &values) // what has another form is left out
	return values
}

var installKey = lazy.Regexp(`(?i)dependencies|^(name|bin|workspaces|overrides|resolutions|pnpm|packageManager|catalogs?)$`)

// nodeDependencies sums up what some of the files under a folder say should be installed.
func nodeDependencies(top string, names files) string {
	sum := sha256.New()
	for _, name := range names.where(decidesInstall().MatchString) {
		file := filepath.Join(top, name)
		if path.Base(name) != "package.json" {
			if text := read(file); text != "" {
				fmt.Fprintf(sum, "%q %q", name, strings.ReplaceAll(text, "\r\n", "\n"))
			}
			continue
		}
		m := readManifest(file)
		scripts := m.strings("scripts")
		maps.DeleteFunc(m, func(key string, _ json.RawMessage) bool { return !installKey().MatchString(key) })
		if text, _ := json.Marshal(m); len(m) > 0 { // which sorts the keys and drops white space
			fmt.Fprintf(sum, "%q %q %q %q", name, text, scripts["preinstall"], scripts["postinstall"])
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// hasCopiedPackages reports whether a package of the project itself is installed as a copy, and not as a link.
func (t *Tree) hasCopiedPackages(manifests files) bool {
	for _, file := range manifests {
		m := readManifest(t.path(file))
		for _, key := range []string{"dependencies", "devDependencies", "optionalDependencies"} {
			for name, version := range m.strings(key) {
				if localVersion().MatchString(version) && strings.Contains(t.user.nodePackage(path.Dir(file), name), "node_modules/") {
					return true
				}
			}
		}
	}
	return false
}

var localVersion = lazy.Regexp(`^(file:|workspace:|\.\.?/)`)

// nodePackage returns where Node finds a package from a folder, if that is in the checkout.
func (u *checkout) nodePackage(dir, name string) string {
	for ; ; dir = path.Dir(dir) {
		if target, err := filepath.EvalSymlinks(u.path(path.Join(dir, "node_modules", name))); err == nil {
			if found, inside := within(u.top, target); inside {
				return found
			}
		}
		if dir == "." {
			return ""
		}
	}
}
