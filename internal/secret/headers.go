package secret

import (
	"encoding/base64"
	"strings"
)

var headerRules = []rule{
	{anchor: "authorization", anyCase: true, find: findAuthorization},
	{anchor: "bearer", anyCase: true, find: findBearer},
	{anchor: "basic", anyCase: true, find: findBasic},
	{anchor: "cookie", anyCase: true, find: findCookies},
}

// headerStart returns where the value of the header whose name ends at i begins, inside any quote.
func headerStart(text string, i int) (start int, ok bool) {
	v, ok := valueStart(text, i)
	return v.start + len(quoteAt(text, v.start)), ok
}

// wordAt reads the value without quotes at i.
func wordAt(text string, i int) value {
	v := value{span: span{i, i}}
	if quoteAt(text, i) == "" {
		v.read(text)
	}
	return v
}

// gapEnd passes the space after a scheme, also as a URL or a Go subtest writes it.
func gapEnd(text string, i int) int {
	switch {
	case strings.HasPrefix(text[i:], "%20"):
		return i + len("%20")
	case isAt(text, i, "_+"):
		return i + 1
	}
	return spaceEnd(text, i)
}

// findAuthorization finds what follows a scheme of any name, or stands there without one.
func findAuthorization(in input, at span) []span {
	text := in.text
	start, ok := headerStart(text, at.end)
	if !ok {
		return nil
	}
	end := start
	for end < start+32 && (alnum.at(text, end) || isAt(text, end, "-")) {
		end++
	}
	scheme, after := text[start:end], gapEnd(text, end)
	known := isOneOf(scheme, "bearer", "basic", "token", "apikey", "api-key", "key", "bot", "negotiate", "ntlm", "oauth", "jwt")
	spaced := blank.at(text, end)
	if first := wordAt(text, start); len(first.text) > long && !known || !known && first.generated(minGenerated) && !isScheme(first.text) {
		return []span{first.span}
	}
	if scheme == "" || after == end || !known && !spaced {
		return nil
	}
	if name := base64URL.end(text, after); isAt(text, name, "=") && plain(text[after:name]) && name+1 < len(text) && !isAt(text, name+1, "= \r\n") {
		return findPairs(text, after, ",")
	}
	v := wordAt(text, after)
	switch {
	case len(v.text) > long, v.generated(minInName), known && len(v.text) >= 24 && alnum.all(v.text):
	case known && spaced && (v.unusual(minInText) || !in.isName && v.atLeast(minGenerated) && plain(v.text) && !complaint(v.text)):
	default:
		return nil
	}
	return []span{v.span}
}

// isScheme tells a long scheme, such as AWS4-HMAC-SHA256, from a credential.
func isScheme(text string) bool {
	return len(text) <= 32 && strings.Contains(text, "-") && contains(strings.ToUpper(text), "HMAC", "SHA")
}

// schemeValue returns the word after a scheme that stands anywhere in a text.
func schemeValue(text string, at span) (v value) {
	if after := gapEnd(text, at.end); after > at.end && (!letter.at(text, at.start-1) || afterEscape(text, at.start)) {
		body := token{body: anyBase64}
		end := body.bodyEnd(text, after)
		v.cut = cutMark(text[end:]) > 0
		v.span, v.text = span{after, body.tailEnd(text, end)}, text[after:end]
	}
	return v
}

func findBearer(in input, at span) []span {
	v := schemeValue(in.text, at)
	v.text = strings.TrimRight(v.text, "=")
	if len(v.text) > long || v.generated(minGenerated) || blank.at(in.text, at.end) && v.unusual(minGenerated) {
		return []span{v.span}
	}
	return nil
}

// findBasic finds a user and a password in base64. "Basic" is too common a word to go by alone.
func findBasic(in input, at span) []span {
	v := schemeValue(in.text[:min(len(in.text), at.end+long)], at)
	encoded := v.text[:(alnum|slash).end(v.text, 0)]
	if len(encoded) < minMarked {
		return nil
	}
	var buffer [long]byte
	n, _ := base64.RawStdEncoding.Decode(buffer[:], []byte(encoded)[:len(encoded)/4*4])
	colon := false
	for _, c := range buffer[:n] {
		if c < ' ' || c > '~' {
			n = 0
		}
		colon = colon || c == ':'
	}
	whole := n > 0 && (colon || v.cut) && !wordy(encoded)
	if whole || blank.at(in.text, at.end) && base64Std.all(v.text) && kindsIn(v.text)&letter == letter && v.generated(minGenerated) {
		return []span{{v.start, token{body: base64Std}.tailEnd(in.text, base64Std.end(in.text, v.start))}}
	}
	return nil
}

func findCookies(in input, at span) []span {
	if start, ok := headerStart(in.text, at.end); ok {
		return findPairs(in.text, start, ";")
	}
	return nil
}

// findPairs finds the secrets in a list such as `a=1; b="2"`, which holds cookies or a scheme's parameters.
func findPairs(text string, i int, separator string) (found []span) {
	const maxPairs = 64
	for range maxPairs {
		end := dotted.end(text[:min(len(text), i+long)], i)
		if end == i {
			break
		}
		name := text[i:end]
		if isAt(text, end, "=") {
			v := value{span: span{start: end + 1}}
			v.read(text)
			if n := strings.Index(v.text, separator); n >= 0 && !v.quoted {
				v.end, v.text = v.start+n, v.text[:n]
			}
			if len(v.text) > long || v.unusual(minCredential) && !isOneOf(name, "path", "domain", "expires", "max-age", "uri", "realm", "algorithm", "signedheaders") {
				found = append(found, v.span)
			}
			if end = v.end; v.quoted {
				end += len(quoteAt(text, end))
			}
		}
		if !isAt(text, end, separator) {
			break
		}
		i = gapEnd(text, end+1)
	}
	return found
}
