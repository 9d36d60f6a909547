// Package conformance shows a conformance suite with known failures, held by
// package gatetest. The code under test is a parser of RFC 3339 timestamps.
package conformance

import "time"

// Parse reads an RFC 3339 timestamp. It strays from the RFC where [time.Parse]
// does: testdata/expected.txt lists the cases.
func Parse(text string) (time.Time, error) { return time.Parse(time.RFC3339, text) }
