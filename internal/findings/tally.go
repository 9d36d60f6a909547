package findings

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta/internal/lazy"
)

// tallyWords are all the words of lines such as "Found 3 errors in 2 files".
const tallyWords = " a and are assertion assertions at be because checked compile could deselected detected due error errors" +
	" example examples fail failed failing failure failures file files filtered finished fix fixable formatted found" +
	" generated ignored in inspected is issue issues left m measured ms of offense offenses option out pass passed" +
	" passing pending potentially problem problems ran reformatted result run s same skipped snapshots source" +
	" starting suite suites test tests the to todo total unchanged warning warnings with would xfailed "

const badThings = `(?:errors?|fail\w*|issues?|offenses?|problems?|warnings?|would be reformatted)`

var complaints = lazy.Regexp(`(?i)(\d+) (?:tests? |files? )?` + badThings + `|` + badThings + `[:=] ?(\d+)\s*(?:[,)]|$)|^\* \w+: (\d+)$`)

var (
	// count is a line that gives one number, which it captures if that is of failures.
	count = lazy.Regexp(`^(?:Ran \d+ tests? in [\d.]+s|\d+ passing(?: \(\d+m?s\))?|` +
		`[ℹ#] (?:(?:tests|suites|pass|skip|skipped|todo) +\d+|(?:fail|cancelled) +(\d+)))$`)
	// progress has a character for each test, as in "..F.s".
	progress = lazy.Regexp(`^[.sxFE]+$`)
)

// tally reports whether a line only counts things, and how many of them are bad.
func tally(line string) (bad int, ok bool) {
	line = strings.TrimSpace(line)
	if m := count().FindStringSubmatch(line); m != nil {
		bad, _ = strconv.Atoi(m[1]) // none is zero
		return bad, true
	}
	if progress().MatchString(line) {
		return strings.Count(line, "F") + strings.Count(line, "E"), true
	}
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

// split returns the lines of some findings that do not only count, and the bad things that the others count.
func split(text string) (rest string, bad int) {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if n, ok := tally(line); ok {
			bad += n
		} else {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String()), bad
}

// OnlyCounts reports whether some findings have no line but those that count things.
func OnlyCounts(text string) bool {
	rest, _ := split(text)
	return rest == ""
}

// WithoutFallenCounts drops the lines that only count findings, unless the count
// rose. Otherwise mending one of three errors would bring the new finding "2 errors".
func WithoutFallenCounts(now, before string) string {
	rest, bad := split(now)
	if _, was := split(before); bad > was {
		return now
	}
	return rest
}
