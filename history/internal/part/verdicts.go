package part

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
)

// The flags that start a judgement.
const (
	flagJudged = 1 << iota
	flagReported
	flagSince
	flagTries
)

func appendJudgement(b []byte, j *testdelta.Judgement) []byte {
	if j == nil {
		return append(b, 0)
	}
	tried := j.Here != testdelta.Tries{} || j.AtBase != testdelta.Tries{}
	b = appendInt(b, flagJudged|flag(j.Reported, flagReported)|flag(j.Since != nil, flagSince)|flag(tried, flagTries))
	if b = appendText(b, j.Verdict); j.Since != nil {
		b = binary.AppendUvarint(appendText(appendText(b, j.Since.ID), j.Since.Commit), micros(j.Since.Recorded))
	}
	if tried {
		b = appendInt(appendInt(appendInt(appendInt(b, j.Here.Failed), j.Here.Passed), j.AtBase.Failed), j.AtBase.Passed)
	}
	return b
}

func readJudgement(c *cursor[string]) *testdelta.Judgement {
	flags := c.int()
	if flags == 0 {
		return nil
	}
	j := &testdelta.Judgement{Verdict: c.text(), Reported: flags&flagReported != 0}
	if flags&flagSince != 0 {
		j.Since = &testdelta.Info{ID: c.text(), Commit: c.text(), Recorded: timeOf(c.uint())}
	}
	if flags&flagTries != 0 {
		j.Here, j.AtBase = testdelta.Tries{Failed: c.int(), Passed: c.int()}, testdelta.Tries{Failed: c.int(), Passed: c.int()}
	}
	return j
}

// Verdicts holds judgements that were made after their run was recorded, by [FailureKey].
type Verdicts map[uint64]*testdelta.Judgement

// FailureKey identifies a red result within one attempt of its run.
func FailureKey(attempt int, r *testdelta.Result) uint64 {
	b := appendInt(appendInt(nil, attempt), min(r.Line, 1<<31-1))
	for _, text := range []string{r.Suite, r.Name, r.Key, r.Scope, storedMessage(r)} {
		b = appendText(b, text)
	}
	return xxhash.Sum64(b)
}

// Encode returns the verdicts as a file, and the hash that names it.
func (v Verdicts) Encode() (data []byte, hash string) {
	var b []byte
	for _, key := range slices.Sorted(maps.Keys(v)) {
		b = appendJudgement(binary.AppendUvarint(b, key), v[key])
	}
	data = seal(append(append([]byte(verdictsMagic), Version), pack(b)...))
	return data, HashOf(data)
}

// DecodeVerdicts reads a file of verdicts.
func DecodeVerdicts(data []byte) (Verdicts, error) {
	body, err := unseal(data, verdictsMagic)
	if err != nil {
		return nil, err
	}
	text, err := section(body).text()
	v, c := Verdicts{}, cursor[string]{rest: text}
	for len(c.rest) > 0 {
		key := c.uint()
		v[key] = readJudgement(&c)
	}
	return v, cmp.Or(err, c.end())
}

// Size estimates the memory that the verdicts hold, in bytes.
func (v Verdicts) Size() int { return 512 * len(v) }

// Prefer returns the one of two judgements of a failure that stands, whatever their order: a
// gate's before a prune's, and one that blocked before one that did not. Either may be nil.
// A prune saw runs that are now gone, so an earlier start that it found is kept.
func Prefer(a, b *testdelta.Judgement) *testdelta.Judgement {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	rank := func(j *testdelta.Judgement) int { return flag(j.Verdict != "", 2) + flag(j.Reported, 1) }
	if cmp.Or(cmp.Compare(rank(a), rank(b)), slices.Compare(appendJudgement(nil, a), appendJudgement(nil, b))) < 0 {
		a, b = b, a
	}
	if b.Verdict == "" && b.Since != nil && (a.Since == nil || b.Since.Recorded.Before(a.Since.Recorded)) {
		a = new(*a)
		a.Since = b.Since
	}
	return a
}
