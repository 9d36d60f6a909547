//go:build unix

package worktree_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta/internal/gittest"
)

func link(t *testing.T, r gittest.Repo, name, target string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(r.Dir, name)), 0o777))
	must(t, os.Symlink(target, filepath.Join(r.Dir, name)))
}

func TestNodeModulesAreCopiedWithTheirLinks(t *testing.T) {
	r := project(t, ".gitignore", "node_modules\n", "package.json", `{"version": "1"}`, "lib/index.js", "old\n", "app/index.js", "")
	change(r, "lib/index.js", "new\n", "package.json", `{"version": "2", "scripts": {"test": "jest"}}`)
	put(r, "node_modules/dep/index.js", "dep\n", "app/node_modules/nested/index.js", "nested\n", "node_modules/.cache/built.js", "new\n",
		"node_modules/.bin/tool", "#!/bin/sh\ncat "+r.Dir+"/lib/index.js")
	outside := project(t, "index.js", "outside\n")
	link(t, outside, "global", r.Dir+"/lib")
	link(t, r, "node_modules/@shop/relative", "../../lib")
	link(t, r, "node_modules/absolute", r.Dir+"/lib")
	link(t, r, "node_modules/around", outside.Dir+"/global")
	link(t, r, "node_modules/outside", "../../"+filepath.Base(outside.Dir))
	b := checkOut(t, r, "HEAD^")
	b.prints("cd node_modules; for p in dep ../app/node_modules/nested @shop/relative absolute around outside; do cat $p/index.js; done; .bin/tool",
		"dep\nnested\nold\nold\nold\noutside\nold")
	b.prints("test ! -e node_modules/.cache && echo more >>node_modules/dep/index.js", "")
	must(t, b.Switch(t.Context(), r.Git("rev-parse", "HEAD")))
	b.prints("cat node_modules/absolute/index.js node_modules/dep/index.js", "new\ndep\nmore")
}

func TestALinkToSharedNodeModulesBecomesACopy(t *testing.T) {
	r, shared := project(t, "package.json", "{}"), project(t, "dep/index.js", "dep")
	link(t, r, "node_modules", shared.Dir)
	checkOut(t, r, "HEAD").prints("cat node_modules/dep/index.js; rm -r node_modules/dep", "dep")
	shell(t, shared, "test -e dep/index.js")
}

func TestOtherDependenciesAreInstalled(t *testing.T) {
	need(t, "npm", "--version")
	t.Setenv("npm_config_offline", "true")
	t.Setenv("npm_config_update_notifier", "false")
	t.Setenv("npm_config_cache", t.TempDir())
	r := project(t, ".gitignore", "node_modules\n", "package.json", `{"dependencies": {"dep": "file:one"}}`,
		"one/package.json", `{"name": "dep", "version": "1.0.0"}`, "one/index.js", "one",
		"two/package.json", `{"name": "dep", "version": "2.0.0"}`, "two/index.js", "two")
	first := r.Git("rev-parse", "HEAD")
	broken := change(r, "package.json", `{"dependencies": {"dep": "file:missing.tgz"}}`)
	change(r, "package.json", `{"dependencies": {"dep": "file:two"}}`)
	link(t, r, "node_modules/dep", "../two")
	b := checkOut(t, r, first)
	b.prints("cat node_modules/dep/index.js", "one")
	b.doubts(failure("wrong"), "")

	must(t, b.Switch(t.Context(), broken))
	b.prints("test ! -e node_modules", "")
	b.doubts(failure("wrong"), "npm install")
	b.prints("mkdir -p node_modules/dep", "") // as a setup would
	b.doubts(failure("wrong"), "")
}

func TestWhatForcesAnInstall(t *testing.T) {
	const manifest = `{"dependencies": {"lib": "file:lib"}}`
	for name, test := range map[string]struct {
		edit []string
		want string
	}{
		"a script":       {[]string{"package.json", `{"scripts": {"test": "x"}, "dependencies": {"lib":"file:lib"}}`}, "copied"},
		"other project":  {[]string{"site/package-lock.json", "2"}, "copied"},
		"the lock file":  {[]string{"pnpm-lock.yaml", "2"}, "install --frozen-lockfile --prefer-offline"},
		"a sibling":      {[]string{"lib/package.json", `{"devDependencies": {"a": "1"}}`}, "install --frozen-lockfile --prefer-offline"},
		"a new patch":    {[]string{"patches/a.patch", "x"}, "install --frozen-lockfile --prefer-offline"},
		"a copy of ours": {[]string{"node_modules/lib/index.js", ""}, "install --frozen-lockfile --prefer-offline"},
	} {
		t.Run(name, func(t *testing.T) {
			r := project(t, ".gitignore", "node_modules\n", "package.json", manifest, "pnpm-lock.yaml", "1", "lib/package.json", "{}",
				"site/package.json", "{}", "site/package-lock.json", "1", "tools/pnpm", "#!/bin/sh\nmkdir node_modules; echo \"$*\" >node_modules/how")
			change(r, append(test.edit, "node_modules/how", "copied")...)
			checkOut(t, r, "HEAD^").prints("cat node_modules/how", test.want, "PATH="+r.Dir+"/tools:"+os.Getenv("PATH"))
		})
	}
}
