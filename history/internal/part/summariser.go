package part

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/testdelta/testdelta"
)

// Summariser makes a [Summary], run by run. The zero value is empty.
type Summariser struct {
	runs    []byte
	count   int
	numbers map[summaryKey]int32
	rosters map[string][]int32 // the number of each entry's row
	rows    []summaryRow
	now     []Mark // by row
	marks   []Mark
}

type summaryKey struct {
	hash  [hashBytes]byte
	scope string
}

type summaryRow struct {
	summaryKey
	encoded []byte
	last    Mark
	since   int32 // the first run with that mark
}

// Rows returns the number of tests so far.
func (s *Summariser) Rows() int { return len(s.rows) }

func (s *Summariser) rowsOf(list *List) []int32 {
	if s.numbers == nil {
		s.numbers, s.rosters = map[summaryKey]int32{}, map[string][]int32{}
	}
	rows := make([]int32, list.Len())
	for i := range rows {
		e := list.At(i)
		key := summaryKey{testHash(&e.ID), e.Scope}
		n, ok := s.numbers[key]
		if !ok {
			n = int32(len(s.rows))
			s.numbers[key], s.rows, s.now = n, append(s.rows, summaryRow{summaryKey: key, last: Absent}), append(s.now, Absent)
		}
		rows[i] = n
	}
	return rows
}

// AddPart adds one part of the next run, given the entries of its slots.
func (s *Summariser) AddPart(p *Part, shared, extras *List) {
	own := s.rowsOf(extras)
	if _, known := s.rosters[p.Roster]; !known {
		s.rosters[p.Roster] = s.rowsOf(shared)
	}
	s.marks = p.Marks(s.marks)
	for slot, row := range slices.Concat(s.rosters[p.Roster], own) {
		switch mark, was := s.marks[slot], s.now[row]; {
		case mark == Absent || mark == was:
		case was != Absent || mark&markDetail != 0: // namesakes that differ, or a failure
			s.now[row] = Open
		default:
			s.now[row] = mark
		}
	}
}

// EndRun ends the run whose parts were added. A nil run is one that the summary does not cover.
func (s *Summariser) EndRun(run *testdelta.Summary) {
	var encoded []byte
	if run != nil {
		encoded = encodeRun(run)
	}
	for i, mark := range s.now {
		if row := &s.rows[i]; mark != row.last {
			row.endStretch(s.count)
			row.last = mark
		}
		s.now[i] = Absent
	}
	s.runs, s.count = appendText(s.runs, encoded), s.count+1
}

func (r *summaryRow) endStretch(runs int) {
	if times := runs - int(r.since); times > 0 {
		r.encoded, r.since = appendInt(appendInt(r.encoded, times), int(r.last)), int32(runs)
	}
}

// Encode returns the summary as a file, and the hash that names it. The Summariser must not be used after that.
func (s *Summariser) Encode() (data []byte, hash string) {
	slices.SortStableFunc(s.rows, func(a, b summaryRow) int { return bytes.Compare(a.hash[:], b.hash[:]) })
	var table, rows, row []byte
	starts := map[string]int{} // most tests have the same row
	for i := range s.rows {
		s.rows[i].endStretch(s.count)
		row = append(appendText(row[:0], s.rows[i].scope), s.rows[i].encoded...)
		start, ok := starts[string(row)]
		if !ok {
			start, starts[string(row)], rows = len(rows), len(rows), append(rows, row...)
		}
		table = binary.LittleEndian.AppendUint32(append(table, s.rows[i].hash[:]...), uint32(start))
	}
	data = appendText(append([]byte(summaryMagic), Version), append(appendInt(nil, s.count), s.runs...))
	data = seal(appendText(appendText(data, table), rows))
	return data, HashOf(data)
}

func encodeRun(run *testdelta.Summary) (b []byte) {
	for _, text := range []string{run.ID, run.Env, run.Commit, run.Branch, run.Base} {
		b = appendText(b, text)
	}
	b = binary.AppendUvarint(appendInt(b, flag(run.Partial, flagPartial)|flag(run.Imported, flagImported)), micros(run.Committed))
	for _, n := range []int{run.Counts.Total, run.Counts.Passed, run.Counts.Failed, run.Counts.Broken, run.Counts.Skipped, run.Counts.Unknown} {
		b = appendInt(b, n)
	}
	return b
}
