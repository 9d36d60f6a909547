package part

import (
	"cmp"
	"sort"

	"github.com/testdelta/testdelta"
)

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

// List is a sorted list of entries. It leaves them in their stored text, which
// takes a fifth of the memory, and none that the collector scans. The zero value is empty.
type List struct {
	text   string
	starts []entryStarts
}

// entryStarts says where an entry's texts start. The key follows the name. Zero stands for an empty text.
type entryStarts struct{ name, suite, labels, scope uint32 }

// Len returns the number of entries.
func (l *List) Len() int { return len(l.starts) }

// At returns the i-th entry.
func (l *List) At(i int) (e Entry) {
	at := l.starts[i]
	c := cursor[string]{rest: l.text[at.name:]}
	e.Name, e.Key = c.text(), c.text()
	e.Suite, e.labels, e.Scope = l.textAt(at.suite), l.textAt(at.labels), l.textAt(at.scope)
	return e
}

func (l *List) textAt(start uint32) string {
	if start == 0 {
		return ""
	}
	c := cursor[string]{rest: l.text[start:]}
	return c.text()
}

// Find returns the position of a test, or -1.
func (l *List) Find(id testdelta.ID) int {
	at := sort.Search(l.Len(), func(i int) bool {
		e := l.At(i)
		return e.compare(&Entry{ID: id}) >= 0
	})
	if at == l.Len() || l.At(at).ID != id {
		return -1
	}
	return at
}

// An entry has its suite, labels and scope only where they differ from the last entry's.
const (
	newSuite = 1 << iota
	newLabels
	newScope
)

// encodeList returns the text of a list of n entries.
func encodeList(n int, entry func(i int) Entry) []byte {
	b := appendInt(nil, n)
	var last Entry
	for i := range n {
		e := entry(i)
		changes := flag(e.Suite != last.Suite, newSuite) | flag(e.labels != last.labels, newLabels) | flag(e.Scope != last.Scope, newScope)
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
	return b
}

func decodeList(text string) (List, error) {
	c := cursor[string]{rest: text}
	n := c.count()
	if n > len(text)/3 {
		return List{}, ErrDamaged
	}
	skipText := func() (start uint32) {
		start = uint32(len(text) - len(c.rest))
		c.text()
		return start
	}
	starts := make([]entryStarts, n)
	var at entryStarts
	for i := range starts {
		changes := c.int()
		at.name = skipText()
		skipText()
		if changes&newSuite != 0 {
			at.suite = skipText()
		}
		if changes&newLabels != 0 {
			at.labels = skipText()
		}
		if changes&newScope != 0 {
			at.scope = skipText()
		}
		starts[i] = at
	}
	if err := c.end(); err != nil {
		return List{}, err
	}
	return List{text, starts}, nil
}

// unpackList reads a list from a file of the given format version.
func unpackList(s section, version int) (List, error) {
	text, err := s.text()
	if err != nil {
		return List{}, err
	}
	list, err := decodeList(text)
	if err != nil || version > 1 {
		return list, err
	}
	return decodeList(string(encodeList(list.Len(), func(i int) Entry {
		e := list.At(i)
		e.ID = secrets().ID(e.ID)
		return e
	})))
}

// size is the memory that the list holds, in bytes.
func (l *List) size() int { return len(l.text) + 16*len(l.starts) }
