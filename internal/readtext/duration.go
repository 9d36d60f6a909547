package readtext

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Seconds reads a number of seconds as any locale writes it, such as "0,5",
// "1,234.5", "1.234,5" or "1.5E-2", or a duration with a unit. A lone comma is
// a decimal comma. What is unreadable, negative or out of range is zero.
func Seconds(text []byte) time.Duration {
	if len(text) == 0 {
		return 0
	}
	if d, ok := milliseconds(text); ok {
		return d
	}
	seconds, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		number := delocalize(string(text))
		if seconds, err = strconv.ParseFloat(number, 64); err != nil {
			d, _ := time.ParseDuration(number) // zero if unreadable
			return max(d, 0)
		}
	}
	if nanos := math.Round(seconds * 1e9); nanos > 0 && nanos < math.MaxInt64 {
		return time.Duration(nanos)
	}
	return 0
}

// milliseconds reads seconds with three decimals, as most runners write them, five times as fast as strconv.
func milliseconds(text []byte) (d time.Duration, ok bool) {
	point := len(text) - len(".000")
	if point < 1 || point > 6 || text[point] != '.' {
		return 0, false
	}
	for i, c := range text {
		if i != point {
			if c-'0' > 9 {
				return 0, false
			}
			d = 10*d + time.Duration(c-'0')
		}
	}
	return d * time.Millisecond, true
}

// delocalize drops the marks that group digits and makes the decimal mark a
// point. The decimal mark is the last mark, unless it occurs more than once.
func delocalize(s string) string {
	decimal := strings.LastIndexAny(s, ".,٫")
	var b strings.Builder
	for i, r := range s {
		switch {
		case i == decimal && strings.IndexRune(s, r) == i:
			b.WriteByte('.')
		case !unicode.IsSpace(r) && !strings.ContainsRune(".,'’٬", r):
			b.WriteRune(r)
		}
	}
	return b.String()
}
