package testdelta

import (
	"strings"
	"time"
)

// ID names a test. It never depends on the report's file name, the shard, the
// order of tests or the machine.
type ID struct {
	// Suite is JUnit's classname, Go's package, hitspec's file, and so on.
	Suite string
	// Name is the rest of the test's path, parameters included.
	Name string
	// Key is set by formats that give a test an identity of their own, such as
	// Allure's history id. It then identifies the test whatever its name.
	Key string
	// Scope tells apart tests that have one suite and name. It is the test's file,
	// as a relative path with slashes, or "suite:NAME" or "id:ID", which a slash and
	// the file may follow. A result with no scope matches its namesakes in any scope.
	Scope string
}

// Identity returns the part of id that tells tests apart. Two results of one
// run belong to one test if their identities are equal.
func (id ID) Identity() ID {
	if id.Key != "" {
		return ID{Key: id.Key}
	}
	return id
}

// ScopeFile returns the file in id's scope, or "" if it has none.
func (id ID) ScopeFile() string {
	if strings.HasPrefix(id.Scope, "suite:") || strings.HasPrefix(id.Scope, "id:") {
		_, file, _ := strings.Cut(id.Scope, "/")
		return file
	}
	return id.Scope
}

// Unscoped returns the identity without its scope, which a test shares with its namesakes.
func (id ID) Unscoped() ID {
	id.Scope = ""
	return id.Identity()
}

// String returns the suite, a space and the name.
func (id ID) String() string {
	if id.Suite == "" {
		return id.Name
	}
	return id.Suite + " " + id.Name
}

// Result is the outcome of one test in one run.
type Result struct {
	ID
	Status Status

	// Ownerless marks a failure that no test owns and that stands for many: a
	// build failure, a suite-level error, a crashed host. Its Message holds
	// every error line, because those are compared one by one.
	Ownerless bool
	// Cached marks a result that the runner replayed without running the test.
	Cached bool
	// Muted and Flaky are the report's own flags: Allure's known or muted, and flaky.
	Muted, Flaky bool

	Duration time.Duration

	// Message says what went wrong, or why the test was skipped. A history keeps
	// its first lines, and hashes of the others.
	Message string
	// Trace is further failure text for people, such as a stack.
	Trace string

	// File and Line locate the failure, or else the test.
	File string
	Line int
	// Fingerprint tells this failure from others. Without one, Message, File and Line do.
	Fingerprint *Fingerprint
	// Judgement is what a gate decided about this failure, if that is known.
	Judgement *Judgement

	// Retries are the attempts that came before this one, oldest first.
	Retries []Attempt
	Labels  []Label
}

// Failure returns what went wrong in a red result.
func (r *Result) Failure() Failure {
	f := Failure{Status: r.Status, Ownerless: r.Ownerless, Message: r.Message, Fingerprint: r.Fingerprint, Judgement: r.Judgement}
	if f.Fingerprint == nil && r.Line > 0 {
		f.Fingerprint = &Fingerprint{Places: []Place{{File: r.File, Line: r.Line}}}
	}
	return f
}

// StandsForSuite reports whether a red result is of the kind that a runner lists
// only when it fails, such as a build or a class's set-up.
func (r *Result) StandsForSuite() bool { return r.Ownerless || r.Name == r.Suite }

// Attempt is one try of a test that was then run again.
type Attempt struct {
	Status   Status
	Duration time.Duration
	Message  string
	// Fingerprint is as in [Result].
	Fingerprint *Fingerprint
}

// Failure returns what went wrong in a red attempt.
func (a *Attempt) Failure() Failure {
	return Failure{Status: a.Status, Retried: true, Message: a.Message, Fingerprint: a.Fingerprint}
}

// Label is a tag or property that a report gives a test.
type Label struct{ Name, Value string }
