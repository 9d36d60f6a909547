package part

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
)

// Header is what a part says about itself.
type Header struct {
	testdelta.Info
	Counts testdelta.Counts
	// Content is a hash of the results and the commit, whatever their order and encoding.
	Content uint64
	// Roster is the hash of the roster that names the first Shared slots, if any.
	Roster string
	Shared int
	// Slots is the number of the roster's entries and of the extras.
	Slots int
	// Written is that of [testdelta.Run].
	Written time.Time
	// Ahead is the latest time in the future that a part of the environment bore when this one was recorded.
	Ahead time.Time

	duration time.Duration // of all results; format 1 lacks it
}

// The header's flags.
const (
	flagDirty = 1 << iota
	flagPartial
	flagImported
	flagBranched
	flagKeptAlone
)

func flag(set bool, bit int) int {
	if set {
		return bit
	}
	return 0
}

func (h *Header) texts() []*string {
	return []*string{&h.ID, &h.Env, &h.Commit, &h.Branch, &h.Request, &h.Base, &h.Fork, &h.Roster}
}

func (h *Header) numbers() []*int {
	c := &h.Counts
	return []*int{&h.Shard.Index, &h.Shard.Total, &h.Shared, &c.Total, &c.Passed, &c.Failed, &c.Broken, &c.Skipped, &c.Unknown}
}

func (h *Header) encode() []byte {
	var b []byte
	for _, s := range h.texts() {
		b = appendText(b, *s)
	}
	for _, n := range h.numbers() {
		b = appendInt(b, *n)
	}
	b = appendInt(b, flag(h.Dirty, flagDirty)|flag(h.Partial, flagPartial)|flag(h.Imported, flagImported)|
		flag(h.Branched, flagBranched)|flag(h.KeptAlone, flagKeptAlone))
	for _, n := range []uint64{uint64(max(h.Attempt, 0)), micros(h.Recorded), micros(h.Committed), h.Digest, h.Content} {
		b = binary.AppendUvarint(b, n)
	}
	b = appendInt(b, len(h.Parents))
	for _, parent := range h.Parents {
		b = appendText(b, parent)
	}
	b = appendText(appendMetrics(b, h.Metrics), h.Project)
	b = binary.AppendUvarint(b, uint64(uint32(h.ExitCode)))
	b = binary.AppendUvarint(appendInt(appendDuration(b, h.duration), h.Slots), micros(h.Written))
	b = appendNumbers(appendNumbers(appendNumbers(b, h.Repository), h.OwnCommits), h.RedReports)
	return binary.AppendUvarint(b, micros(h.Ahead))
}

func appendMetrics(b []byte, metrics map[string]float64) []byte {
	b = appendInt(b, len(metrics))
	for _, key := range slices.Sorted(maps.Keys(metrics)) {
		b = binary.AppendUvarint(appendText(b, key), math.Float64bits(metrics[key]))
	}
	return b
}

func (h *Header) decode(text string, version int) error {
	c := cursor[string]{rest: text}
	for _, s := range h.texts() {
		*s = c.text()
	}
	for _, n := range h.numbers() {
		*n = c.int()
	}
	flags := c.int()
	h.Dirty, h.Partial, h.Imported = flags&flagDirty != 0, flags&flagPartial != 0, flags&flagImported != 0
	h.Branched, h.KeptAlone = flags&flagBranched != 0, flags&flagKeptAlone != 0
	h.Attempt, h.Recorded, h.Committed = int(c.uint()), timeOf(c.uint()), timeOf(c.uint())
	h.Digest, h.Content = c.uint(), c.uint()
	for range c.count() {
		h.Parents = append(h.Parents, c.text())
	}
	for range c.count() {
		if h.Metrics == nil {
			h.Metrics = map[string]float64{}
		}
		key := c.text()
		h.Metrics[key] = math.Float64frombits(c.uint())
	}
	if version > 1 {
		h.Project, h.ExitCode, h.duration = c.text(), int(int32(c.uint())), durationOf(c.uint())
		h.Slots, h.Written = c.int(), timeOf(c.uint())
		h.Repository, h.OwnCommits, h.RedReports = readNumbers[uint64](&c), readNumbers[uint32](&c), readNumbers[uint64](&c)
		h.Ahead = timeOf(c.uint())
	}
	return c.end()
}

// micros is a time in microseconds since 1970, or 0 for any that is not after that.
func micros(t time.Time) uint64 { return uint64(max(t.UnixMicro(), 0)) }

func timeOf(micros uint64) time.Time {
	if micros == 0 {
		return time.Time{}
	}
	return time.UnixMicro(int64(micros)).UTC()
}
