package history

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

const (
	partSuffix   = ".part"
	rosterSuffix = ".names"
	markerSuffix = ".pruned"
)

// partName is the name of a part's file. It holds enough to choose among
// thousands of runs without opening one, and sorts by time of recording:
//
//	time-run-env-commit-parent-line-shard-kind-roster-slots-checksum.part
//
// The time is in microseconds. Run, env, commit, first parent and line are tags
// of their texts. Kind is two letters, of which the second says whether the run
// is on the base branch.
type partName string

// The kinds of part.
const (
	kindWhole    = 'w'
	kindPartial  = 'p'
	kindDirty    = 'd'
	kindImported = 'i'
)

const (
	partNameLength = 109 + len(partSuffix)
	noCommit       = "000000000000"
	noRoster       = "00000000"
)

var errForeignName = errors.New("the name is not one that this testdelta writes: upgrade testdelta, or remove the file")

func nameOf(e *part.Encoded) partName {
	kind := kindWhole
	switch {
	case e.Dirty:
		kind = kindDirty
	case e.Imported:
		kind = kindImported
	case e.Partial:
		kind = kindPartial
	}
	place, parent, roster := 'm', noCommit, noRoster
	if e.Branched {
		place = 'b'
	}
	if len(e.Parents) > 0 {
		parent = commitTag(e.Parents[0])
	}
	if e.Roster != "" {
		roster = rosterTag(e.Roster)
	}
	return partName(fmt.Sprintf("%013x-%s-%s-%s-%s-%s-%s-%c%c-%s-%012x-%08x%s",
		e.Recorded.UnixMicro(), longTag(e.ID), shortTag(e.Env), commitTag(e.Commit), parent, lineTag(&e.Info),
		shardTag(e.Shard), kind, place, roster, e.Names>>16, uint32(xxhash.Sum64(e.Data)), partSuffix))
}

func (n partName) valid() bool {
	return len(n) == partNameLength && n[13] == '-' && strings.IndexByte("wpdi", n.kind()) >= 0 && plain(string(n))
}

// hashed reports whether a name is a hash and the given suffix.
func hashed(name, suffix string) bool {
	return len(name) == 32+len(suffix) && strings.HasSuffix(name, suffix) && plain(name)
}

// plain reports whether a name is safe in any store, as one from another machine may not be.
func plain(name string) bool {
	for i := range len(name) {
		if c := name[i]; c-'a' > 'z'-'a' && c-'0' > 9 && c != '-' && c != '.' {
			return false
		}
	}
	return true
}

func (n partName) run() string    { return string(n[14:26]) }
func (n partName) env() string    { return string(n[27:35]) }
func (n partName) runEnv() string { return string(n[14:35]) }
func (n partName) commit() string { return string(n[36:48]) }
func (n partName) parent() string { return string(n[49:61]) }
func (n partName) line() string   { return string(n[62:70]) }
func (n partName) shard() string  { return string(n[71:75]) }
func (n partName) kind() byte     { return n[76] }
func (n partName) onBase() bool   { return n[77] == 'm' && n.kind() != kindDirty }
func (n partName) roster() string { return string(n[79:87]) }
func (n partName) slots() string  { return string(n[88:100]) }

func (n partName) time() time.Time {
	micros, _ := strconv.ParseInt(string(n[:13]), 16, 64) // a name that is no number is the oldest
	return time.UnixMicro(micros).UTC()
}

func longTag(s string) string {
	const digits = "0123456789abcdef"
	var tag [12]byte
	sum := xxhash.Sum64String(s)
	for i := range tag {
		tag[i] = digits[sum>>(60-4*i)&15]
	}
	return string(tag[:])
}

func shortTag(s string) string { return longTag(s)[:8] }

func shardTag(s testdelta.Shard) string { return fmt.Sprintf("%04x", s.Index) }

func rosterTag(hash string) string { return hash[:len(noRoster)] }

func commitTag(commit string) string {
	if commit == "" {
		return noCommit
	}
	return longTag(commit)
}

// lineTag tags the line of work that a run belongs to: its pull request, or else its branch.
func lineTag(run *testdelta.Info) string {
	switch {
	case run.Request != "":
		return shortTag("#" + run.Request)
	case run.Branched:
		return shortTag(run.Branch)
	}
	return shortTag(run.Base)
}
