package judge

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/secret"
)

// configFile is the gate's configuration with a change and before it.
type configFile struct {
	name string // empty if no file was looked for
	origin.Versions
	inGit bool // if not, Now is the text that was loaded
}

// askConfig starts to ask git about the configuration, and returns a function that waits for the answer.
func (j *Job) askConfig(ctx context.Context, run *testdelta.Run) func() configFile {
	info := run.Info
	answer := sync.OnceValue(func() configFile {
		f := configFile{name: j.File}
		if f.name != "" {
			if f.Versions, f.inGit = (origin.Detector{}).Versions(ctx, &info, j.File, j.Text); !f.inGit {
				f.Versions = origin.Versions{Now: j.Text}
			}
		}
		return f
	})
	go answer()
	return answer
}

// heading starts a stored configuration. Runs of one history may use different files.
func (f configFile) heading() string {
	name := filepath.Clean(f.name)
	if dir, err := os.Getwd(); err == nil && filepath.IsAbs(name) {
		name, _ = filepath.Rel(dir, name) // on an error it is empty, for every run alike
	}
	return "# " + filepath.ToSlash(name) + "\n"
}

// stored returns the [testdelta.Run.Config] of a run.
func (f configFile) stored() string {
	if f.name == "" {
		return ""
	}
	return f.heading() + f.Now
}

// edit returns the change's edit to the file, or nil.
func (f configFile) edit(c gate.Comparison) *gate.ConfigEdit {
	// A shallow clone lacks the fork, but the baseline run has stored the file.
	if base := c.Past.Baseline(); !f.HasBefore && f.name != "" && base != nil && base.Commit != "" && c.Run.Commit != "" {
		if now, ok := strings.CutPrefix(c.Run.Config, f.heading()); ok && !f.inGit {
			f.Now = now
		}
		f.Before, f.HasBefore = strings.CutPrefix(base.Config, f.heading())
		secrets := secret.In(os.Environ())
		f.Before, f.Now = secrets.Text(f.Before), secrets.Text(f.Now)
	}
	if !f.HasBefore || strings.ReplaceAll(f.Before, "\r", "") == strings.ReplaceAll(f.Now, "\r", "") {
		return nil
	}
	was, _ := config.Parse([]byte(f.Before)) // a file that cannot be read set no rule
	return &gate.ConfigEdit{File: f.name, Before: was.Gate}
}
