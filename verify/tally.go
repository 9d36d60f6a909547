package verify

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta"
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
		if len(findings) == 0 && now > 0 && slices.ContainsFunc(results[:last], isRed) {
			return results[:last] // it only counted the tests that are compared by name
		}
		results = slices.Clone(results)
		results[last].Message = strings.TrimSpace(strings.Join(findings, ""))
	}
	return results
}
