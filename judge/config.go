package judge

import (
	"cmp"
	"context"
	"os"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/secret"
)

// configText is what a run stores of its configuration. It is empty only if no file was looked for.
func (j *Job) configText() string {
	if j.File == "" {
		return ""
	}
	return cmp.Or(j.Text, "\n")
}

// configEdit returns the change's edit to the configuration file, or nil.
func (j *Job) configEdit(ctx context.Context, c gate.Comparison) *gate.ConfigEdit {
	if j.File == "" {
		return nil
	}
	before, edited, known := origin.Detector{}.FileBefore(ctx, &c.Run.Info, j.File, j.Text)
	// A shallow clone lacks the commit, but its run has stored the file.
	if base := c.Past.Baseline(); !known && base != nil && base.Config != "" && base.Commit != "" && base.Commit == c.Run.Fork {
		before, edited = base.Config, base.Config != secret.In(os.Environ()).Text(j.configText())
	}
	if !edited {
		return nil
	}
	was, _ := config.Parse([]byte(before)) // a file that cannot be read set no rule
	return &gate.ConfigEdit{File: j.File, Before: was.Gate}
}
