package part

import (
	"encoding/binary"
	"math"
	"time"
)

// A duration is stored as a count of one of these units, which its low two bits pick.
var units = [4]time.Duration{time.Millisecond, 100 * time.Microsecond, 10 * time.Microsecond, time.Microsecond}

// appendDuration keeps whole milliseconds, and three digits below a tenth of a
// second, so that most durations take two bytes before compression.
func appendDuration(b []byte, d time.Duration) []byte {
	d = max(d, 0)
	u := 0
	for u < 3 && d < 100*units[u] && d%units[u] != 0 {
		u++
	}
	n := d.Round(units[u]) / units[u]
	for ; u > 0 && n%10 == 0; u-- { // one value has one code
		n /= 10
	}
	return binary.AppendUvarint(b, uint64(n)<<2|uint64(u))
}

func durationOf(code uint64) time.Duration {
	return min(time.Duration(code>>2), math.MaxInt64/units[code&3]) * units[code&3]
}
