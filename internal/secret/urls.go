package secret

import "strings"

var urlRules = []rule{
	{anchor: "://", find: findInURL},
	{anchor: `:\/\/`, find: findInURL}, // in JSON
	{anchor: "@tcp(", find: findInDSN}, // MySQL's driver for Go
	{anchor: "@unix(", find: findInDSN},
	{anchor: "oracle:thin:", find: findInOracle},
	{anchor: " -u ", find: findInCurl},
	{anchor: " --user ", find: findInCurl},
	{anchor: "'-u', ", find: findInCurl}, // in Python's list of arguments
	{anchor: "'--user', ", find: findInCurl},
	{anchor: "auth=(", find: findInPair}, // Python's requests and httpx
	{anchor: "'auth': (", find: findInPair},
}

// urlPasswords returns the passwords of the URLs in a text.
func urlPasswords(text string) (passwords []string) {
	for i := 0; ; {
		n := strings.Index(text[i:], "://")
		if n < 0 {
			return passwords
		}
		i += n + len("://")
		for _, s := range findInURL(input{text: text}, span{i, i}) {
			passwords = append(passwords, text[s.start:s.end])
		}
	}
}

// urlEnd returns where a URL ends, or has one of the bytes of stop.
func urlEnd(text string, i int, stop string) int {
	for i < len(text) && text[i] > ' ' && !isAt(text, i, "\"`\\") && !isAt(text, i, stop) && cutMark(text[i:]) == 0 {
		i++
	}
	return i
}

// findInURL finds the password after "://", or a token in the place of the user.
func findInURL(in input, at span) []span {
	text, start := in.text, at.end
	end := urlEnd(text, start, "/")
	authority := text[start:end]
	host, colon := strings.LastIndexByte(authority, '@'), strings.IndexByte(authority, ':')
	if host >= 0 && (colon < 0 || colon > host || colon == host-1) {
		if user := (value{text: strings.TrimSuffix(authority[:host], ":")}); base64URL.all(user.text) && user.generated(20) {
			return []span{{start, start + len(user.text)}}
		}
		return nil
	}
	if colon < 0 || strings.ContainsAny(authority[:colon], "[?#,;'") {
		return nil
	}
	start += colon + 1
	port := digit.end(text, start)
	switch {
	case port > start && (isAt(text, port, "/?;,'") || port == end):
		return nil
	case host >= 0:
		end = at.end + host
	case cutMark(text[end:]) > 0:
	default: // a password with a slash in it is no valid URL, and so turns up in errors
		end = urlEnd(text[:min(len(text), start+long)], start, "@")
		if !isAt(text, end, "@") || text[end-1] == '/' || isPath(text[start:end]) || isAt(text, start, "{$<") {
			return nil
		}
	}
	if strings.HasPrefix(text[end:], "@sha256:") { // an image's tag and digest
		return nil
	}
	return passwordAt(text, start, end)
}

func passwordAt(text string, start, end int) []span {
	if placeholder(text[start:end]) {
		return nil
	}
	return []span{{start, end}}
}

// findInDSN finds the password in "user:password@tcp(host)".
func findInDSN(in input, at span) []span {
	start := at.start
	for start > max(at.start-long, 0) && in.text[start-1] > ' ' && !isAt(in.text, start-1, quotes) {
		start--
	}
	if n := strings.Index(in.text[start:at.start], "://"); n >= 0 {
		start += n + len("://")
	}
	if colon := strings.IndexByte(in.text[start:at.start], ':'); colon >= 0 {
		return passwordAt(in.text, start+colon+1, at.start)
	}
	return nil
}

// findInOracle finds the password in "oracle:thin:user/password@host".
func findInOracle(in input, at span) []span {
	text := in.text[:min(len(in.text), at.end+long)]
	if user := base64URL.end(text, at.end); user > at.end && isAt(text, user, "/") {
		return passwordAt(text, user+1, urlEnd(text, user+1, "@"))
	}
	return nil
}

// findInCurl finds the password in "curl -u user:password".
func findInCurl(in input, at span) []span {
	if !strings.Contains(in.text[max(at.start-long, 0):at.start], "curl") {
		return nil
	}
	v := value{span: span{start: at.end}}
	v.read(in.text)
	if colon := strings.IndexByte(v.text, ':'); colon >= 0 {
		return passwordAt(in.text, v.start+colon+1, v.end)
	}
	return nil
}

// findInPair finds the password in "auth=('user', 'password')".
func findInPair(in input, at span) []span {
	user := value{span: span{start: at.end}}
	if user.read(in.text); !user.quoted || !isAt(in.text, user.end+1, ",") {
		return nil
	}
	v := value{span: span{start: spaceEnd(in.text, user.end+2)}, sign: '='}
	if v.read(in.text); !v.quoted || !v.isSecret(password, in.isName, false) {
		return nil
	}
	return []span{v.span}
}
