package part

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/testdelta/testdelta"
)

// Mark is a slot's byte: a status in its low three bits, and flags.
type Mark byte

// Absent marks a slot of a shared roster whose test was not in the run.
const Absent Mark = 7

const (
	markCached = 8 << iota
	markOwnerless
	markMuted
	markFlaky
	markDetail
)

// Status returns the status of a slot that is not Absent.
func (m Mark) Status() testdelta.Status { return testdelta.Status(m & 7) }

// Outcome returns the status, or Unknown if the test was not really run.
func (m Mark) Outcome() testdelta.Status {
	if m.Cached() {
		return testdelta.Unknown
	}
	return m.Status()
}

// Cached reports whether the runner replayed the result.
func (m Mark) Cached() bool { return m&markCached != 0 }

func markOf(r *testdelta.Result) Mark {
	if r == nil {
		return Absent
	}
	return Mark(int(storable(r.Status)) | flag(r.Cached, markCached) | flag(r.Ownerless, markOwnerless) |
		flag(r.Muted, markMuted) | flag(r.Flaky, markFlaky) | flag(r.Status.Red() || len(r.Retries) > 0, markDetail))
}

func storable(s testdelta.Status) testdelta.Status {
	if s > testdelta.Broken {
		return testdelta.Unknown
	}
	return s
}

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
