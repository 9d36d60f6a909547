//go:build unix

package worktree_test

import (
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

func ownerless(message string) *testdelta.Failure {
	return &testdelta.Failure{Status: testdelta.Broken, Ownerless: true, Message: message}
}

func TestOnlyAFailureThatLeadsToAnIgnoredFileIsDoubted(t *testing.T) {
	r := project(t, ".gitignore", "dist\nbuild\nout\ntmp\nnode_modules\n*_pb2.py\n*.gen.go\n*.bin\n__pycache__\n",
		"test/plain.js", "// see dist/index.js\nrun('go', 'build')\nwrite('tmp/x')\nlet out = require('../lib')",
		"test/built.js", "require('../dist/index')", "test/joined.py", `open(ROOT / "dist" / "index.js")`, "test/data_test.go", `load("data.bin")`,
		"api/api_test.go", "", "lib/package.json", `{"main": "out/index.js"}`, "shop/__init__.py", "")
	put(r, "dist/index.js", "", "build/x", "", "tmp/x", "", "lib/out/index.js", "", "shop/cart_pb2.py", "", "api/types.gen.go", "", "test/data.bin", "",
		"shop/__pycache__/a.pyc", "", "node_modules/dep/index.js", "")
	link(t, r, "node_modules/@shop/lib", "../../lib")
	b := checkOut(t, r, "HEAD")
	b.prints("true", "")
	for f, want := range map[*testdelta.Failure]string{
		failure("the build is out of date: expected 1, got 2", "test/plain.js"): "",
		failure("Cannot find module './typo'", "test/plain.js"):                 "",
		failure("No module named 'requests'"):                                   "",
		failure("wrong", b.Top+"/node_modules/dep/index.js"):                    "",
		ownerless("a.go:1: syntax error"):                                       "",
		failure("ENOENT: open '" + r.Dir + "/dist/gone.js'"):                    "lacks dist",
		failure("No module named 'shop.cart_pb2'"):                              "lacks shop/cart_pb2.py",
		failure("Cannot find module '@shop/lib'", "test/plain.js"):              "lacks lib/out",
		ownerless("api/a.go:1: undefined: Cart"):                                "lacks api/types.gen.go",
		failure("wrong", "api_test.go"):                                         "lacks api/types.gen.go",
		failure("wrong", b.Top+"/test/built.js"):                                "lacks dist",
		failure("wrong", "test/joined.py"):                                      "lacks dist",
		failure("wrong", "data_test.go"):                                        "lacks test/data.bin",
		failure("wrong", r.Dir+"/shop/__init__.py"):                             "ran the changed code",
	} {
		b.doubts(f, want)
	}
	b.prints("mkdir dist; touch dist/index.js", "") // as a setup would
	b.doubts(failure("wrong", "test/built.js"), "")
}

func TestTheCommandAndItsScriptsMayNeedAnIgnoredFile(t *testing.T) {
	r := project(t, ".gitignore", "build\nanswer\nr.xml\n", "plain.sh", "npm run build", "built.sh", `grep -q ok "$ROOT/build/x"`)
	change(r, "fixed.sh", "cd "+r.Dir+" && make", "build/x", "", "answer", "", "r.xml", "")
	b := checkOut(t, r, "HEAD")
	for line, want := range map[string]string{
		"sh plain.sh": "", "pytest --junitxml=r.xml": "",
		"sh built.sh": "lacks build", "grep -q 42 answer": "lacks answer", "sh fixed.sh": "the checkout's path",
	} {
		_, err := b.Adapt(t.Context(), runner.Command{Dir: r.Dir, Shell: line})
		must(t, err)
		b.doubts(failure("wrong"), want)
	}
}

func TestIgnoredSettings(t *testing.T) {
	r := project(t, ".gitignore", ".env\n*.json\n", ".env.example", "A=1", "app.js", "", "env.js", "")
	first := r.Git("rev-parse", "HEAD")
	reads := change(r, ".env.example", "A=2", "app.js", "load('./config.json')")
	plain := change(r, "app.js", "")
	change(r, "env.js", "changed", ".env", "DATA="+r.Dir+"/data", "conf/.env", "B=1", "config.json", "{}")
	link(t, r, "api.local.json", "env.js")
	b := checkOut(t, r, plain)
	b.prints("cat api.local.json", "")
	b.prints("cat .env; ls | grep config || true", "DATA="+b.Top+"/data")
	b.doubts(failure("wrong"), "")
	for commit, want := range map[string]string{first: "the changed .env.example", reads: "lacks config.json"} {
		must(t, b.Switch(t.Context(), commit))
		b.prints("test -e .env", "")
		b.doubts(failure("wrong"), want)
	}
}
