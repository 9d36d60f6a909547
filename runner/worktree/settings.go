package worktree

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

// Only these of the user's git settings are copied. Others, such as core.worktree
// and lfs.storage, would have git write to the user's repository.
const accessKeys = `core\.(sshcommand|askpass|gitproxy)|(url|http|credential|protocol|ssh)\..*`

var (
	settingsOfAccess = lazy.Regexp(`^(` + accessKeys + `)$`)
	settingsOfClone  = lazy.Regexp(`^(` + accessKeys +
		`|core\.(autocrlf|eol|safecrlf|symlinks|abbrev|attributesfile|excludesfile|sparsecheckout(cone)?)` +
		`|(filter|user)\..*|lfs\.(url|.*\..*)|remote\..*\.(url|fetch|proxy|uploadpack|vcs|lfsurl|promisor|partialclonefilter))$`)
	remoteURL = lazy.Regexp(`^remote\.(.+)\.url$`)
)

// copySettings gives the clone the settings of one of the user's repositories that it does not see by itself.
func (c *clone) copySettings(ctx context.Context, from string, keys func() *regexp.Regexp) error {
	theirs, err := existing(from).Run(ctx, "config", "--list", "-z")
	if err != nil {
		return err
	}
	own, err := c.ask(ctx, "config", "--list", "-z")
	if err != nil {
		return err
	}
	seen := split(own)
	// Under the temporary folder, paths may pass the length at which git stops on Windows.
	text := read(c.gitPath("config")) + setting("core.longpaths", "true") + setting("core.fsmonitor", "false") +
		setting("gc.auto", "0") + setting("maintenance.auto", "false")
	for _, entry := range split(theirs) {
		key, value, hasValue := strings.Cut(entry, "\n")
		if !keys().MatchString(key) {
			continue
		}
		if m := remoteURL().FindStringSubmatch(key); m != nil {
			if c.remotes = append(c.remotes, m[1]); !filepath.IsAbs(value) && exists(filepath.Join(from, value)) {
				value = filepath.Join(from, value)
			}
		}
		if at := slices.Index(seen, entry); at >= 0 { // a server may refuse a header that is sent twice
			seen = slices.Delete(seen, at, at+1)
		} else if hasValue {
			text += setting(key, value)
		} else {
			text += setting(key, "true")
		}
	}
	if at := slices.Index(c.remotes, "origin"); at > 0 {
		c.remotes[0], c.remotes[at] = c.remotes[at], c.remotes[0]
	}
	return c.write("config", text)
}

// setting returns a key and its value as lines of a git configuration file.
func setting(key, value string) string {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	last := strings.LastIndex(key, ".")
	section, subsection, ok := strings.Cut(key[:last], ".")
	if ok {
		section += ` "` + quote(subsection) + `"`
	}
	return fmt.Sprintf("[%s]\n\t%s = \"%s\"\n", section, key[last+1:], quote(value))
}
