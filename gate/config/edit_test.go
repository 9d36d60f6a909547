package config_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
)

type fataler interface{ Fatal(...any) }

func check(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func textOf(t fataler, path string) string {
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func TestEditsChangeOnlyTheEntrysLines(t *testing.T) {
	const added = "  - test: shop pay\n    reason: 'bank: down'\n"
	utf16 := func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	}
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, c := range map[string]struct{ before, after, removed string }{
		"empty":         {"", "quarantine:\n" + added, ""},
		"only comments": {"# a\n\n# b\n", "# a\n\n# b\nquarantine:\n" + added, "# a\n\n# b\n"},
		"no last end":   {"project:   x  # a", "project:   x  # a\nquarantine:\n" + added, "project:   x  # a\n"},
		"markers":       {"---\nproject: x\n...\n", "---\nproject: x\nquarantine:\n" + added + "...\n", "---\nproject: x\n...\n"},
		"no entries":    {"Quarantine: []  # a: []\n\nproject: x\n", "Quarantine:  # a: []\n" + added + "\nproject: x\n", "Quarantine:  # a: []\n\nproject: x\n"},
		"dashes at the margin": {
			"quarantine:\n- {test: a, reason: b}\n\n# next\nproject: x\n",
			"quarantine:\n- {test: a, reason: b}\n- test: shop pay\n  reason: 'bank: down'\n\n# next\nproject: x\n",
			"quarantine:\n- {test: a, reason: b}\n\n# next\nproject: x\n",
		},
		"replaced": {
			"quarantine:\n  # a\n  -\n    test: shop pay\n    # b\n    reason: old # c\n\n  # d\n  - {test: a, reason: b}\n",
			"quarantine:\n  # a\n    # b\n" + strings.TrimSuffix(added, "\n") + " # c\n\n  # d\n  - {test: a, reason: b}\n",
			"quarantine:\n  # a\n    # b\n  # c\n\n  # d\n  - {test: a, reason: b}\n",
		},
		"after a block of text": {
			"quarantine: # a\n\n  - test: a\n    reason: |\n      see\n      #12\n",
			"quarantine: # a\n\n  - test: a\n    reason: |\n      see\n      #12\n" + added,
			"quarantine: # a\n\n  - test: a\n    reason: |\n      see\n      #12\n",
		},
		"Windows": {crlf("\ufeffproject: x\n"), crlf("\ufeffproject: x\nquarantine:\n" + added), crlf("\ufeffproject: x\n")},
		"only CR": {"# a\rproject: x\r", "# a\nproject: x\nquarantine:\n" + added, "# a\nproject: x\n"},
		"UTF-16":  {utf16("project: é\n"), utf16("project: é\nquarantine:\n" + added), utf16("project: é\n")},
	} {
		t.Run(name, func(t *testing.T) {
			path, e := filepath.Join(t.TempDir(), "c.yaml"), gate.QuarantineEntry{Test: "shop pay", Reason: "bank: down"}
			check(t, os.WriteFile(path, []byte(c.before), 0o666))
			old, err := config.AddQuarantine(path, e)
			if d := cmp.Diff(c.after, textOf(t, path)); err != nil || d != "" || (old != nil) != (name == "replaced") {
				t.Fatalf("added with %v, replacing %v:\n%s", err, old, d)
			}
			check(t, config.RemoveQuarantine(path, e))
			if d := cmp.Diff(c.removed, textOf(t, path)); d != "" {
				t.Error(d)
			}
		})
	}
}

func TestEditsKeepCommentsAndMeaningInAnyLayout(t *testing.T) {
	layouts := []string{
		"# one\n# two\n", "---\n# one\n# two\n", "# one\nnull\n# two\n", "# one\n{project: x} # two\n",
		"# one\nquarantine: ~ # two\n", "quarantine:\n  # one\n  # two\n", "  # one\n  project: x # two\n",
		"# one\nquarantine: [{test: a, reason: r}, {test: b, reason: r}] # two\nproject: x\n",
		"quarantine:\n  - test: a # one\n    reason: r\n  - {test: b, reason: r} # two\n",
		"quarantine:\n  - # one\n    test: a\n    reason: | # two\n      r\n",
		"quarantine:\n  # one\n  test: a\n  reason: r\n# two\nproject: x\n",
		"quarantine:\n    # one\n    -   test: a\n        reason: |\n            r\n            # s\n# two\nproject: x\n",
		"quarantine:\n  # one\n  - &e {test: b, reason: r}\n  - test: b\n    reason: \"r\u2028s\"\n# two\nproject: x\n",
	}
	pieces := []string{"a", "b", "*", "?", ": ", " #", "\n", "\r", "'", `"`, `\`, "- ", "null", "1", "[", "&", "\u2028", "\x1b", "é", "\t"}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 3), func(s []string) string { return strings.TrimSpace(strings.Join(s, "")) }).
		Filter(func(s string) bool { return s != "" })
	path := filepath.Join(t.TempDir(), "c.yaml")
	rapid.Check(t, func(t *rapid.T) {
		check(t, os.WriteFile(path, []byte(rapid.SampledFrom(layouts).Draw(t, "layout")), 0o666))
		before, err := config.Load(path)
		check(t, err)
		want := before.Gate.Quarantine
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			if len(want) > 0 && rapid.Bool().Draw(t, "remove") {
				e := rapid.SampledFrom(want).Draw(t, "entry")
				check(t, config.RemoveQuarantine(path, e))
				want = slices.DeleteFunc(want, func(other gate.QuarantineEntry) bool { return other.Test == e.Test })
			} else {
				e := gate.QuarantineEntry{Test: text.Draw(t, "test"), Reason: text.Draw(t, "reason")}
				if e.Exact = strings.Contains(e.Test, "*"); rapid.Bool().Draw(t, "more") {
					e.Owner, e.Until = "@shop/web", time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
				}
				_, err := config.AddQuarantine(path, e)
				check(t, err)
				if at := slices.IndexFunc(want, func(other gate.QuarantineEntry) bool { return other.Test == e.Test }); at >= 0 {
					want[at] = e
				} else {
					want = append(want, e)
				}
			}
			after, err := config.Load(path)
			check(t, err)
			d := cmp.Diff(want, after.Gate.Quarantine, cmpopts.EquateEmpty())
			if d != "" || after.Project != before.Project || !strings.Contains(after.Text, "# one") || !strings.Contains(after.Text, "# two") {
				t.Fatalf("%s\nin\n%s", d, after.Text)
			}
		}
	})
}

func TestAnEditThatFailsLeavesTheFile(t *testing.T) {
	for text, want := range map[string]string{
		"rules: {nonsense: 1}\n": "unknown key",
		"project: x\n":           "no quarantine entry",
		"quarantine:\n  - {test: a, reason: &r r}\n  - {test: b, reason: *r}\n": "by hand",
	} {
		path := filepath.Join(t.TempDir(), "c.yaml")
		check(t, os.WriteFile(path, []byte(text), 0o666))
		if err := config.RemoveQuarantine(path, gate.QuarantineEntry{Test: "a"}); err == nil || !strings.Contains(err.Error(), want) || textOf(t, path) != text {
			t.Errorf("%q: got %v and %q", text, err, textOf(t, path))
		}
	}
}

func TestAnEditKeepsALinkAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither by default")
	}
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("shared.yaml", nil, 0o640))
	check(t, os.Symlink("shared.yaml", config.DefaultFile))
	before, _ := os.Stat("shared.yaml")
	_, err := config.AddQuarantine("", gate.QuarantineEntry{Test: "a", Reason: "b"})
	check(t, err)
	if after, _ := os.Stat("shared.yaml"); after.Size() == 0 || after.Mode() != before.Mode() {
		t.Errorf("the file has %d bytes and the mode %v", after.Size(), after.Mode())
	}
}
