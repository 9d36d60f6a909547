package history

import (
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
)

// partName is the name of a part's file. It holds enough to choose among
// thousands of runs without opening one, and sorts by time of recording:
//
//	time-run-env-commit-branch-shard-kind-slots-checksum.part
//
// The time is in microseconds; run, env, commit and branch are tags of their texts.
type partName string

// The kinds of part.
const (
	kindWhole    = 'w'
	kindPartial  = 'p'
	kindDirty    = 'd'
	kindImported = 'i'
)

const partNameLength = 14 + 13 + 9 + 13 + 9 + 5 + 2 + 13 + 8 + len(partSuffix)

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
	return partName(fmt.Sprintf("%013x-%s-%s-%s-%s-%s-%c-%012x-%08x%s",
		e.Recorded.UnixMicro(), longTag(e.ID), shortTag(e.Env), longTag(e.Commit), shortTag(e.Branch),
		shardTag(e.Shard), kind, e.Names>>16, uint32(xxhash.Sum64(e.Data)), partSuffix))
}

func (n partName) valid() bool {
	return len(n) == partNameLength && n[13] == '-' && strings.IndexByte("wpdi", n.kind()) >= 0
}

func (n partName) run() string    { return string(n[14:26]) }
func (n partName) env() string    { return string(n[27:35]) }
func (n partName) runEnv() string { return string(n[14:35]) }
func (n partName) shard() string  { return string(n[58:62]) }
func (n partName) kind() byte     { return n[63] }
func (n partName) slots() string  { return string(n[65:77]) }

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
