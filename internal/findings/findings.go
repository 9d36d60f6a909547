// Package findings picks, from what a command printed, the lines that may say what is wrong.
package findings

import (
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta/internal/failtext"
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
	`\[INFO\]( -+.*| Nothing to compile.*| Changes detected.*| Recompiling the module.*| Copying \d+ resources?.*| skip non existing .*)?`,
	`\[INFO\] (Download(ing|ed) from .*|Finished at: .*|Total time: .*|No sources to compile)`,
	`> Task \S+( (UP-TO-DATE|NO-SOURCE|FROM-CACHE|SKIPPED))?|\d+ actionable tasks?: .*|Starting a Gradle Daemon.*|BUILD FAILED in .*`,
	`(Reusing configuration cache|Configuration cache entry \w+|Calculating task graph).*`,
	`Time: +[\d.]+ ?m?s(, estimated [\d.]+ ?m?s)?|Finished .* target\(s\) in .*|Blocking waiting for file lock .*`,
	`\[INFO\] (Running [\w.$]+|Compiling \d+ source .*|Tests run: \d+, Failures: 0, Errors: 0,.*)`,
}, "|") + `)$`)

// heading is a file's name on a line of its own, with its findings indented below.
var heading = lazy.Regexp(`^\S+\.\w+$`)

// InFile returns the lines of a command's output that may say what is wrong. If
// the output holds a report, cut takes that out. It may be nil.
func InFile(path string, cut func(string) string) (string, error) {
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
	if said = In(said); len(data) > maxOutput {
		said = strings.TrimPrefix(said+"\n"+failtext.Mark, "\n")
	}
	return said, err
}

// In is like [InFile], for output that is clean text already. It masks no secrets.
func In(said string) string {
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
	return strings.Join(kept, "\n")
}
