// Package historytest is the conformance suite for implementations of
// [history.Store]. The built-in stores run it, and so should any other.
package historytest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/testdelta/testdelta/history"
)

// Run checks a kind of store, in subtests. Each calls open once, for a store
// that was never written to.
//
// A store may list names that no history could use, such as a folder's
// ".gitignore". It may also ignore a cancelled context, so that is not checked.
func Run(t *testing.T, open func(*testing.T) history.Store) {
	t.Helper()
	for _, c := range []struct {
		name  string
		check func(*testing.T, history.Store)
	}{
		{"StartsEmpty", startsEmpty},
		{"KeepsEveryByte", keepsEveryByte},
		{"TellsNamesApart", tellsNamesApart},
		{"PutsAgain", putsAgain},
		{"Deletes", deletes},
		{"ShowsOnlyWholeFiles", showsOnlyWholeFiles},
		{"ConcurrentWriters", concurrentWriters},
		{"ConcurrentShards", concurrentShards},
	} {
		t.Run(c.name, func(t *testing.T) { c.check(t, open(t)) })
	}
}

func startsEmpty(t *testing.T, s history.Store) {
	holds(t, s, nil)
	lacks(t, s, "a.part")
	if s.String() == "" {
		t.Error("String is empty, want where the store is")
	}
}

func keepsEveryByte(t *testing.T, s history.Store) {
	files := map[string][]byte{
		"nil.part":   nil,
		"empty.part": {},
		"text.part":  []byte("\xef\xbb\xbf'\\x00\r\n\x00\xff\n"),
		"large.part": noise(8 << 20),
	}
	for name, data := range files {
		buffer := slices.Clone(data)
		put(t, s, name, buffer)
		clear(buffer) // a store must have copied it
	}
	holds(t, s, files)
}

func tellsNamesApart(t *testing.T, s history.Store) {
	long := strings.Repeat("z", 127)
	files := map[string][]byte{}
	for _, name := range []string{"0", "00", "a", "a.b", "a-b", "ab", "-a", long + "0", long + "1"} {
		files[name] = []byte(name)
		put(t, s, name, files[name])
	}
	holds(t, s, files)
}

func putsAgain(t *testing.T, s history.Store) {
	data := noise(100)
	put(t, s, "a.part", data)
	put(t, s, "a.part", data)
	holds(t, s, map[string][]byte{"a.part": data})
}

func deletes(t *testing.T, s history.Store) {
	data := noise(100)
	remove := func() {
		if err := s.Delete(t.Context(), "a.part"); err != nil {
			t.Fatalf("Delete: %v", err)
		}
	}
	remove()
	put(t, s, "a.part", data)
	put(t, s, "b.part", data)
	remove()
	remove()
	lacks(t, s, "a.part")
	holds(t, s, map[string][]byte{"b.part": data})
	put(t, s, "a.part", data)
	holds(t, s, map[string][]byte{"a.part": data, "b.part": data})
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // never fails
	return data
}

func put(t *testing.T, s history.Store, name string, data []byte) {
	t.Helper()
	if err := s.Put(t.Context(), name, data); err != nil {
		t.Fatalf("Put(%q): %v", name, err)
	}
}

func lacks(t *testing.T, s history.Store, name string) {
	t.Helper()
	if _, err := s.Get(t.Context(), name); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Get(%q) of a missing file: error %v, want fs.ErrNotExist", name, err)
	}
}

// holds checks that the store has these files and no others.
func holds(t *testing.T, s history.Store, files map[string][]byte) {
	t.Helper()
	listed, err := s.List(t.Context())
	if err != nil {
		t.Fatalf("List: %v", err)
	}
	listed = slices.DeleteFunc(listed, func(name string) bool { return strings.HasPrefix(name, ".") })
	var want []string
	for name, data := range files {
		want = append(want, name)
		if err := readBack(t, s, name, data); err != nil {
			t.Error(err)
		}
	}
	if diff := cmp.Diff(want, listed, cmpopts.EquateEmpty(), cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Errorf("List (-want +got):\n%s", diff)
	}
}

func readBack(t *testing.T, s history.Store, name string, want []byte) error {
	got, err := s.Get(t.Context(), name)
	if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	if !bytes.Equal(got, want) {
		return fmt.Errorf("reading %s: its %d bytes are not the %d that were put", name, len(got), len(want))
	}
	return nil
}
