package verify

import (
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/secret"
	"github.com/testdelta/testdelta/internal/signature"
)

// maxOutput is how much of a command's output is compared. Past it, nothing is inherited.
const maxOutput = 16 << 20

// chatter matches the lines in which common tools report progress or success.
// They come and go with harmless changes, and with caches.
var chatter = pattern(`^(` + strings.Join([]string{
	`(ok|PASS|PASSED|\?|✓|✔|√|=== (RUN|PAUSE|CONT|NAME)|--- (PASS|SKIP):|go: downloading)(\s.*)?`,
	`\d* *\|.*`, // quoted source
	`(Compiling|Checking|Downloading|Downloaded|Fresh) [\w-]+ v\d.*`,
	`(collected \d+ items?|\S+ [.sxXFE]+\s+\[ *\d+%\]|.* PASSED\s+\[ *\d+%\]|test \S+ \.\.\. ok)`,
}, "|") + `)$`)

var (
	noPackages = pattern(`^go: warning: "./..." matched no packages\nno packages to \w+$`)
	// heading is a file's name on a line of its own, with its findings indented below.
	heading = pattern(`^\S+\.\w+$`)
)

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// findings returns the lines of a command's output that may say what is wrong.
func findings(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxOutput+1))
	var (
		kept  []string
		under string
	)
	for line := range strings.Lines(secret.In(os.Environ()).Text(readtext.Clean(string(data)))) {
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
	return signature.NewLines(t.Message, t.Prior.Message)
}

// tallyWords are all the words of lines such as "Found 3 errors in 2 files".
const tallyWords = " a and are assertion assertions be because checked compile could deselected due error errors example examples" +
	" fail failed failing failure failures file files filtered finished fix fixable formatted found generated ignored in is issue issues" +
	" left m measured ms of offense offenses option out pass passed passing pending potentially problem problems ran reformatted result run s same" +
	" skipped snapshots source starting at suite suites test tests the to todo total unchanged warning warnings with would xfailed detected inspected "

const badThings = `(?:errors?|fail\w*|issues?|offenses?|problems?|warnings?|would be reformatted)`

var complaints = pattern(`(?i)(\d+) (?:tests? |files? )?` + badThings + `|` + badThings + `[:=] ?(\d+)\s*(?:[,)]|$)|^\* \w+: (\d+)$`)

// tally reports whether a line only counts things, and how many of them are bad.
func tally(line string) (bad int, ok bool) {
	line = strings.TrimSpace(line)
	words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) })
	matches := complaints().FindAllStringSubmatch(line, -1)
	foreign := slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(tallyWords, " "+w+" ") })
	if len(matches) == 0 || foreign && !strings.HasPrefix(matches[0][0], "* ") {
		return 0, false
	}
	for _, m := range matches {
		n, _ := strconv.Atoi(m[1] + m[2] + m[3]) // one of them is a number
		bad += n
	}
	return bad, true
}

// withoutFallenTallies drops the lines that only count a check's findings, unless
// the count rose. Otherwise mending one of three errors would bring the new
// finding "2 errors".
func withoutFallenTallies(results, atBase []testdelta.Result) []testdelta.Result {
	split := func(message string) (findings []string, bad int) {
		for line := range strings.Lines(message) {
			if n, ok := tally(line); ok {
				bad += n
			} else {
				findings = append(findings, line)
			}
		}
		return findings, bad
	}
	last := len(results) - 1
	if last < 0 || len(atBase) == 0 || !results[last].Ownerless || results[last].ID != atBase[len(atBase)-1].ID {
		return results
	}
	findings, now := split(results[last].Message)
	if _, before := split(atBase[len(atBase)-1].Message); now <= before {
		results = slices.Clone(results)
		results[last].Message = strings.TrimSpace(strings.Join(findings, ""))
	}
	return results
}
