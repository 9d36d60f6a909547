package secret

import (
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Shorter values are common words, and are left alone. In a name the bar is
// higher, because masking changes the test's identity on that machine alone.
const (
	minInText = 6
	minInName = 12
)

// environRules returns a rule for each secret of an environment, in each way that it may be printed.
func environRules(environ []string) []rule {
	var values []string
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		if len(value) < minInText {
			continue
		}
		for _, password := range urlPasswords(value) {
			plain, _ := url.PathUnescape(password) // empty, and so dropped, if it is not escaped
			values = append(values, password, plain)
		}
		if holdsSecret(strings.ToUpper(name)) {
			quoted, _ := json.Marshal(value) // a string always encodes
			values = append(values, url.QueryEscape(value), inside(string(quoted)), inside(strconv.Quote(value)))
			for line := range strings.Lines(value) {
				values = append(values, strings.TrimSpace(line))
			}
		}
	}
	slices.Sort(values)
	var rules []rule
	for _, value := range slices.Compact(values) {
		if len(value) >= minInText {
			rules = append(rules, rule{anchor: value, literal: true, find: literal(value).find})
		}
	}
	return rules
}

func inside(quoted string) string { return quoted[1 : len(quoted)-1] }

// holdsSecret reports whether a variable's name, in upper case, is that of a secret.
func holdsSecret(name string) bool {
	if name == "BUILDKITE_STEP_KEY" || name == "BUILDKITE_GROUP_KEY" || name == "BITBUCKET_PROJECT_KEY" ||
		strings.HasPrefix(name, "CODEBUILD_WEBHOOK_") && endsIn(name, "_EVENT", "_TRIGGER", "_REF", "_COMMIT", "_ID") ||
		endsIn(name, "_FILE", "_PATH", "_DIR", "_SOCK", "_USER", "_USERNAME", "_TYPE", "_MODE", "_METHOD", "_HOST", "_ENABLED") {
		return false
	}
	return endsIn(name, "_PWD") || contains("_"+name+"_",
		"TOKEN", "SECRET", "PASSW", "PASSPHRASE", "CREDENTIAL", "APIKEY", "ACCESSKEY", "PRIVATEKEY", "WEBHOOK",
		"_KEY_", "_PASS_", "_PAT_", "_AUTH_", "_JWT_", "_DSN_", "_COOKIE_")
}

// literal is a secret whose value is known.
type literal string

// minCut is how much of a literal must stand before a cut for it to be recognised.
const minCut = 8

func (l literal) find(in input, at span) []span {
	value, rest := string(l), in.text[at.start:]
	if in.isName && len(value) < minInName {
		return nil
	}
	n := 0
	for n < len(value) && n < len(rest) && value[n] == rest[n] {
		n++
	}
	if n == len(value) {
		return []span{at}
	}
	if n < minCut || cutMark(rest[n:]) == 0 {
		return nil
	}
	found := []span{{at.start, at.start + n}}
	// Some runners cut out the middle, and keep the end.
	after := at.start + n + cutMark(rest[n:])
	for ; n < len(value); n++ {
		if strings.HasPrefix(in.text[after:], value[n:]) {
			return []span{{at.start, after + len(value) - n}}
		}
	}
	return found
}
