package verify

import (
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/secret"
)

// maxOutput is how much of a command's output is compared. Past it, nothing is inherited.
const maxOutput = 16 << 20

// chatter matches the lines in which common tools report progress or success.
// They come and go with harmless changes, and with caches.
var chatter = lazy.Regexp(`^(` + strings.Join([]string{
	`(ok|PASS|PASSED|\?|✓|✔|√|=== (RUN|PAUSE|CONT|NAME)|--- (PASS|SKIP):|go: downloading)(\s.*)?`,
	`\d* *\|.*`, // quoted source
	`(Compiling|Checking|Downloading|Downloaded|Fresh) [\w-]+ v\d.*`,
	`(collected \d+ items?|\S+ [.sxXFE]+\s+\[ *\d+%\]|.* PASSED\s+\[ *\d+%\]|test \S+ \.\.\. ok)`,
	`test\w* \([\w.]+\) \.\.\. ok`,
	`at (.* \()?node:[\w/]+:\d+:\d+\)?( \{)?`, // Node's own frames, which depend on a test's place in its file
	`\[INFO\] (Running [\w.$]+|Compiling \d+ source .*|Tests run: \d+, Failures: 0, Errors: 0,.*)`,
}, "|") + `)$`)

var (
	noPackages = lazy.Regexp(`^go: warning: "./..." matched no packages\nno packages to \w+$`)
	// heading is a file's name on a line of its own, with its findings indented below.
	heading = lazy.Regexp(`^\S+\.\w+$`)
)

// findings returns the lines of a command's output that may say what is wrong.
func findings(path string) (string, error) { return findingsBeside(path, nil) }

// findingsBeside is [findings] for an output that holds a report, which cut takes out if it is set.
func findingsBeside(path string, cut func(string) string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxOutput+1))
	said := secret.In(os.Environ()).Text(readtext.Clean(string(data)))
	if cut != nil {
		said = cut(said)
	}
	var (
		kept  []string
		under string
	)
	for line := range strings.Lines(said) {
		switch text := strings.TrimSpace(line); {
		case text == "" || chatter().MatchString(text):
		case under != "" && line[0] <= ' ':
			kept = append(kept, under+":"+text)
		default:
			kept, under = append(kept, strings.TrimRightFunc(line, unicode.IsSpace)), heading().FindString(text)
		}
	}
	if len(data) > maxOutput {
		kept = append(kept, failtext.Mark)
	}
	return strings.Join(kept, "\n"), err
}

// newFindings returns the lines of a check's output that the base's lacked, if that had any.
func newFindings(t *gate.Test) []string {
	if t.Prior == nil || t.Prior.Message == "" {
		return nil
	}
	return fingerprint.NewLines(t.Message, t.Prior.Message)
}
