package worktree

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner"
)

var (
	cargoPath = lazy.Regexp(`(\bpath\s*=\s*["'])([^"'\n]+)`)
	// cargoTarget matches a target folder that a command line gives.
	cargoTarget = lazy.Regexp(`(--target-dir[= ]|\bCARGO_(?:BUILD_)?(?:TARGET|BUILD)_DIR=|\bbuild\.(?:target|build)-dir\s*=\s*)("[^"]*"|'[^']*'|[^\s;&|"']+)`)
)

// isolateCargo gives the tree a target folder of its own. In a shared one, each
// side would run the other's programs. It also mends paths to crates outside the checkout.
func (t *Tree) isolateCargo(c runner.Command, dir string) (runner.Command, error) {
	manifests := t.files.named("Cargo.toml")
	if len(manifests) == 0 {
		return c, nil
	}
	for _, name := range slices.Concat(manifests, t.cargoConfigs()) {
		text, userDir := read(t.path(name)), t.user.path(path.Dir(name))
		if filepath.Base(userDir) == ".cargo" {
			userDir = filepath.Dir(userDir)
		}
		moved := cargoPath().ReplaceAllStringFunc(text, func(match string) string {
			m := cargoPath().FindStringSubmatch(match)
			if moved := t.movedPath(userDir, m[2], false); moved != m[2] {
				return m[1] + filepath.ToSlash(moved)
			}
			return match
		})
		if moved != text {
			if err := replace(t.path(name), moved); err != nil {
				return c, err
			}
		}
	}
	// It is where Cargo puts it by default, since tests may look for programs there.
	if above := manifests.where(func(name string) bool { return path.Dir(name) == "." || strings.HasPrefix(dir+"/", path.Dir(name)+"/") }); len(above) > 0 {
		manifests = above
	}
	root := slices.MinFunc(manifests, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	name := path.Join(path.Dir(root), "target")
	t.supplied[name] = true
	target := filepath.ToSlash(t.path(name))
	for i, word := range c.Argv {
		if i > 0 && c.Argv[i-1] == "--target-dir" && word != "" {
			c.Argv[i] = target
		}
	}
	c = editText(c, func(text string) string {
		return cargoTarget().ReplaceAllStringFunc(text, func(match string) string {
			m := cargoTarget().FindStringSubmatch(match)
			if quote := m[2][:1]; quote == `"` || quote == "'" {
				return m[1] + quote + target + quote
			}
			return m[1] + target
		})
	})
	return c.Setenv("CARGO_TARGET_DIR", target).Setenv("CARGO_BUILD_BUILD_DIR", target), nil
}

func (t *Tree) cargoConfigs() files {
	return union(t.files, t.user.ignored).where(func(name string) bool {
		return strings.HasSuffix("/"+strings.TrimSuffix(name, ".toml"), "/.cargo/config")
	})
}
