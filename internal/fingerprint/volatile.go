package fingerprint

import (
	"slices"
	"strings"
)

// volatileAt returns the length of the volatile part that starts at text[i], or 0.
func volatileAt(text string, i int) int {
	before, rest := text[:i], text[i:]
	switch c := rest[0]; {
	case c == '/' || c == '\\':
		return tempPath(rest)
	case c == ':':
		return port(before, rest)
	case c == '@' && i > 0 && isWordByte(text[i-1]): // a Java object's address
		if n := hexDigits(rest[1:]); n >= 5 && n == leading(rest[1:], isWordByte) {
			return 1 + n
		}
	case c == '[':
		return ipv6(rest)
	case !isWordByte(c) || i > 0 && isWordByte(text[i-1]):
	case isDigit(c):
		return max(id(before, rest), dateOrTime(rest), ipv4(before, rest), duration(rest), labelled(before, rest))
	default:
		return max(id(before, rest), namedDate(rest))
	}
	return 0
}

var tempFolders = []string{"/tmp/", "/var/folders/", "/_temp/", `\Temp\`, `\_temp\`, `\\Temp\\`}

// tempPath returns the length of a path under a temporary folder. It leaves out the
// name of a source file, and a name in plain words inside a folder of its own.
func tempPath(text string) int {
	at := slices.IndexFunc(tempFolders, func(folder string) bool { return strings.HasPrefix(text, folder) })
	if at < 0 {
		return 0
	}
	n := leading(text, inPath)
	last := strings.LastIndexAny(text[:n], `/\`)
	name := text[last+1 : n]
	plain := name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz.-_") == "" && !strings.Contains(name, "tmp")
	if positionAt(text, n) > 0 || plain && last > len(tempFolders[at]) {
		return last
	}
	return n
}

// checkoutFolders are where people and CI systems keep their checkouts.
var checkoutFolders = []string{
	"/home/", "/Users/", "/root/", "/github/", "/__w/", "/builds/", "/workspace/", "/work/", "/var/lib/", "/opt/", "/mnt/", "/ci/",
	"/runner/", "/agent/", "/buildkite/", "/codebuild/", "/drone/", "/woodpecker/",
}

// checkoutAt returns the length of the folders that start an absolute path at text[i], which
// differ from machine to machine. It leaves the path's last two elements.
func checkoutAt(text string, i int) int {
	rest := text[i:]
	if rest[0] != '/' && !fits(rest[1:], `:\`) || i > 0 && isWordByte(text[i-1]) {
		return 0
	}
	if rest[0] == '/' && !slices.ContainsFunc(checkoutFolders, func(folder string) bool { return strings.HasPrefix(rest, folder) }) {
		return 0
	}
	path := rest[:2+leading(rest[2:], inPath)]
	for _, folder := range tempFolders {
		if at := strings.Index(path, folder); at >= 0 {
			return at
		}
	}
	end := strings.LastIndexAny(path, `/\`)
	return max(strings.LastIndexAny(path[:end], `/\`), 0)
}

func inPath(c byte) bool { return c > ' ' && strings.IndexByte(`:'"),;>]`, c) < 0 }

// port knows a port by its host: one with a dot, localhost, or none.
func port(before, rest string) int {
	n := digits(rest[1:])
	if n < 4 || n > 5 || leading(rest[1:], isWordByte) > n || isSourceFile(before) {
		return 0
	}
	start := len(before)
	for start > 0 && (isWordByte(before[start-1]) || before[start-1] == '.' || before[start-1] == '-') {
		start--
	}
	host := before[start:]
	if host == "localhost" || strings.Contains(host, ".") || strings.HasSuffix(before[:start], "//") ||
		host == "" && (start == 0 || strings.IndexByte(" :]", before[start-1]) >= 0) {
		return 1 + n
	}
	return 0
}

// positionAt returns the length of a line number, and of any column, that follows a source file's name.
func positionAt(text string, i int) int {
	if i+1 >= len(text) || text[i] != ':' || !isDigit(text[i+1]) || !isSourceFile(text[:i]) {
		return 0
	}
	end := i
	for end+1 < len(text) && text[end] == ':' && isDigit(text[end+1]) {
		end += 1 + digits(text[end+1:])
	}
	return end - i
}

func isSourceFile(before string) bool {
	const endings = " go py java kt scala groovy js mjs cjs jsx ts mts cts tsx vue rb php cs fs vb c cc cpp cxx h hpp rs swift dart ex exs pl t sh feature "
	tail := before[max(len(before)-len(".feature"), 0):]
	dot := strings.LastIndexByte(tail, '.')
	return dot >= 0 && hasWord(endings, tail[dot+1:])
}

// hasWord reports whether a list, which has a space on each side of every word, holds a word.
func hasWord(list, word string) bool {
	for at := 0; word != ""; {
		n := strings.Index(list[at:], word)
		if n < 0 {
			break
		}
		if at += n + len(word); list[at-len(word)-1] == ' ' && list[at] == ' ' {
			return true
		}
	}
	return false
}

// fits reports whether text starts with a form, in which 9 stands for a digit and x for a hexadecimal one.
func fits(text, form string) bool {
	if len(text) < len(form) {
		return false
	}
	for i := range len(form) {
		if c := text[i]; form[i] == '9' && !isDigit(c) || form[i] == 'x' && !isHex(c) || form[i] != '9' && form[i] != 'x' && c != form[i] {
			return false
		}
	}
	return true
}

// id knows UUIDs, hashes, memory addresses, counts of seconds since 1970 and random names.
func id(before, text string) int {
	const uuid = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	if fits(text, uuid) {
		return len(uuid)
	}
	word := text[:leading(text, isWordByte)]
	n, changes := len(word), 0 // between letters and digits
	for i := 1; i < n; i++ {
		if isDigit(word[i]) != isDigit(word[i-1]) {
			changes++
		}
	}
	suffix := strings.HasSuffix(before, "-") || strings.HasSuffix(before, "_")
	switch {
	case strings.HasPrefix(word, "0x"):
		if n >= len("0x123456") || strings.HasSuffix(before, "+") {
			return n
		}
	case digits(word) == n:
		if n >= 10 && n%3 == 1 && word[0] == '1' && word[1] >= '4' { // since 2014, in s, ms, µs or ns
			return numberAt(text, 0)
		}
	case hexDigits(word) == n && (n >= 12 || n >= 7 && changes > 0), n >= 8 && changes >= 3, suffix && n >= 5 && changes >= 2,
		suffix && (n == 5 || n >= 8) && strings.Trim(word, "bcdfghjklmnpqrstvwxz2456789") == "": // Kubernetes' alphabet
		return n
	}
	return 0
}

func dateOrTime(text string) int {
	n := 0
	if fits(text, "9999-99-99") || fits(text, "9999/99/99") || fits(text, "99/99/9999") {
		if n = len("9999-99-99"); fits(text[n:], "-999999") {
			return n + len("-999999")
		} else if !fits(text[n:], "T99:99") {
			return n
		}
		n++
	}
	hour := digits(text[n:])
	if hour > 2 || !fits(text[n+hour:], ":99:99") && n == 0 {
		return 0
	}
	n += leading(text[n:], func(c byte) bool { return isDigit(c) || c == ':' })
	if n -= len(text[:n]) - len(strings.TrimRight(text[:n], ":")); fits(text[n:], ".9") || fits(text[n:], ",9") {
		n += 1 + digits(text[n+1:])
	}
	for _, zone := range []string{"Z", "+99:99", "-99:99", " +9999", " -9999", "+9999", " AM", " PM"} {
		if fits(text[n:], zone) {
			return n + len(zone)
		}
	}
	return n
}

// namedDate knows dates such as "Mon, 3 Feb 2026" and "Feb 3", from the first name on.
func namedDate(text string) int {
	const days, months = " Mon Tue Wed Thu Fri Sat Sun ", " Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec "
	end, hasMonth, hasDay := 0, false, false
	for at := 0; at < len(text); at += leading(text[at:], func(c byte) bool { return c == ' ' || c == ',' || c == '-' }) {
		word := text[at : at+leading(text[at:], isWordByte)]
		switch n := len(word); {
		case n == 3 && hasWord(months, word):
			hasMonth = true
		case n == 3 && at == 0 && hasWord(days, word):
		case n > 0 && n <= 4 && digits(word) == n && !fits(text[at+n:], ":9"):
			hasDay = true
		default:
			word = ""
		}
		if word == "" {
			break
		}
		at += len(word)
		end = at
	}
	if hasMonth && hasDay {
		return end
	}
	return 0
}

// ipv4 knows an address with any port, and the form ip-10-0-0-1 in a host's name.
func ipv4(before, text string) int {
	n, dot := 0, ".9"
	if strings.HasSuffix(before, "ip-") {
		dot = "-9"
	}
	for part := range 4 {
		size := digits(text[n:])
		if size == 0 || size > 3 || part < 3 && !fits(text[n+size:], dot) {
			return 0
		}
		n += size + 1
	}
	if n--; fits(text[n:], ":9") {
		n += 1 + digits(text[n+1:])
	}
	return n
}

func ipv6(text string) int {
	n := 1 + leading(text[1:], func(c byte) bool { return isHex(c) || c == ':' })
	if strings.Count(text[:n], ":") < 2 || !fits(text[n:], "]:9") {
		return 0
	}
	return n + 2 + digits(text[n+2:])
}

// duration knows "1m2.5s", "30 ms" and "5 seconds".
func duration(text string) int {
	const (
		short = " ns us µs ms s m h "
		long  = " ns µs ms s sec secs second seconds millis millisecond milliseconds nanos nanoseconds microseconds min mins minute minutes "
	)
	for at := 0; ; {
		n := numberAt(text, at)
		if n == 0 {
			return at
		}
		start := at + n
		if strings.HasPrefix(text[start:], " ") {
			start++
		}
		size := leading(text[start:], func(c byte) bool { return isLetter(c) || c == "µ"[0] || c == "µ"[1] })
		if unit := strings.ToLower(text[start : start+size]); !hasWord(long, unit) && (start > at+n || !hasWord(short, text[start:start+size])) {
			return at
		}
		if at = start + size; at == len(text) || !isDigit(text[at]) {
			return at
		}
	}
}

// labelled knows a number by the word before it, as in "port 8080" and "pid=7".
func labelled(before, text string) int {
	end := len(strings.TrimRight(before[max(len(before)-3, 0):], " =:-#")) + max(len(before)-3, 0)
	start := end
	for start > max(end-len("goroutine")-1, 0) && isLetter(before[start-1]) {
		start--
	}
	if hasWord(" port pid tid goroutine thread ", strings.ToLower(before[start:end])) {
		return digits(text)
	}
	return 0
}
