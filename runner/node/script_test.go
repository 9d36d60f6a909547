package node

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

// withScripts returns a folder whose package has some scripts, as has the package in its folder web.
func withScripts(t *testing.T, test string) string {
	t.Helper()
	dir := t.TempDir()
	for folder, scripts := range map[string]map[string]string{
		".":   {"test": test, "test:unit": "jest", "lint": "eslint .", "loop": "npm run loop", "e2e": "mocha", "poste2e": "x", "b": "mocha", "preb": "x"},
		"web": {"test": "vitest"},
	} {
		text, err := json.Marshal(map[string]map[string]string{"scripts": scripts})
		if err = cmp.Or(err, os.MkdirAll(filepath.Join(dir, folder, "src"), 0o777), os.WriteFile(filepath.Join(dir, folder, "package.json"), text, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestDetect(t *testing.T) {
	dir := withScripts(t, "jest")
	for want, lines := range map[string][]string{
		"last": {
			"jest --ci", "node_modules/.bin/vitest run", "npx -y -p x mocha@10", "playwright test", "npm test", "npm t -- -w 2", "npm -s run b",
			"yarn test", "yarn jest", "pnpm run test:unit", "pnpm exec playwright test", "npm exec -- jest", "npm --prefix web test",
			"cd web/src && npm test", "tsc && A=b jest 'a b' 2>&1", "cross-env A=b nyc -r lcov _mocha", "sh -c 'npm run lint && npm test'",
			"node --experimental-vm-modules node_modules/jest/bin/jest.js", `NODE_OPTIONS="${NODE_OPTIONS} -x" yarn test`,
		},
		"continues": {"jest && tsc", "jest; mocha", "jest | tee log", "jest || true", "jest &", "npm run e2e", "run-s lint test:*", "jest; if a; then b; fi"},
		"no": {
			"", "npm run lint", "npm run loop", "npm run nope", "npm install", "npm test --workspaces", "pnpm -r test", "yarn workspace a test",
			"docker run x jest", "npx turbo run jest", "env -i jest", "node test/mocha.js", "playwright install", "vitest bench", "nyc report",
			"echo jest", "jest 'a", "NODE_OPTIONS=-x yarn test", "$JEST",
		},
	} {
		for _, line := range lines {
			c, got := runner.Command{Dir: dir, Shell: line}, "last"
			if !(Runner{}).Detect(c) {
				got = "no"
			} else if analyze(c).continues {
				got = "continues"
			}
			if got != want {
				t.Errorf("%q: got %s, want %s", line, got, want)
			}
		}
	}
}

func TestRepeat(t *testing.T) {
	test := runner.Test{ID: testdelta.ID{Suite: "a.js", Name: "a+b", Scope: "web/a.js"}}
	for _, c := range []struct{ line, script, want string }{
		{"npm test", "tsc && jest", `npm test -- -t '^\s*(?:a\+b)\s*$' 'web/a\.js'`},
		{"yarn --cwd web test", "", `yarn --cwd web test -t '^\s*(?:a\+b)\s*$' a.js`},
		{"npm test -- --grep=x", "mocha", "npm test -- --grep=x web/a.js"},
		{"npm test", "mocha -f x && tsc", "npx mocha -f x web/a.js"},
		{"npm test", "npm run test:unit -- -t x", `npx jest -t x 'web/a\.js'`},
		{"npm test", "A=b jest && tsc", "npm test"},
		{"npm test", "jest && mocha", "npm test"},
	} {
		if got := (Runner{}).Repeat(runner.Command{Dir: withScripts(t, c.script), Shell: c.line}, test).String(); got != c.want {
			t.Errorf("%s with %q: got %s, want %s", c.line, c.script, got, c.want)
		}
	}
}
