package judge_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/judge"
)

const (
	file   = config.DefaultFile
	strict = "rules:\n  - maxFailures: 0\n"
	lax    = "quarantine:\n  - {test: shop pay, reason: later}\n"
)

func (p project) edits(where string, o *gate.Outcome, edited bool, letThrough string) {
	p.Helper()
	var rules []string
	for _, v := range o.LetThrough {
		rules = append(rules, v.Rule)
	}
	if (o.ConfigFile != "") != edited || strings.Join(rules, " ") != letThrough {
		p.Errorf("%s: the edit to %q let through %q, want %t and %q", where, o.ConfigFile, rules, edited, letThrough)
	}
}

func (p project) configured(path string) option {
	c, err := config.Load(path)
	p.must(err)
	return func(j *judge.Job) { j.Config = c }
}

func TestAnEditToTheConfigurationIsSeen(t *testing.T) {
	for name, c := range map[string]struct {
		before, now string // empty for no file
		letThrough  string
		edited      bool
	}{
		"added":           {"", lax, "noIntroduced", true},
		"loosened":        {strict, lax, "noIntroduced maxFailures", true},
		"deleted":         {strict, "", "maxFailures", true},
		"tightened":       {"", strict, "", true},
		"left alone":      {lax, lax, "", false},
		"other line ends": {lax, strings.ReplaceAll(lax, "\n", "\r\n"), "", false},
		"never there":     {"", "", "", false},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			set := func(text string) {
				if path := p.Write(file, text); text == "" {
					p.must(os.Remove(path))
				}
			}
			set(c.before)
			p.Commit("one")
			p.record(p.report(green))
			p.Git("checkout", "-qb", "topic")
			set(c.now)
			p.edits("in the work tree", p.gate(p.report(red)), c.edited, c.letThrough)
			p.Commit("two")
			p.edits("committed", p.gate(p.report(red), recording, id("r")), c.edited, c.letThrough)
			p.edits("stored", p.gate("run:r"), c.edited, c.letThrough)
			p.inShallowClone()
			p.edits("in a shallow clone", p.gate(p.report(red)), c.edited, c.letThrough)
			p.Chdir(p.TempDir())
			if o := p.gate("run:r"); (o.ConfigFile != "") != c.edited {
				t.Errorf("stored, with no clone: the edit is to %q", o.ConfigFile)
			}
		})
	}
}

func TestAConfigurationThatGitLacksIsNoPartOfTheChange(t *testing.T) {
	p := newProject(t)
	p.Write(".gitignore", file)
	p.Commit("one")
	p.Write(file, "# made for job 1\n")
	p.record(p.report(green), id("base"))
	if runs, err := p.job().Load(t.Context(), "run:base"); err != nil || strings.Contains(runs[0].Config, "made") {
		t.Errorf("a file that git ignores is stored, or: %v", err)
	}
	p.Git("checkout", "-qb", "topic")
	p.Write(file, lax)
	p.Write("edit.txt", "x")
	p.edits("ignored, in the work tree", p.gate(p.report(red)), false, "")
	p.Commit("two")
	p.edits("ignored", p.gate(p.report(red)), false, "")
	outside := filepath.Join(t.TempDir(), file)
	p.must(os.WriteFile(outside, []byte(lax), 0o600))
	p.edits("outside the repository", p.gate(p.report(red), p.configured(outside)), false, "")
	p.inShallowClone()
	p.must(os.WriteFile(file, []byte(lax), 0o600))
	p.edits("made by a job in a shallow clone", p.gate(p.report(red)), false, "")
}

func TestAnotherConfigurationFileIsNoEdit(t *testing.T) {
	p := newProject(t)
	p.Write("ci/gate.yaml", lax)
	p.Commit("one")
	p.record(p.report(green))
	p.Git("checkout", "-qb", "topic")
	p.Commit("two")
	p.inShallowClone()
	p.edits("in a shallow clone", p.gate(p.report(red), p.configured("ci/gate.yaml")), false, "")
}

func TestAnEditIsSeenThroughALinkAndAnAbsolutePath(t *testing.T) {
	p := newProject(t)
	p.Write("ci/gate.yaml", "")
	if err := os.Symlink("ci/gate.yaml", file); err != nil {
		t.Skip(err)
	}
	p.Commit("one")
	p.record(p.report(green))
	path := p.Write("ci/gate.yaml", lax)
	p.Commit("two")
	p.edits("through a link", p.gate(p.report(red)), true, "noIntroduced")
	p.edits("by an absolute path", p.gate(p.report(red), p.configured(path)), true, "noIntroduced")
}
