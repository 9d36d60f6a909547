package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta/formats"
)

func TestScopesLoseTheCheckoutsPath(t *testing.T) {
	top, plain := t.TempDir(), t.TempDir()
	if err := os.MkdirAll(filepath.Join(top, ".git"), 0o777); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		dir         string
		files, want []string
	}{
		{filepath.Join(top, "web"), []string{top + "/web/a.rb", top + "/lib/b.rb"}, []string{"web/a.rb", "lib/b.rb"}},
		{plain, []string{plain + "/spec/a.rb", "/ci/b.rb", "spec/c.rb"}, []string{"spec/a.rb", "b.rb", "spec/c.rb"}},
		{plain, []string{"/ci/shop/cart/a.rb", "/ci/shop/carts/a.rb"}, []string{"cart/a.rb", "carts/a.rb"}},
		{plain, []string{`C:\ci\a\x.rb`, `C:\ci\y.rb`}, []string{"a/x.rb", "y.rb"}},
		{plain, []string{"C:/a.rb", "D:/a.rb"}, []string{"C:/a.rb", "D:/a.rb"}},
		{"/", []string{"/build-7/a.rb"}, []string{"a.rb"}},
	} {
		var examples, got []string
		for _, file := range c.files {
			examples = append(examples, fmt.Sprintf(`{"full_description": "a", "file_path": %q}`, file))
		}
		report := strings.NewReader(`{"examples": [` + strings.Join(examples, ",") + `]}`)
		run, err := formats.Loader{Dir: c.dir, Stdin: report}.Load(t.Context(), "-")
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range run.Results {
			got = append(got, r.Scope)
		}
		if d := cmp.Diff(c.want, got); d != "" {
			t.Errorf("%q (-want +got):\n%s", c.files, d)
		}
	}
}
