package part

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/testdelta/testdelta"
)

// Roster is a sorted list of tests. A name that repeats in a run has as many entries.
type Roster struct {
	// Hash names a roster that is stored by itself.
	Hash string
	// Data is its file.
	Data    []byte
	Entries []Entry
}

// Entry is what seldom changes about a test.
type Entry struct {
	testdelta.ID
	labels string // encoded, since few readers want them
}

func entryOf(r *testdelta.Result) Entry {
	var b []byte
	for _, l := range r.Labels {
		b = appendText(appendText(b, l.Name), l.Value)
	}
	return Entry{r.ID, string(b)}
}

// Labels returns the test's labels.
func (e *Entry) Labels() []testdelta.Label {
	var labels []testdelta.Label
	for c := (cursor[string]{rest: e.labels}); len(c.rest) > 0; {
		labels = append(labels, testdelta.Label{Name: c.text(), Value: c.text()})
	}
	return labels
}

func (e *Entry) compare(f *Entry) int {
	if c := cmp.Compare(e.Suite, f.Suite); c != 0 {
		return c
	}
	if c := cmp.Compare(e.Name, f.Name); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(e.Key, f.Key), cmp.Compare(e.Scope, f.Scope), cmp.Compare(e.labels, f.labels))
}

// An entry has its suite, labels and scope only where they differ from the last entry's.
const (
	newSuite = 1 << iota
	newLabels
	newScope
)

func packEntries(entries []Entry) section {
	b := appendInt(nil, len(entries))
	var last Entry
	for _, e := range entries {
		changes := 0
		if e.Suite != last.Suite {
			changes |= newSuite
		}
		if e.labels != last.labels {
			changes |= newLabels
		}
		if e.Scope != last.Scope {
			changes |= newScope
		}
		b = appendText(appendText(appendInt(b, changes), e.Name), e.Key)
		if changes&newSuite != 0 {
			b = appendText(b, e.Suite)
		}
		if changes&newLabels != 0 {
			b = appendText(b, e.labels)
		}
		if changes&newScope != 0 {
			b = appendText(b, e.Scope)
		}
		last = e
	}
	return pack(b)
}

func unpackEntries(buf []Entry, s section, version int) ([]Entry, error) {
	text, err := s.text()
	if err != nil {
		return nil, err
	}
	c := cursor[string]{rest: text}
	n := c.count()
	if n > len(text)/3 {
		return nil, ErrDamaged
	}
	entries := slices.Grow(buf[:0], n)[:n]
	var e Entry
	for i := range entries {
		changes := c.int()
		e.Name, e.Key = c.text(), c.text()
		if changes&newSuite != 0 {
			e.Suite = c.text()
		}
		if changes&newLabels != 0 {
			e.labels = c.text()
		}
		if changes&newScope != 0 {
			e.Scope = c.text()
		}
		if entries[i] = e; version == 1 {
			entries[i].ID = secrets().ID(e.ID)
		}
	}
	return entries, c.end()
}

// NewRoster returns the roster of exactly these results.
func NewRoster(results []testdelta.Result) *Roster { return encodeRoster(sortRows(rowsOf(results))) }

func encodeRoster(sorted []Entry) *Roster {
	data := seal(append(append([]byte(rosterMagic), Version), packEntries(sorted)...))
	return &Roster{HashOf(data), data, sorted}
}

// HashOf returns the hash that names a file.
func HashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// DecodeRoster reads the roster file that is stored under the given hash.
func DecodeRoster(data []byte, hash string) (*Roster, error) {
	body, err := unseal(data, rosterMagic)
	if err != nil {
		return nil, err
	}
	if HashOf(data) != hash {
		return nil, ErrDamaged
	}
	entries, err := unpackEntries(nil, body, versionOf(data))
	return &Roster{hash, data, entries}, err
}

// Find returns the position of a test among sorted entries, or -1.
func Find(entries []Entry, id testdelta.ID) int {
	at, _ := slices.BinarySearchFunc(entries, &Entry{ID: id}, func(e Entry, target *Entry) int { return e.compare(target) })
	if at == len(entries) || entries[at].ID != id {
		return -1
	}
	return at
}

// row is a result and its entry.
type row struct {
	Entry
	result *testdelta.Result
}

func rowsOf(results []testdelta.Result) []*row {
	block := make([]row, len(results))
	rows := make([]*row, len(results))
	for i := range results {
		block[i] = row{entryOf(&results[i]), &results[i]}
		rows[i] = &block[i]
	}
	return rows
}

func sortRows(rows []*row) []Entry {
	slices.SortFunc(rows, func(a, b *row) int { return a.compare(&b.Entry) })
	entries := make([]Entry, len(rows))
	for i, s := range rows {
		entries[i] = s.Entry
	}
	return entries
}

// place gives each result that the roster lists its slot, and returns the others.
func (r *Roster) place(rows []*row) (slots []*testdelta.Result, others []*row) {
	next := make(map[Entry]int, len(r.Entries))
	for i := range slices.Backward(r.Entries) {
		next[r.Entries[i]] = i
	}
	slots = make([]*testdelta.Result, len(r.Entries))
	for _, s := range rows {
		i, ok := next[s.Entry]
		if ok && slots[i] != nil { // a namesake took the slot
			i++
			if ok = i < len(slots) && r.Entries[i] == s.Entry; ok {
				next[s.Entry] = i
			}
		}
		if ok {
			slots[i] = s.result
		} else {
			others = append(others, s)
		}
	}
	return slots, others
}

// Size estimates the memory that the roster holds, in bytes.
func (r *Roster) Size() int { return len(r.Data) + 128*len(r.Entries) }
