package testdelta

// Failure is one red result or attempt.
type Failure struct {
	Status Status
	// Retried is set if the test was run again, so that this was not its result.
	Retried bool
	// The other fields are those of [Result].
	Ownerless   bool
	Message     string
	Fingerprint *Fingerprint
	Judgement   *Judgement
}

// Fingerprint is what tells one failure from another, besides its message.
// Readers of reports fill it in. docs/verdicts.md says how it is compared.
type Fingerprint struct {
	// Kind is the type of the exception or assertion, if the report names one.
	Kind string
	// Places are where the failure was raised in the project's own code. Most
	// failures have one. A data race has its two accesses, and a Go test has one
	// for each line that reported something.
	Places []Place
	// Lines are the failure's lines that the message lacks, such as an
	// exception's causes. A history keeps only their hashes.
	Lines string

	// Hashes stand for all the failure's lines, where a history kept only some as text.
	Hashes string
	// Brief marks a failure of which only the first lines, the file and the line
	// are known, as in history format 1.
	Brief bool

	// The other fields tell a failure from that of a test with the same name. They are not stored.

	// FilesOfName are the sorted paths of the work tree's files that have the name
	// of the first place's file, if there are several.
	FilesOfName []string
	// ListedUnder are the project and the suites that the test's [ID.Scope] would
	// be made of, if its run had a namesake.
	ListedUnder []string
}

// Place is a line of source code.
type Place struct {
	// File is the path as the report gives it, which may be only its last element.
	File string
	// Function is the function's full name, if the report gives one.
	Function string
	Line     int
	// Text is a hash of the line's text, or 0 if the file could not be read.
	Text uint32
	// Above is a hash of the line above. It is set only if the file has Text more than once.
	Above uint32
}

// Judgement is what was decided about a failure. A history stores it, so that
// pruning or another detector never changes what was blocked.
type Judgement struct {
	// Verdict is that of package gate. It is empty in a judgement that a prune
	// wrote for a run that was never judged.
	Verdict string
	// Reported is set if this failure, or the streak that it continues, was not
	// excused as a flake. Only then can the next run inherit it.
	Reported bool
	// Since is the run in which the failure began, if that was an earlier one.
	// Only its ID, Commit and Recorded are kept.
	Since *Info
	// Here and AtBase count the test's runs on this code and at the base commit,
	// if it was run again.
	Here, AtBase Tries
}

// Tries counts how often a test failed and passed on one version of the code.
type Tries struct{ Failed, Passed int }
