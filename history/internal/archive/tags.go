package archive

import (
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
)

// LongTag returns the tag of a run's id or of a commit.
func LongTag(s string) string {
	const digits = "0123456789abcdef"
	var tag [12]byte
	sum := xxhash.Sum64String(s)
	for i := range tag {
		tag[i] = digits[sum>>(60-4*i)&15]
	}
	return string(tag[:])
}

// ShortTag returns the tag of an environment or of a branch.
func ShortTag(s string) string { return LongTag(s)[:8] }

func shardTag(s testdelta.Shard) string { return fmt.Sprintf("%04x", s.Index) }

func rosterTag(hash string) string { return hash[:len(noRoster)] }

// CommitTag is [LongTag], or [NoCommit] for the empty string.
func CommitTag(commit string) string {
	if commit == "" {
		return NoCommit
	}
	return LongTag(commit)
}

// LineTag tags the line of work that a run belongs to: its pull request, or else its branch.
func LineTag(run *testdelta.Info) string {
	switch {
	case run.Request != "":
		return ShortTag("#" + run.Request)
	case run.Branched:
		return ShortTag(run.Branch)
	}
	return ShortTag(run.Base)
}

// NoProject is the project tag of format 1, and of a run with neither a project's name nor a repository's marks.
const NoProject = "r00000000"

// ProjectTag tags a run's project: by its name, or else by the first mark of its repository.
func ProjectTag(run *testdelta.Info) string {
	switch {
	case run.Project != "":
		return "n" + ShortTag(run.Project)
	case len(run.Repository) > 0:
		return MarkTag(run.Repository[0])
	}
	return NoProject
}

// MarkTag returns the project tag of the runs whose first mark this is.
func MarkTag(mark uint64) string { return fmt.Sprintf("r%08x", max(uint32(mark>>32)^uint32(mark), 1)) }

// Named reports whether a project tag is that of a name.
func Named(tag string) bool { return tag[0] == 'n' }
