package part

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
)

// sample returns a run of n tests that uses every kind of mark.
func sample(n int) *testdelta.Run {
	run := &testdelta.Run{Info: testdelta.Info{
		ID: "r1", Env: "linux", Attempt: 2, Shard: testdelta.Shard{Index: 1, Total: 2}, Commit: "c2", Parents: []string{"c1"},
		Recorded: time.Unix(1_800_000_000, 0), Metrics: map[string]float64{"size": 1.5},
	}}
	for i := range n {
		r := testdelta.Result{
			ID:     testdelta.ID{Suite: fmt.Sprint("suite", i/8), Name: fmt.Sprint("test", i)},
			Status: testdelta.Status(i % 5), Duration: time.Duration(i) * 370 * time.Microsecond,
			Message: "want 2, got 3", File: "a_test.go", Line: i,
			Cached: i%7 == 2, Ownerless: i%10 == 4, Muted: i%11 == 3, Flaky: i%13 == 3,
		}
		if i%3 == 0 {
			r.Retries = []testdelta.Attempt{{Status: testdelta.Broken, Duration: time.Second, Message: "timeout"}}
			r.Labels = []testdelta.Label{{Name: "owner", Value: "shop"}}
			r.Fingerprint = &testdelta.Fingerprint{Kind: "AssertionError", Places: []testdelta.Place{{File: "a.py", Line: 3, Text: 7}}, Lines: "cause"}
			r.Judgement = &testdelta.Judgement{Verdict: "inherited", Since: &testdelta.Info{ID: "r0"}, Here: testdelta.Tries{Failed: 2}}
		}
		run.Results = append(run.Results, r)
	}
	return run
}

// unsealed returns a file without its checksum. The fuzz targets seal what they
// are given, or no mutation would get past the frame.
func unsealed(file []byte) []byte { return slices.Clone(file[:len(file)-8]) }

func FuzzDecode(f *testing.F) {
	shared := Encode(sample(40), nil, time.Time{})
	roster, err := DecodeRoster(shared.RosterData, shared.Roster)
	if err != nil {
		f.Fatal(err)
	}
	changed := sample(42)
	changed.Results = changed.Results[3:]
	for _, e := range []*Encoded{Encode(sample(0), nil, time.Time{}), Encode(sample(5), nil, time.Time{}), shared, Encode(changed, roster, time.Time{})} {
		f.Add(unsealed(e.Data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Decode(seal(slices.Clone(data)))
		if err != nil {
			return
		}
		if extras, err := p.Extras(); err == nil && p.Shared+extras.Len() != p.Slots {
			t.Errorf("%d shared names and %d extras for %d slots", p.Shared, extras.Len(), p.Slots)
		} else {
			readLabels(t, extras)
		}
		if p.Slots > 1<<16 {
			return // too slow to be worth it
		}
		marks := p.Marks(nil)
		durations, err := p.Durations(nil, marks)
		if err == nil && (len(durations) != p.Slots || slices.ContainsFunc(durations, func(d time.Duration) bool { return d < 0 })) {
			t.Errorf("durations %v for %d slots", durations, p.Slots)
		}
		var cache DetailCache
		for slot, m := range marks {
			if m == Absent {
				continue
			}
			var r testdelta.Result
			if p.Outcome(slot, m, &r, &cache) != nil {
				continue
			}
			if r.Status > testdelta.Broken {
				t.Errorf("slot %d has status %d", slot, r.Status)
			}
			if _, failed := slices.BinarySearch(p.Failed(), int32(slot)); len(r.Retries) > 0 && !failed {
				t.Errorf("slot %d was retried, but is not listed as failed", slot)
			}
		}
	})
}

func FuzzDecodeRoster(f *testing.F) {
	few := []testdelta.Result{sample(1).Results[0], {ID: testdelta.ID{Name: "b", Key: "k"}}}
	f.Add(unsealed(encodeRoster(packRows(sortedRows(rowsOf(few))))))
	f.Add(unsealed(Encode(sample(40), nil, time.Time{}).RosterData))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := seal(slices.Clone(data))
		roster, err := DecodeRoster(file, HashOf(file))
		if err != nil {
			return
		}
		readLabels(t, roster.List)
		again, err := decodeList(string(encodeList(roster.Len(), roster.At)))
		if err != nil || !slices.Equal(entriesOf(again), entriesOf(roster.List)) {
			t.Errorf("the entries changed when they were stored again: %v", err)
		}
		// Whatever a roster holds, a run that is offered it keeps all its results.
		p, err := Decode(Encode(sample(40), roster, time.Time{}).Data)
		if err != nil {
			t.Fatal(err)
		}
		if kept := slices.DeleteFunc(p.Marks(nil), func(m Mark) bool { return m == Absent }); len(kept) != 40 {
			t.Errorf("%d of 40 results were kept", len(kept))
		}
	})
}

func FuzzDecodeVerdicts(f *testing.F) {
	file, _ := Verdicts{7: sample(4).Results[3].Judgement, 8: {Reported: true}}.Encode()
	f.Add(unsealed(file))
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := DecodeVerdicts(seal(slices.Clone(data)))
		if err != nil {
			return
		}
		file, _ := v.Encode()
		if again, err := DecodeVerdicts(file); err != nil || len(again) != len(v) {
			t.Errorf("%d of %d verdicts were stored again: %v", len(again), len(v), err)
		}
	})
}

func entriesOf(list List) (entries []Entry) {
	for i := range list.Len() {
		entries = append(entries, list.At(i))
	}
	return entries
}

func readLabels(t *testing.T, list List) {
	t.Helper()
	for _, e := range entriesOf(list) {
		if n := len(e.Labels()); n > len(e.labels) {
			t.Errorf("%d labels from %d bytes", n, len(e.labels))
		}
	}
}

type reader struct {
	file []byte
	read func([]byte) error
}

// readers are the ways to read each of a run's files.
func readers() map[string]reader {
	e := Encode(sample(40), nil, time.Time{})
	verdicts, _ := Verdicts{7: sample(4).Results[3].Judgement}.Encode()
	return map[string]reader{
		"DecodeVerdicts":    {verdicts, func(b []byte) error { _, err := DecodeVerdicts(b); return err }},
		"Check of verdicts": {verdicts, Check},
		"Decode":            {e.Data, func(b []byte) error { _, err := Decode(b); return err }},
		"DecodeRoster":      {e.RosterData, func(b []byte) error { _, err := DecodeRoster(b, e.Roster); return err }},
		"Check of part":     {e.Data, Check},
		"Check of roster":   {e.RosterData, Check},
	}
}

func TestANewerVersionIsRefusedClearly(t *testing.T) {
	for name, r := range readers() {
		file := slices.Clone(r.file[:len(r.file)-8])
		file[len(partMagic)] = Version + 1
		err := r.read(seal(file))
		want := fmt.Sprintf("format version %d, and this testdelta reads up to version %d: upgrade testdelta", Version+1, Version)
		if err == nil || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestEveryCutAndFlippedBitIsRefused(t *testing.T) {
	for name, r := range readers() {
		if err := r.read(r.file); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for i := range r.file {
			flipped := slices.Clone(r.file)
			flipped[i] ^= 1 << (i % 8)
			if r.read(r.file[:i]) == nil || r.read(flipped) == nil {
				t.Errorf("%s: damage at byte %d went unnoticed", name, i)
			}
		}
	}
}

func TestAHugeDurationDoesNotOverflow(t *testing.T) {
	if d := durationOf(10_000_000_000_000 << 2); d < 0 {
		t.Errorf("got %v", d)
	}
}

func FuzzDecodeSummary(f *testing.F) {
	run := sample(5)
	p, err := Decode(Encode(run, nil, time.Time{}).Data)
	if err != nil {
		f.Fatal(err)
	}
	var s Summariser
	extras, err := p.Extras()
	if err != nil {
		f.Fatal(err)
	}
	s.AddPart(p, &List{}, &extras)
	s.EndRun(&testdelta.Summary{Info: run.Info})
	s.EndRun(nil)
	file, _ := s.Encode()
	f.Add(file[len(summaryMagic)+1 : len(file)-8])
	f.Fuzz(func(t *testing.T, body []byte) {
		summary, err := DecodeSummary(seal(append(append([]byte(summaryMagic), Version), body...)))
		if err != nil {
			return
		}
		for i := range summary.Runs() {
			summary.Run(i, &testdelta.PastRun{})
		}
		for _, r := range run.Results {
			_ = summary.Find(&r.ID, func(_ string, marks []Mark) {
				if len(marks) != summary.Runs() {
					t.Errorf("%d marks for %d runs", len(marks), summary.Runs())
				}
			})
		}
	})
}
