package gatetest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

const header = "# Expected test statuses. To rewrite this file, run go test with " + updateVar + "=1.\n"

// format writes a line for each result, sorted by name so that a change of status moves none.
func format(run *testdelta.Run) string {
	results := slices.Clone(run.Results)
	slices.SortFunc(results, func(a, b testdelta.Result) int {
		return cmp.Or(cmp.Compare(a.Suite, b.Suite), cmp.Compare(a.Name, b.Name),
			cmp.Compare(a.Key, b.Key), cmp.Compare(a.Status, b.Status))
	})
	var text strings.Builder
	text.WriteString(header)
	for _, r := range results {
		fields := []string{r.Suite, r.Name, r.Key}
		switch {
		case r.Key == "" && r.Suite == "":
			fields = fields[1:2]
		case r.Key == "":
			fields = fields[:2]
		}
		text.WriteString(r.Status.String())
		for _, field := range fields {
			text.WriteString(" " + quote(field))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// quote leaves a plain word as it is, and makes a Go string of anything else.
func quote(field string) string {
	quoted := strconv.Quote(field)
	if field == "" || field[0] == '#' || strings.Contains(field, " ") || quoted[1:len(quoted)-1] != field {
		return quoted
	}
	return field
}

// parse reads the syntax that [Run] documents.
func parse(text string) (*testdelta.Run, error) {
	run, number := &testdelta.Run{}, 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		result, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		run.Results = append(run.Results, result)
	}
	if len(run.Results) == 0 {
		return nil, errors.New("no test is listed")
	}
	return run, nil
}

func parseLine(line string) (r testdelta.Result, err error) {
	if !utf8.ValidString(line) {
		return r, errors.New("the text is not UTF-8, nor UTF-16 with a byte order mark")
	}
	status, rest := cutWord(line)
	if err := r.Status.UnmarshalText([]byte(failtext.Clip(status, 40))); err != nil {
		return r, err
	}
	var fields []string
	for rest != "" && rest[0] != '#' {
		if len(fields) == 3 {
			return r, errors.New("too many words: put a name with spaces in double quotes")
		}
		var field string
		if field, rest, err = cutField(rest); err != nil {
			return r, err
		}
		fields = append(fields, field)
	}
	switch len(fields) {
	case 0:
		return r, errors.New("the status has no test's name after it")
	case 1:
		r.Name = fields[0]
	case 2:
		r.Suite, r.Name = fields[0], fields[1]
	default:
		r.Suite, r.Name, r.Key = fields[0], fields[1], fields[2]
	}
	r.Message = strings.TrimSpace(strings.TrimPrefix(rest, "#"))
	return r, nil
}

// cutField takes a word or a Go string off the front of s.
func cutField(s string) (field, rest string, err error) {
	if s[0] != '"' {
		field, rest = cutWord(s)
		return field, rest, nil
	}
	quoted, err := strconv.QuotedPrefix(s)
	if err != nil {
		return "", "", errors.New("a quoted name is not closed, or has a bad escape")
	}
	joined, rest := cutWord(s[len(quoted):])
	if joined != "" {
		return "", "", errors.New("a quoted name needs a space after it")
	}
	field, err = strconv.Unquote(quoted)
	return field, rest, err
}

func cutWord(s string) (word, rest string) {
	end := strings.IndexFunc(s, unicode.IsSpace)
	if end < 0 {
		return s, ""
	}
	return s[:end], strings.TrimLeftFunc(s[end:], unicode.IsSpace)
}
