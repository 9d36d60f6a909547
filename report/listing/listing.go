// Package listing writes what was read or stored, without judging it: a run,
// the runs of a history, a test's timeline, a ranking of flaky tests, and the
// summary of a replay. Package html writes some of the same as web pages.
//
// Test names and messages are untrusted, and stay text in every listing.
package listing

// Console writes listings for a terminal or a CI log. The zero value shortens
// long lists and messages.
type Console struct {
	// All shortens nothing.
	All bool
}

// JSON writes each listing as one JSON document, with nothing left out. The
// zero value puts each item of a list on its own line.
type JSON struct {
	// OneLine writes the document on a single line.
	OneLine bool
}
