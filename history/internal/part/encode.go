package part

import (
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
)

// A part lists tests that its roster lacks by itself, up to this many or this
// share of the run. Past that, a new roster is cheaper.
const (
	fewExtras   = 32
	extrasShare = 0.03
)

// Encoded is a run as it is to be stored.
type Encoded struct {
	Header
	Data []byte
	// RosterData is the file of Header.Roster, if that is not the roster given to Encode.
	RosterData []byte
	// Names is equal for parts that have the same slots.
	Names uint64
}

// Encode turns a run into a part, which shares the given roster if that fits it. See [Header] for ahead.
func Encode(run *testdelta.Run, roster *Roster, ahead time.Time) *Encoded {
	e := &Encoded{Header: Header{Info: run.Info, Counts: run.Counts(), Written: run.Written, Ahead: ahead, duration: run.Duration()}}
	slots, names := e.arrange(run.Results, roster)
	marks := make([]byte, len(slots))
	var details, durations, record []byte
	for i, r := range slots {
		marks[i] = byte(markOf(r))
		if r == nil {
			continue
		}
		if marks[i]&markDetail != 0 {
			record = appendFingerprints(appendDetail(record[:0], r), r)
			details = appendText(details, record)
		}
		durations = appendDuration(durations, r.Duration)
	}
	e.Content, e.Slots = Content(run), len(slots)
	e.Names = xxhash.Sum64String(e.Roster) + xxhash.Sum64(names)
	b := appendText(append([]byte(partMagic), Version), e.encode())
	for _, s := range []section{names, packMarks(marks), pack(details), pack(durations), pack([]byte(run.Config))} {
		b = appendText(b, s)
	}
	e.Data = seal(b)
	return e
}

// arrange returns each slot's result, and the list of the slots that no roster names.
func (e *Encoded) arrange(results []testdelta.Result, roster *Roster) (slots []*testdelta.Result, extras section) {
	var (
		rows []row
		fits bool
	)
	if n := len(results); n > fewExtras && roster != nil && versionOf(roster.Data) == Version && roster.Len() <= 2*n {
		slots, rows, fits = roster.place(results, max(fewExtras, int(extrasShare*float64(n))))
	}
	if fits {
		e.Roster, e.Shared = roster.Hash, len(slots)
	} else {
		rows = rowsOf(results)
	}
	sorted := sortedRows(rows)
	slots = slices.Grow(slots, len(sorted))
	for _, s := range sorted {
		slots = append(slots, s.result)
	}
	if !fits && len(sorted) > fewExtras {
		e.RosterData = encodeRoster(packRows(sorted))
		e.Roster, e.Shared, sorted = HashOf(e.RosterData), len(sorted), nil
	}
	return slots, packRows(sorted)
}

// Content returns the [Header.Content] that a run is stored with. It covers only what
// format 1 kept, so that a run has one content in every format.
func Content(run *testdelta.Run) uint64 {
	b := appendMetrics(appendText(nil, run.Commit), run.Metrics)
	sum := xxhash.Sum64(b)
	for i := range run.Results {
		r := &run.Results[i]
		mark := markOf(r)
		b = appendText(appendText(appendText(b[:0], r.Suite), r.Name), r.Key)
		b = appendDuration(appendInt(b, int(mark)), r.Duration)
		if mark&markDetail != 0 {
			b = appendDetail(b, r)
		}
		sum += xxhash.Sum64(b)
	}
	return sum
}
