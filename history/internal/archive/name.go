package archive

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta/history/internal/part"
)

// Name is the name of a part's file. It holds enough to choose among
// thousands of runs without opening one, and sorts by time of recording:
//
//	time-run-env-commit-parent-line-shard-kind-roster-slots-checksum-project.part
//
// The time is in microseconds. Run, env, commit, first parent and line are tags
// of their texts. Kind is two letters, of which the second says whether the run
// is on the base branch. Format 1 has no project.
type Name string

// The kinds of part.
const (
	Whole    = 'w'
	Partial  = 'p'
	Dirty    = 'd'
	Imported = 'i'
)

// The lengths of a part's name in each format.
const (
	nameLength1 = 109 + len(partSuffix)
	nameLength2 = nameLength1 + 1 + len(NoProject)
)

// NoCommit is the tag of no commit.
const NoCommit = "000000000000"

const noRoster = "00000000"

// MaxShards is what a name has room for.
const MaxShards = 0xffff

var errForeignName = errors.New("the name is not one that this testdelta writes: upgrade testdelta, or remove the file")

// runEnvLength is the length of the tags of a run and an environment, with a dash between them.
const runEnvLength = 21

func nameOf(e *part.Encoded) Name {
	kind := Whole
	switch {
	case e.Dirty:
		kind = Dirty
	case e.Imported:
		kind = Imported
	case e.Partial:
		kind = Partial
	}
	place, parent, roster := 'm', NoCommit, noRoster
	if e.Branched {
		place = 'b'
	}
	if len(e.Parents) > 0 {
		parent = CommitTag(e.Parents[0])
	}
	if e.Roster != "" {
		roster = rosterTag(e.Roster)
	}
	return Name(fmt.Sprintf("%013x-%s-%s-%s-%s-%s-%s-%c%c-%s-%012x-%08x-%s%s",
		e.Recorded.UnixMicro(), LongTag(e.ID), ShortTag(e.Env), CommitTag(e.Commit), parent, LineTag(&e.Info),
		shardTag(e.Shard), kind, place, roster, e.Names>>16, uint32(xxhash.Sum64(e.Data)), ProjectTag(&e.Info), partSuffix))
}

func (n Name) valid() bool {
	return (len(n) == nameLength1 || len(n) == nameLength2) && n[13] == '-' && strings.IndexByte("wpdi", n.Kind()) >= 0 && plain(string(n))
}

// Run returns the tag of the run's id.
func (n Name) Run() string { return string(n[14:26]) }

// Env returns the tag of the environment.
func (n Name) Env() string { return string(n[27:35]) }

// Commit returns the tag of the commit.
func (n Name) Commit() string { return string(n[36:48]) }

// Parent returns the tag of the commit's first parent.
func (n Name) Parent() string { return string(n[49:61]) }

// Line returns the [LineTag].
func (n Name) Line() string { return string(n[62:70]) }

// Kind returns [Whole], [Partial], [Dirty] or [Imported].
func (n Name) Kind() byte { return n[76] }

// OnBase reports whether the run tested a commit of the base branch, with no edits.
func (n Name) OnBase() bool { return n[77] == 'm' && n.Kind() != Dirty }

// Project returns the [ProjectTag].
func (n Name) Project() string {
	if len(n) == nameLength1 {
		return NoProject
	}
	return string(n[110:119])
}

// key is the same for every encoding of one part, such as before and after an export.
func (n Name) key() string { return string(n[:36]) + n.shard() + "-" + n.Project() }

func (n Name) runEnv() string { return string(n[14:35]) }
func (n Name) shard() string  { return string(n[71:75]) }
func (n Name) roster() string { return string(n[79:87]) }
func (n Name) slots() string  { return string(n[88:100]) }

// Time returns when the part was recorded.
func (n Name) Time() time.Time {
	var micros int64
	for _, c := range []byte(n[:13]) {
		micros = micros<<4 | int64(c&15+c>>6*9)&15 // a hexadecimal digit, without a branch
	}
	return time.UnixMicro(micros).UTC()
}
