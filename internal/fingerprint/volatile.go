package fingerprint

import (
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
	case c == 'm' && (fits(rest, "m=+9") || fits(rest, "m=-9")) && strings.HasSuffix(before, " "): // Go's monotonic clock
		return len("m=+") + numberAt(rest[len("m=+"):], 0)
	case c == '[':
		return ipv6(rest)
	case !isWordByte(c) || i > 0 && isWordByte(text[i-1]):
	case isDigit(c):
		return max(id(before, rest), shortenedID(rest), dateOrTime(rest), ipv4(before, rest), duration(rest), labelled(before, rest))
	default:
		return max(id(before, rest), shortenedID(rest), namedDate(rest), isoDuration(rest))
	}
	return 0
}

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
		host == "" && (start == 0 || strings.IndexByte(" :]", before[start-1]) >= 0) && !isAsserted(before) {
		return 1 + n
	}
	return 0
}

// id knows UUIDs, hashes, memory addresses, counts of seconds since 1970 and random names.
func id(before, text string) int {
	const uuid = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	if strings.HasPrefix(text, "00000000-0000-0000-0000-000000000000") { // an id that was never set is a value
		return 0
	}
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
		// testify prints unsigned numbers this way too.
		if n > len("0x12345678") || n >= len("0x123456") && !isAsserted(before) || strings.HasSuffix(before, "+") {
			return n
		}
	case digits(word) == n:
		inSeconds := n == 10 && !strings.HasSuffix(word, "00000")                             // a round number is no reading of a clock
		if (inSeconds || n == 13 || n == 16 || n == 19) && word[0] == '1' && word[1] >= '4' { // since 2014
			return numberAt(text, 0)
		}
	case hexDigits(word) == n && (n >= 12 || n >= 7 && changes > 0), n >= 8 && changes >= 3, suffix && n >= 5 && changes >= 2,
		suffix && (n == 5 || n >= 8) && strings.Trim(word, "bcdfghjklmnpqrstvwxz2456789") == "": // Kubernetes' alphabet
		return n
	}
	return 0
}

// shortenedID knows a UUID or a hash whose middle or end a runner replaced by dots, as in "fa7af1aa-424...-a2ba15dc13da".
func shortenedID(text string) int {
	const longest, shortest = 64, 8
	inID := func(c byte) bool { return isHex(c) || c == '-' }
	head := leading(text[:min(len(text), longest)], inID)
	rest, cut := strings.CutPrefix(text[head:], "...")
	if !cut {
		rest, cut = strings.CutPrefix(rest, "…")
	}
	if !cut {
		return 0
	}
	tail := leading(rest, inID)
	kept := text[:head] + rest[:tail]
	if len(kept) < shortest || leading(rest[tail:], isWordByte) > 0 ||
		!strings.ContainsAny(kept, "abcdefABCDEF") || !strings.ContainsAny(kept, "0123456789") {
		return 0
	}
	return len(text) - len(rest) + tail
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

var (
	labelsVolatile = wordSet("port pid tid goroutine thread hashcode lambda mockitomock")
	labelsValue    = wordSet("expected actual got want was received left right")
)

// labelled knows a number by the words around it, as in "port 8080" and "pid=7".
func labelled(before, text string) int {
	const longID = 9 // digits, as in Python's id()
	n, label := digits(text), lastWord(before)
	if labelsVolatile(label) || label == "id" && n >= longID || strings.HasPrefix(text[n:], ") panicked at ") { // a thread in Rust
		return n
	}
	return 0
}

// isAsserted reports whether what follows a text is an assertion's expected or actual value.
func isAsserted(before string) bool { return labelsValue(lastWord(before)) }

// lastWord returns, in lower case, the word that ends a text but for a few separators.
func lastWord(text string) string {
	const separators, longestWord = 6, 12
	from := max(len(text)-separators, 0)
	end := from + len(strings.TrimRight(text[from:], " \t=:-#$'"))
	start := end
	for start > max(end-longestWord, 0) && isLetter(text[start-1]) {
		start--
	}
	return strings.ToLower(text[start:end])
}
