package part

import (
	"bytes"
	"encoding/binary"
	"sort"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
)

// A summary's table has a record for each test and scope: part of a hash, and where its row begins.
const (
	hashBytes   = 6
	recordBytes = hashBytes + 4
)

// Open is the mark, in a summary, of a result that can only be read from its part.
const Open Mark = markDetail

// Summary has every test's mark in each of some runs. It is searched without being decoded.
type Summary struct {
	runs        []string // encoded
	table, rows []byte
	size        int
}

// testHash leaves out the scope, as tests match although their scopes differ.
func testHash(id *testdelta.ID) (hash [hashBytes]byte) {
	var room [256]byte
	b := appendText(room[:0], id.Key)
	if id.Key == "" {
		b = appendText(appendText(b, id.Suite), id.Name)
	}
	copy(hash[:], binary.BigEndian.AppendUint64(room[:0], xxhash.Sum64(b)))
	return hash
}

// DecodeSummary reads a summary. It refers to data, which must not change.
func DecodeSummary(data []byte) (*Summary, error) {
	body, err := unseal(data, summaryMagic)
	if err != nil {
		return nil, err
	}
	c := cursor[[]byte]{rest: body}
	runs, s := cursor[string]{rest: string(c.text())}, &Summary{table: c.text(), rows: c.text(), size: len(data)}
	s.runs = make([]string, runs.count())
	for i := range s.runs {
		s.runs[i] = runs.text()
	}
	if c.end() != nil || runs.end() != nil || len(s.table)%recordBytes != 0 {
		return nil, ErrDamaged
	}
	return s, nil
}

// Size estimates the memory that the summary holds, in bytes.
func (s *Summary) Size() int { return 2 * s.size }

// Runs returns the number of runs.
func (s *Summary) Runs() int { return len(s.runs) }

// Covers reports whether the summary has the marks of its i-th run.
func (s *Summary) Covers(i int) bool { return s.runs[i] != "" }

// Run fills in what is kept of the i-th run, besides its marks.
func (s *Summary) Run(i int, run *testdelta.PastRun) {
	c := cursor[string]{rest: s.runs[i]}
	run.ID, run.Env, run.Commit, run.Branch, run.Base = c.text(), c.text(), c.text(), c.text(), c.text()
	flags := c.int()
	run.Partial, run.Imported, run.Committed = flags&flagPartial != 0, flags&flagImported != 0, timeOf(c.uint())
	run.Counts = testdelta.Counts{Total: c.int(), Passed: c.int(), Failed: c.int(), Broken: c.int(), Skipped: c.int(), Unknown: c.int()}
}

// Find calls visit with each scope in which the runs have a test, and with its mark in each run.
func (s *Summary) Find(id *testdelta.ID, visit func(scope string, marks []Mark)) error {
	hash, n := testHash(id), len(s.table)/recordBytes
	hashAt := func(i int) []byte { return s.table[i*recordBytes:][:hashBytes] }
	for i := sort.Search(n, func(i int) bool { return bytes.Compare(hashAt(i), hash[:]) >= 0 }); i < n && bytes.Equal(hashAt(i), hash[:]); i++ {
		start := uint64(binary.LittleEndian.Uint32(s.table[i*recordBytes+hashBytes:]))
		c := cursor[[]byte]{rest: s.rows[min(start, uint64(len(s.rows))):]}
		scope, marks := string(c.text()), make([]Mark, 0, len(s.runs))
		for len(marks) < len(s.runs) {
			times, mark := c.int(), Mark(c.int())
			if times == 0 || times > len(s.runs)-len(marks) || mark != Absent && mark.Status() > testdelta.Broken {
				return ErrDamaged
			}
			for range times {
				marks = append(marks, mark)
			}
		}
		visit(scope, marks)
	}
	return nil
}
