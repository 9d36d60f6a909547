package part

import (
	"encoding/binary"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// The limits on a fingerprint.
const maxKind, maxPlaces = 500, 64

// appendDetail writes the text that is kept of a result that is red or was retried.
func appendDetail(b []byte, r *testdelta.Result) []byte {
	b = appendInt(appendText(appendText(b, storedMessage(r)), r.File), min(r.Line, 1<<31-1))
	b = appendInt(b, len(r.Retries))
	for _, a := range r.Retries {
		b = appendText(appendDuration(appendInt(b, int(storable(a.Status))), a.Duration), failtext.Excerpt(a.Message))
	}
	return b
}

func storedMessage(r *testdelta.Result) string {
	if !r.Status.Red() {
		return ""
	}
	return fingerprint.StoredMessage(r.Message, r.Ownerless)
}

// appendFingerprints writes what format 2 adds to a detail: the fingerprint of
// each red attempt and, if the result is red, its fingerprint and judgement.
func appendFingerprints(b []byte, r *testdelta.Result) []byte {
	for i := range r.Retries {
		if a := &r.Retries[i]; a.Status.Red() {
			b = appendFingerprint(b, a.Failure(), 0)
		}
	}
	if r.Status.Red() {
		b = appendJudgement(appendFingerprint(b, r.Failure(), r.Line), r.Judgement)
	}
	return b
}

// readTexts reads what appendDetail writes.
func readTexts(c *cursor[string], r *testdelta.Result) {
	r.Message, r.File, r.Line = c.text(), c.text(), c.int()
	for range c.count() {
		status := storable(testdelta.Status(c.int()))
		r.Retries = append(r.Retries, testdelta.Attempt{Status: status, Duration: durationOf(c.uint()), Message: c.text()})
	}
}

func readDetail(detail string, version int, r *testdelta.Result) error {
	c := cursor[string]{rest: detail}
	if readTexts(&c, r); version == 1 {
		maskTexts(r)
		fingerprint.MarkBrief(r)
		return c.end()
	}
	for i := range r.Retries {
		if a := &r.Retries[i]; a.Status.Red() {
			a.Fingerprint = readFingerprint(&c)
		}
	}
	if r.Status.Red() {
		r.Fingerprint = readFingerprint(&c)
		r.Judgement = readJudgement(&c)
	}
	return c.end()
}

// A fingerprint starts with one of these.
const (
	noFingerprint = iota
	wholeFingerprint
	briefFingerprint
)

// appendFingerprint takes the line of the failure's result too, which would count as its place if it had no fingerprint.
func appendFingerprint(b []byte, failure testdelta.Failure, line int) []byte {
	f := fingerprint.Stored(&failure)
	switch {
	case f.Brief:
		b = append(b, briefFingerprint)
	case f.Kind == "" && f.Hashes == "" && len(f.Places) == 0 && line <= 0:
		return append(b, noFingerprint)
	default:
		b = append(b, wholeFingerprint)
	}
	places := f.Places[:min(len(f.Places), maxPlaces)]
	b = appendInt(appendText(appendText(b, failtext.Clip(f.Kind, maxKind)), f.Hashes), len(places))
	for _, at := range places {
		b = appendInt(appendText(appendText(b, at.File), at.Function), min(at.Line, 1<<31-1))
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(at.Text)), uint64(at.Above))
	}
	return b
}

func readFingerprint(c *cursor[string]) *testdelta.Fingerprint {
	form := c.int()
	if form == noFingerprint {
		return nil
	}
	f := &testdelta.Fingerprint{Brief: form == briefFingerprint, Kind: c.text(), Hashes: c.text()}
	for range c.count() {
		f.Places = append(f.Places, testdelta.Place{File: c.text(), Function: c.text(), Line: c.int(), Text: uint32(c.uint()), Above: uint32(c.uint())})
	}
	return f
}
