package gatetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestNoStaleResult runs the real go test before and after a change to a file
// outside the module. The change keeps the file's size and time.
func TestNoStaleResult(t *testing.T) {
	const (
		green = `<testsuite name="s"><testcase name="a"><!--pad--> </testcase></testsuite>`
		red   = `<testsuite name="s"><testcase name="a"><failure/> </testcase></testsuite>`
	)
	for _, c := range []struct{ name, test, input, before, after, want string }{
		{"control", "TestControl", "r.xml", green, red, "(cached)"},
		{"file", "TestReport", "r.xml", green, red, "the change was seen"},
		{"folder", "TestReport", ".", green, red, "the change was seen"},
		{"glob", "TestReport", "**/*.xml", green, red, "the change was seen"},
		{"baseline", "TestBaseline", "r.xml", "passed a", "failed a", "is wrong about 1 test"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			goTest := func(content string) (string, error) {
				path, old := filepath.Join(dir, "r.xml"), time.Unix(1e9, 0)
				write(t, path, content)
				if err := os.Chtimes(path, old, old); err != nil {
					t.Fatal(err)
				}
				cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-run", c.test, "./testdata/cached")
				cmd.Env = append(os.Environ(), "GOFLAGS=-mod=readonly", "GOPROXY=off", updateVar+"=", "OUTSIDE="+dir, "INPUT="+filepath.Join(dir, c.input))
				out, err := cmd.CombinedOutput()
				return string(out), err
			}
			if out, err := goTest(c.before); err != nil {
				t.Fatalf("first run: %v\n%s", err, out)
			}
			if out, _ := goTest(c.after); !strings.Contains(out, c.want) {
				t.Errorf("the second run did not say %q:\n%s", c.want, out)
			}
		})
	}
}
