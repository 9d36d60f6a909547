package fingerprint

import (
	"strings"
)

// dateOrTime knows "2026-03-01", "10:00:01.5" and the two together, with any time zone.
func dateOrTime(text string) int {
	if strings.HasPrefix(text, "0001-01-01") { // a time that was never set is a value
		return 0
	}
	for _, short := range [...]string{"9/9/2999", "9/99/2999", "99/9/2999"} {
		if fits(text, short) && digits(text[len(short):]) == 0 {
			return len(short)
		}
	}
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

var (
	isDay       = wordSet("Mon Tue Wed Thu Fri Sat Sun")
	isMonth     = wordSet("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
	isShortUnit = wordSet("ns us µs ms s m h") // only right after its number
	isUnit      = wordSet("ns µs ms s sec secs second seconds millis millisecond milliseconds nanos nanoseconds microseconds min mins minute minutes")
)

// namedDate knows dates such as "Mon, 3 Feb 2026" and "Feb 3", from the first name on.
func namedDate(text string) int {
	const longest = len("Mon, 03 Feb 2026")
	end, hasMonth, hasDay := 0, false, false
	for at := 0; at < min(len(text), longest); at += leading(text[at:], func(c byte) bool { return c == ' ' || c == ',' || c == '-' }) {
		word := text[at : at+leading(text[at:], isWordByte)]
		switch n := len(word); {
		case n == 3 && isMonth(word):
			hasMonth = true
		case n == 3 && at == 0 && isDay(word):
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

// duration knows "1m2.5s", "30 ms" and "5 seconds".
func duration(text string) int {
	const longest = 64 // so that a long row of dotted numbers is not read again from each of them
	text = text[:min(len(text), longest)]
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
		if unit := text[start : start+size]; !isUnit(strings.ToLower(unit)) && (start > at+n || !isShortUnit(unit)) {
			return at
		}
		switch end := start + size; {
		case digits(text[end:]) == 0:
			return end
		case start > at+n: // "3 s3 buckets"
			return at
		default:
			at = end
		}
	}
}

// isoDuration knows "PT7.5S" and "PT1M30S", as Java prints them.
func isoDuration(text string) int {
	if !fits(text, "PT9") {
		return 0
	}
	end := len("PT")
	for _, unit := range [...]string{"H", "M", "S"} {
		if n := numberAt(text, end); n > 0 && strings.HasPrefix(text[end+n:], unit) {
			end += n + len(unit)
		}
	}
	if leading(text[end:], isWordByte) > 0 {
		return 0
	}
	return end
}
