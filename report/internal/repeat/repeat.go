// Package repeat derives the command that runs one test again, where its report shows the runner.
//
// A report is read on any system, and shells disagree about quotes. So a command never holds a
// character that one of them acts on within single quotes: a pattern has a wildcard in its place.
package repeat

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
)

// maxBytes is the longest command that is still of use to a person.
const maxBytes = 600

var (
	bareWord = lazy.Regexp(`^[\w./:-]+$`)
	// Some shells act on a backslash before another, or before the closing quote.
	safeWord = lazy.Regexp(`^([\pL\pN\pM\p{So}_ ./:#=,+*?~^$@()\[\]{}-]|\\[\w.+*?^$()\[\]{}])+$`)
	// notLiteral matches what does not stand for itself in a pattern, with the spaces around it.
	notLiteral = lazy.Regexp(` ?([^\pL\pN_ ./:#=,-] ?)+`)
	// unsure matches what a report may spell otherwise than its runner: the signs between titles,
	// a hidden secret, an escape, and signs beyond ASCII.
	unsure = lazy.Regexp(` ?(( > |\*\*\*|\\|[^\pL\pN -~]) ?)+`)
	// unquotable matches, in a regular expression, the other signs that no command holds.
	unquotable = lazy.Regexp("['\"`;&<>%!]|" + `\\\|`)
	localPath  = lazy.Regexp(`^[\pL\pN_][\pL\pN_ ./-]*$`)
)

// Commands derives the commands of one run. The zero value knows nothing of its report files.
type Commands struct {
	classReports map[string]string // by class, its file TEST-CLASS.xml
	trx          bool
}

// For returns the commands of a run that was read from some files.
func For(reports []string) Commands {
	c := Commands{classReports: map[string]string{}}
	for _, report := range reports {
		report = strings.ReplaceAll(report, `\`, "/")
		if class, ok := strings.CutPrefix(path.Base(report), "TEST-"); ok {
			c.classReports[strings.TrimSuffix(class, ".xml")] = report
		}
		c.trx = c.trx || strings.HasSuffix(report, ".trx")
	}
	return c
}

// Of returns the command that runs the test of a red result, and perhaps a few more with similar
// names. It is empty if the runner is not known.
func (c Commands) Of(r *testdelta.Result) string {
	for _, runner := range []func(*testdelta.Result) []string{goTest, pytest, c.jvm, node, rspec, c.dotnet, cargo} {
		if words := runner(r); words != nil {
			return line(words)
		}
	}
	return ""
}

// History returns the command that shows a test's earlier results, or "" if its name is too long.
func History(name string) string {
	return line([]string{"testdelta", "history", "test", pattern(name)})
}

// line quotes the words of a command. It is empty if one of them is not safe.
func line(words []string) string {
	for i, word := range words {
		if !safeWord().MatchString(word) || strings.Contains(word, "##") { // CI systems act on ## in a log
			return ""
		}
		if !bareWord().MatchString(word) {
			words[i] = "'" + word + "'"
		}
	}
	if command := strings.Join(words, " "); len(command) <= maxBytes {
		return command
	}
	return ""
}

// pattern returns a pattern with * that matches text, and that no program takes for a flag.
func pattern(text string) string {
	if rest := strings.TrimLeft(text, "-"); rest != text || text == "" {
		text = "?" + rest
	}
	return notLiteral().ReplaceAllLiteralString(strings.ReplaceAll(text, "##", "?"), "*")
}

// regex is [pattern] for a regular expression, which can also spell brackets and other signs.
func regex(text string) string {
	parts := unsure().Split(text, -1)
	for i, part := range parts {
		parts[i] = unquotable().ReplaceAllLiteralString(regexp.QuoteMeta(part), ".")
	}
	expr := strings.ReplaceAll(strings.Join(parts, ".*"), "##", "..")
	if rest, isFlag := strings.CutPrefix(expr, "-"); isFlag {
		return "." + rest
	}
	return cmp.Or(expr, ".*")
}

// testFile returns the first of a result's scope, file and suite that is a test's file, with slashes.
func testFile(r *testdelta.Result, is func(string) bool) string {
	for _, file := range []string{r.Scope, r.File, r.Suite} {
		if file = strings.TrimPrefix(strings.ReplaceAll(file, `\`, "/"), "./"); is(file) {
			return file
		}
	}
	return ""
}

// mentions reports whether a failure's text has any of the marks.
func mentions(r *testdelta.Result, marks ...string) bool {
	for _, mark := range marks {
		if strings.Contains(r.Trace, mark) || strings.Contains(r.Message, mark) {
			return true
		}
	}
	return false
}
