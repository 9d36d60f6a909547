package secret

import "strings"

// fieldRules find values by the last word of their names: in connection
// strings, queries, headers, options, variables and printed objects.
var fieldRules = func() (rules []rule) {
	for _, word := range [...]string{
		"password", "passwd", "passphrase", "pass", "pwd",
		"secret", "token", "key", "auth", "credential", "credentials", "sig", "signature", "sessionid",
	} {
		rules = append(rules, rule{anchor: word, anyCase: true, find: findField})
	}
	return rules
}()

// meaning is what a field's name says of its value.
type meaning uint8

const (
	harmless   meaning = iota
	maybe              // a secret, or a parser's token, or the name of a secret
	credential         // a secret that a machine chose
	password           // a secret that a person may have chosen
)

// meaningOf judges a name by its last word and what stands before that.
func meaningOf(before, word string, inQuery bool) meaning {
	separate := before == "" || !letter.at(before, len(before)-1) || upper.at(word, 0) && lower.at(before, len(before)-1)
	before = strings.TrimRight(before, "-_. ")
	switch {
	case isOneOf(word, "password", "passwd", "passphrase"), isOneOf(word, "pwd") && separate:
		return password
	case isOneOf(word, "pass"):
		if separate && (inQuery || endsIn(before, "db", "database", "mysql", "redis", "smtp", "mail", "admin", "proxy")) {
			return password
		}
	case isOneOf(word, "key"):
		if endsIn(before, "api", "secret", "access", "account", "private", "subscription", "functions", "master", "signing",
			"encryption", "license", "auth", "app", "application") {
			return credential
		}
	case isOneOf(word, "token"):
		if endsIn(before, "access", "refresh", "auth", "api", "private", "session", "security", "job", "bearer", "vault") {
			return credential
		}
		if !endsIn(before, "page", "next", "continuation", "cancellation", "sync", "publickey") {
			return maybe
		}
	case isOneOf(word, "secret"):
		if endsIn(before, "client", "api", "app", "consumer", "aws", "jwt", "signing", "webhook") {
			return credential
		}
		return maybe
	case isOneOf(word, "sig", "signature"): // elsewhere it is a checksum, or a function's
		if inQuery {
			return maybe
		}
	case separate || len(word) > len("auth"):
		return maybe
	}
	return harmless
}

// The least lengths of values that are masked for their fields' names alone.
const (
	minCredential = 8
	minGenerated  = 16
)

func findField(in input, at span) []span {
	text := in.text
	if alnum.at(text, at.end) {
		return nil
	}
	start := dotted.start(text, at.start, 64)
	if isOneOf(text[at.end:min(at.end+len("%3D"), len(text))], "%3D") {
		return findInEncodedQuery(in, text[start:at.start], at)
	}
	v, ok := valueStart(text, at.end)
	if !ok && strings.HasPrefix(text[start:], "--") && isAt(text, at.end, " ") && !isAt(text, at.end+1, "-") {
		v, ok = value{span: span{start: at.end + 1}, sign: ' ', spaced: true}, true
	}
	if !ok || v.sign == '>' && !isAt(text, start-1, "<") {
		return nil
	}
	before := text[start:at.start]
	if before == "" && isAt(text, start-1, " ") { // as in "API key"
		before = text[letter.start(text, start-1, 16):start]
	}
	inQuery := v.sign == '=' && !v.spaced && (isAt(text, start-1, "?&") || endsIn(text[:start], "&amp;") || strings.HasPrefix(text[start:], "u0026"))
	means := meaningOf(before, text[at.start:at.end], inQuery)
	if means == harmless {
		return nil
	}
	v.read(text)
	if v.quoted && strings.Contains(v.text, "PRIVATE KEY") {
		return nil // masked as such
	}
	if !v.quoted && len(v.text) > long || v.isSecret(means, in.isName, inQuery || inSettings(text, start, at.end, &v)) {
		return []span{v.span}
	}
	return nil
}

// findInEncodedQuery finds a field's value in a query that is itself a parameter, as in a redirect's address.
func findInEncodedQuery(in input, before string, at span) []span {
	start := at.end + len("%3D")
	text, _, _ := strings.Cut(in.text[start:urlEnd(in.text[:min(len(in.text), start+long)], start, "&')>,")], "%26")
	v := value{span: span{start, start + len(text)}, text: text, sign: '='}
	if means := meaningOf(before, in.text[at.start:at.end], true); means == harmless || !v.isSecret(means, in.isName, true) {
		return nil
	}
	return []span{v.span}
}

// inSettings reports whether a field is part of a connection string or an environment.
func inSettings(text string, start, end int, v *value) bool {
	if v.sign != '=' || v.spaced {
		return false
	}
	near := text[max(start-64, 0):min(v.end+32, len(text))]
	return isAt(text, spaceStart(text, start)-1, ";") || isAt(text, v.end, ";&") ||
		contains(near, "host=", "dbname=") || kindsIn(text[start:end])&lower == 0 && !isPath(v.text)
}

func spaceStart(text string, i int) int { return blank.start(text, i, 1) }

// isSecret judges a field's value. In a setting, such as a query, it cannot be part of a sentence.
func (v *value) isSecret(means meaning, inName, inSetting bool) bool {
	switch {
	case placeholder(v.text):
		return false
	case v.sign == ',': // this may be a list of names
		return v.quoted && v.generated(minGenerated) && (means != maybe || !isUUID(v.text))
	case means == maybe && inSetting:
		return v.generated(minCredential)
	case means == maybe:
		return v.generated(minGenerated) && !isUUID(v.text)
	case means == password && inSetting:
		return true
	}
	least := minCredential
	if means == password {
		least = minInText
	}
	if first, _, several := strings.Cut(v.text, " "); several { // a sentence, unless it is assigned
		return v.sign == '=' && means == password && !inName || (&value{text: first}).unusual(least)
	}
	if !v.quoted && v.sign == ':' && strings.Contains(v.text, "->") { // Surefire's "testPassword:12->check:34"
		return false
	}
	// Words are a secret only where they are plainly a value, and never in a test's name.
	isValue := v.quoted || v.sign == '>' || v.sign == '=' && !v.spaced
	return v.unusual(least) || isValue && !inName && v.atLeast(least) && plain(v.text) && !isPath(v.text) && !complaint(v.text)
}
