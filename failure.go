package testdelta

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

	// Hashes stand for the lines that a history did not keep as text.
	Hashes string
	// Brief marks a failure of which only the first lines, the file and the line
	// are known, as in history format 1.
	Brief bool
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
