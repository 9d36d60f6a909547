package formats

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/testdelta/testdelta/internal/lazy"
)

// foreignKeys know a runner by a member of its JSON. Its first outcome may lie past the head.
var foreignKeys = map[string]foreign{
	"$report_type":         {"pytest-reportlog's log", "run pytest with --junitxml=junit.xml or --json-report"},
	"runnerVersion":        {"Dart's JSON", "convert it to JUnit XML, as with the junitreport package"},
	"passPercent":          {"mochawesome's JSON", "run mocha with --reporter json, or Cypress with --reporter junit"},
	"totalFailed":          {"the results of Cypress's module API", "run Cypress with --reporter junit"},
	"lastResult":           {"Karma's JSON", "add karma-junit-reporter"},
	"step_type":            {"Behave's JSON", "run behave with --junit"},
	"catch2-version":       {"Catch2's JSON", "run the tests with --reporter junit"},
	"num_failures_by_type": {"Chromium's JSON", writeJUnit},
}

// companions are members that must come before a key of foreignKeys that other JSON has too.
var companions = map[string]string{"runnerVersion": "protocolVersion", "lastResult": "browsers", "step_type": "elements", "passPercent": "passes"}

// byProductKeys are top-level members of files that quote outcomes and are no reports: Allure's
// history and generated pages.
var byProductKeys = []string{"uid", "knownTestCaseIds"}

var (
	// testWord finds a word for tests in a key, as in "testCases", "unit_tests" or "allSpecs".
	testWord = lazy.Regexp(`(?:^|[^a-zA-Z])(?:test|suite|spec(?:s|$|[^a-z])|cases?(?:$|[^a-z])|scenario|assertion)|Test|TEST|Suite|Specs?$|Scenario`)
	// ownOutput starts what testdelta writes.
	ownOutput = lazy.Regexp(`^\s*\{\s*"schema":\s*\d+,`)

	outcomeKeys = []string{"status", "state", "outcome", "result", "verdict", "event", "action", "type"}
	flagKeys    = []string{"passed", "pass", "failed", "fail", "success", "ok"}
	nameKeys    = []string{"name", "title", "fullname", "fulltitle", "description"}
	// Only tests pass and fail, but anything may be ok or have an error.
	verdicts = []string{"passed", "pass", "failed", "fail", "broken"}
	outcomes = []string{"success", "successful", "succeeded", "ok", "failure", "error", "errored", "skipped"}
)

// level is an object or an array that is open.
type level struct {
	ofTests bool // a key on the way to it speaks of tests
	listed  bool // it is in an array, or on a line of its own
	// What its own members have shown so far.
	named, namesTest, hasOutcome, hasVerdict, hasPassFlag bool
	// generated marks an entry in a page of Allure's.
	generated bool
}

// isResult reports whether an object gives the outcome of a test.
func (l *level) isResult() bool {
	if l.generated {
		return false
	}
	return l.hasVerdict && (l.ofTests || l.namesTest) ||
		(l.hasVerdict || l.hasPassFlag) && l.named && l.listed ||
		l.hasOutcome && (l.ofTests && l.named || l.namesTest)
}

// foreignJSON looks through the start of a JSON document, or of JSON lines, for a runner that
// it knows, and then for anything that has the outcome of a test.
func foreignJSON(name string, head []byte) (foreign, bool) {
	if strings.HasSuffix(name, "-container.json") { // Allure's fixtures, of which there may be one for each test
		return foreign{}, false
	}
	if text := bytes.TrimSpace(head); len(text) == 0 || text[0] != '{' && text[0] != '[' || ownOutput().Match(head[:min(len(head), 64)]) {
		return foreign{}, false
	}
	var (
		dec   = jsontext.NewDecoder(bytes.NewBuffer(head), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		open  = []level{{listed: bytes.Contains(head, []byte("}\n{")) || bytes.Contains(head, []byte("}\r\n{"))}}
		seen  = map[string]bool{}
		key   string
		found bool
	)
	for {
		around, read := dec.StackIndex(dec.StackDepth())
		token, err := dec.ReadToken()
		if err != nil {
			return foreign{"JSON with test results", writeJUnit + " or CTRF"}, found && isJSON(name)
		}
		l := &open[len(open)-1]
		switch kind := token.Kind(); {
		case kind == '}' || kind == ']':
			open = open[:len(open)-1]
		case around == '{' && read%2 == 0:
			key = token.String()
			if known, ok := foreignKeys[key]; ok && (companions[key] == "" || seen[companions[key]]) {
				return known, true
			}
			if len(open) == 2 && slices.Contains(byProductKeys, key) {
				return foreign{}, false
			}
			seen[key] = true
		case kind == '{' || kind == '[':
			open = append(open, level{ofTests: l.ofTests || around == '{' && testWord().MatchString(key), listed: around == '[' || around == 0 && l.listed})
		case around == '{':
			l.note(key, token)
			found = found || l.isResult()
		}
	}
}

// note takes a member whose value is no object or array.
func (l *level) note(key string, value jsontext.Token) {
	word := strings.ToLower(key)
	l.generated = l.generated || key == "uid" && !l.ofTests
	switch value.Kind() {
	case 't', 'f':
		l.hasOutcome = l.hasOutcome || slices.Contains(flagKeys, word)
		l.hasPassFlag = l.hasPassFlag || slices.Contains(verdicts, word)
	case '"':
		text := strings.ToLower(value.String())
		isOutcomeKey := slices.ContainsFunc(outcomeKeys, func(k string) bool { return strings.HasSuffix(word, k) })
		switch {
		case slices.Contains(nameKeys, word):
			l.named = true
		case slices.Contains(verdicts, text): // a test's name may be the key, but a translation repeats its own
			l.hasVerdict = l.hasVerdict || isOutcomeKey || !strings.Contains(word, text[:4]) && (l.ofTests || testWord().MatchString(key))
			l.namesTest = l.namesTest || l.hasVerdict && testWord().MatchString(key)
		case slices.Contains(outcomes, text):
			l.hasOutcome = l.hasOutcome || isOutcomeKey && word != "type"
		default:
			l.namesTest = l.namesTest || testWord().MatchString(key)
		}
	}
}
