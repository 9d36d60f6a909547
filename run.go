package testdelta

import "time"

// Run is the results of one execution of a test suite in one environment.
type Run struct {
	Info
	Results []Result

	// Config is the text of the gate's configuration file, after a comment that names it.
	Config string
	// Written is when the latest of the RedReports was written, if that is known.
	Written time.Time

	// The other fields are facts about this machine, and are not stored.
	Ancestry Ancestry
	// Forge makes links to the repository and to CI runs.
	Forge Forge
	// Changed are the files that differ from Fork. It is nil if git cannot tell.
	Changed []ChangedFile
	// Edits are the files that make the work tree Dirty.
	Edits []string
	// Sources are the real paths of the files that the results were read from.
	Sources []string
	// Notes are remarks for whoever reads the verdict, such as a flag that
	// would read this report better.
	Notes []string
}

// ChangedFile is a file that a change adds, edits or deletes.
type ChangedFile struct {
	// Path starts at the top of the repository, and has slashes.
	Path string
	// Before is its text before the change. It is read only for files that may
	// hold tests, and only if the runner failed.
	Before string
}

// Counts counts the run's results by status.
func (r *Run) Counts() Counts {
	var c Counts
	for i := range r.Results {
		c.Add(r.Results[i].Status, 1)
	}
	return c
}

// Duration is the sum of the results' durations.
func (r *Run) Duration() (total time.Duration) {
	for i := range r.Results {
		total += r.Results[i].Duration
	}
	return total
}

// Info says which run this is and where it came from. All of it is optional.
type Info struct {
	// ID is shared by every environment, shard and attempt of a run.
	ID string
	// Env names the environment, such as a leg of a CI matrix. Each has its own baselines.
	Env string
	// Attempt counts reruns of one ID from 1. Zero means the first.
	Attempt int
	Shard   Shard

	Commit  string
	Parents []string // of Commit, first parent first
	// Committed is when Commit was made.
	Committed time.Time
	Branch    string
	// Request is the number of the pull or merge request under test.
	Request string
	// Dirty marks a work tree with edits on top of Commit.
	Dirty bool

	// Base is the branch that changes are measured against.
	Base string
	// Branched is set if Commit is not on Base.
	Branched bool
	// Fork is the commit whose runs would be the best baseline: where the run left
	// Base or, on Base itself, its parent. It is empty where git cannot tell.
	Fork string
	// OwnCommits are hashes of the commits that Base lacks, made so that they survive
	// a rebase. Branches that share one are related. It is nil if git cannot tell.
	OwnCommits []uint32

	// Project keeps a run apart from those of other projects in the same history.
	Project string
	// Repository has the marks by which a history knows the project again, such as
	// hashes of its first commit and of its remotes' addresses.
	Repository []uint64

	// ExitCode is the test runner's exit status.
	ExitCode int
	// Partial marks a run of some tests only: the others are not removed.
	Partial bool
	// Imported marks a run taken over from another tool's history.
	Imported bool
	// KeptAlone marks a run that a prune kept while it removed the runs that followed.
	// It is a baseline for its own commit only.
	KeptAlone bool
	// Recorded is when the run entered a history.
	Recorded time.Time

	// Digest is a hash of the reports' bytes, by which a history knows a run
	// without an ID when it meets it again.
	Digest uint64
	// RedReports are hashes of the report files that hold failures, by which a
	// history knows a report that was left from an earlier build.
	RedReports []uint64
	// Metrics are named measurements of the whole run.
	Metrics map[string]float64
}

// Ancestry is what git knows of the commits before a run.
type Ancestry struct {
	// Commits are [Info.Fork] and its first-parent ancestors, nearest first.
	// Where the fork is not known, they begin at the run's own parent.
	Commits []string
	// Complete is set if Commits reach the first commit of the repository.
	Complete bool
	// Made is when the fork was committed, if git has that commit.
	Made time.Time
	// BeforePush is where the base branch stood before the push that brought the run's
	// commit, if the CI system says so. A shallow clone may lack it.
	BeforePush string
}

// Shard is one of several pieces of a run. The zero value is the whole run.
type Shard struct {
	Index int // from 1
	Total int
}

// Whole reports whether the run is meant to hold every test: it is neither
// partial nor one shard of several.
func (i *Info) Whole() bool { return !i.Partial && i.Shard.Total <= 1 }

// SameCode reports whether two runs are known to have tested the same code: one
// clean commit or, with no commit to go by, two attempts of one run.
func (i *Info) SameCode(other *Info) bool {
	return !i.Dirty && !other.Dirty && i.Commit == other.Commit && (i.Commit != "" || i.ID != "" && i.ID == other.ID)
}

// OnBase reports whether the run tested a commit of the base branch, with no edits.
func (i *Info) OnBase() bool { return !i.Branched && !i.Dirty }

// When places a run in time by its commit, so that an old commit that is run again keeps its place.
func (i *Info) When() time.Time {
	if i.Committed.IsZero() {
		return i.Recorded
	}
	return i.Committed
}
