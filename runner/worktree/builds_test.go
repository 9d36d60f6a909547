//go:build unix

package worktree_test

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta/runner"
)

func TestGoModulesInOtherFolders(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "")
	ext := project(t, "go.mod", "module ext\n", "a.go", "// Package ext is outside.\npackage ext\n")
	r := project(t, ".gitignore", "go.work\n", "lib/go.mod", "module lib\n", "lib/a.go", "// Package lib is old.\npackage lib\n")
	outside := "../" + filepath.Base(ext.Dir)
	change(r, "go.mod", "module app\nrequire (\nlib v0.0.0\next v0.0.0\n)\nreplace lib => "+r.Dir+"/lib\nreplace (\next => "+outside+"\n)\n")
	change(r, "lib/a.go", "// Package lib is new.\npackage lib\n", "added/go.mod", "module added\n")
	const list, want = "go list -f '{{.Doc}}' lib ext", "Package lib is old.\nPackage ext is outside."
	t.Run("replace", func(t *testing.T) {
		b := checkOut(t, r, "HEAD^")
		b.prints(list, want)
		b.prints(list, want)
	})
	work := "go 1.22\nuse (\n" + r.Dir + "/lib\n" + r.Dir + "/added\n" + ext.Dir + "\n)\n"
	t.Run("GOWORK", func(t *testing.T) {
		checkOut(t, r, "HEAD^").prints("cd lib; "+list, want, "GOWORK="+ext.Write("my.work", work))
	})
	r.Write("../go.work", work)
	t.Run("above", func(t *testing.T) { checkOut(t, r, "HEAD^").prints("cd lib; "+list, want) })
	r.Write("../go.work", "go 1.22\n")
	r.Write("go.work", "go 1.22\nuse ./lib\nuse ./added\nuse "+outside+"\n")
	t.Run("ignored", func(t *testing.T) { checkOut(t, r, "HEAD^").prints("cd lib; "+list, want) })
}

func TestCargoHasItsOwnTargetFolder(t *testing.T) {
	need(t, "cargo", "--version")
	ext := project(t, "Cargo.toml", "[package]\nname = 'ext'\nversion = '1.0.0'\nedition = '2018'\n", "src/lib.rs", "")
	shared := t.TempDir()
	r := project(t, "src/main.rs", `fn main() { print!("old") }`, ".cargo/config.toml", "[build]\ntarget-dir = '"+shared+"'\n",
		"Cargo.toml", "[package]\nname = 'shop'\nversion = '1.0.0'\nedition = '2018'\n[dependencies]\next = { path = '../"+filepath.Base(ext.Dir)+"' }\n")
	change(r, "src/main.rs", `fn main() { print!("new") }`)
	b := checkOut(t, r, "HEAD^")
	b.prints("cargo run -q --offline; target/debug/shop", "oldold")
	b.prints("cargo run -q --offline", "old", "CARGO_TARGET_DIR="+shared)
	b.prints("CARGO_TARGET_DIR="+shared+" cargo run -q --offline", "old")
	_, err := b.run(runner.Command{Argv: []string{"cargo", "build", "--offline", "--target-dir", shared}})
	must(t, err)
	if d := cmp.Diff([]string{shared}, snapshot(shared)); d != "" {
		t.Error(d)
	}
}

func TestMavenHasAllArtifactsButTheProjects(t *testing.T) {
	// It stands in for Maven: it installs the module lib, or shows what the local repository has.
	const mvn = `#!/bin/sh
for word; do case $word in -Dmaven.repo.local=*) local=${word#*=} ;; esac; done
case " $* " in
*" install "*) mkdir -p "$local/org/shop/lib" && cp lib/code "$local/org/shop/lib/jar" ;;
*) cat "$local"/org/shop/*/jar "$local/junit/jar" ;;
esac`
	home := project(t, "m2/org/shop/lib/jar", "new\n", "m2/org/shop/other/jar", "other\n", "m2/junit/jar", "junit\n",
		".m2/settings.xml", "<settings><localRepository>${user.home}/m2</localRepository></settings>")
	t.Setenv("HOME", home.Dir)
	t.Setenv("MAVEN_OPTS", "")
	r := project(t, "mvnw", mvn, "pom.xml", "<project><groupId>org.shop</groupId><artifactId>top</artifactId></project>", "lib/code", "old\n",
		"lib/pom.xml", `<?xml version="1.0" encoding="ISO-8859-1"?><project><parent><groupId>org.shop</groupId></parent><artifactId>lib</artifactId></project>`)
	change(r, "lib/code", "new\n")
	before, b := snapshot(home.Dir), checkOut(t, r, "HEAD^")
	b.prints("./mvnw test", "other\njunit")
	b.prints("./mvnw -pl app test -Dmaven.repo.local="+home.Dir+"/m2", "old\nother\njunit")
	if d := cmp.Diff(before, snapshot(home.Dir)); d != "" {
		t.Error(d)
	}
}
