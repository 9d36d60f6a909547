package secret

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
)

// ID masks the names of one test. It allocates only if there is something to mask.
// Unlike [Masker.Results], it cannot number tests that the mask makes alike.
func (m *Masker) ID(id testdelta.ID) testdelta.ID {
	return testdelta.ID{Suite: m.name(id.Suite), Name: m.name(id.Name), Key: m.name(id.Key), Scope: m.name(id.Scope)}
}

// Run masks a run's results and notes. It replaces those slices and does not write to them.
func (m *Masker) Run(run *testdelta.Run) {
	run.Results = m.Results(run.Results)
	run.Notes, _ = rewrite(run.Notes, func(_ int, note *string) (string, bool) {
		masked := m.Text(*note)
		return masked, masked != *note
	})
}

// Results returns results with all their text masked. It does not change its
// argument, and copies it only if there is something to mask.
//
// Tests whose names differ only in a secret stay apart: in the order given, the
// second gets " #2" after its name, and so on. A hash of the secret would make a
// test new whenever its token is renewed, and would give a weak password away.
func (m *Masker) Results(results []testdelta.Result) []testdelta.Result {
	const perGoroutine = 2048
	var (
		parts     = make([][]edit, min(runtime.GOMAXPROCS(0), len(results)/perGoroutine+1))
		searching sync.WaitGroup
	)
	search := func(n int) { parts[n] = m.edits(results, n*len(results)/len(parts), (n+1)*len(results)/len(parts)) }
	for n := 1; n < len(parts); n++ {
		searching.Go(func() { search(n) })
	}
	search(0)
	searching.Wait()

	edits := slices.Concat(parts...)
	if len(edits) == 0 {
		return results
	}
	var numbers numbering
	out := slices.Clone(results)
	for _, e := range edits {
		e.masked.ID = numbers.apart(results[e.at].ID, e.masked.ID)
		out[e.at] = *e.masked
	}
	return out
}

// edit is the masked form of the result at some position.
type edit struct {
	at     int
	masked *testdelta.Result
}

// edits finds the results from first up to end that hold a secret.
func (m *Masker) edits(results []testdelta.Result, first, end int) (edits []edit) {
	clean := &testdelta.Result{} // the last result that held no secret
	for i := first; i < end; i++ {
		r := &results[i]
		if m.repeats(r, clean) {
			continue
		}
		if masked, changed := m.result(r, clean); changed {
			edits = append(edits, edit{i, new(masked)})
		} else {
			clean = r
		}
	}
	return edits
}

// repeats reports whether r has a harmless name and no other text than clean has, as most passes do.
func (m *Masker) repeats(r, clean *testdelta.Result) bool {
	return r.Message == "" && r.Trace == "" && r.Fingerprint == nil && r.Retries == nil &&
		r.Suite == clean.Suite && r.File == clean.File && r.Scope == clean.Scope && r.Key == clean.Key && slices.Equal(r.Labels, clean.Labels) &&
		m.find(input{text: r.Name, isName: true}) == nil
}

// result masks r. What it shares with clean is not searched again.
func (m *Masker) result(r, clean *testdelta.Result) (masked testdelta.Result, changed bool) {
	masked = *r
	if r.Suite != clean.Suite {
		masked.Suite = m.name(r.Suite)
	}
	if r.File != clean.File {
		masked.File = m.name(r.File)
	}
	if r.Scope != clean.Scope {
		masked.Scope = m.name(r.Scope)
	}
	masked.Name, masked.Key = m.name(r.Name), m.name(r.Key)
	masked.Message, masked.Trace, masked.Fingerprint = m.Text(r.Message), m.Text(r.Trace), m.fingerprint(r.Fingerprint)

	var inRetries, inLabels bool
	masked.Retries, inRetries = rewrite(r.Retries, func(_ int, a *testdelta.Attempt) (testdelta.Attempt, bool) {
		b := *a
		b.Message, b.Fingerprint = m.Text(a.Message), m.fingerprint(a.Fingerprint)
		return b, b.Message != a.Message || b.Fingerprint != a.Fingerprint
	})
	masked.Labels, inLabels = rewrite(r.Labels, func(i int, l *testdelta.Label) (testdelta.Label, bool) {
		if i < len(clean.Labels) && *l == clean.Labels[i] {
			return *l, false
		}
		label := m.label(*l)
		return label, label != *l
	})
	return masked, inRetries || inLabels || masked.ID != r.ID || masked.File != r.File ||
		masked.Message != r.Message || masked.Trace != r.Trace || masked.Fingerprint != r.Fingerprint
}

// fingerprint returns f itself if it holds no secret.
func (m *Masker) fingerprint(f *testdelta.Fingerprint) *testdelta.Fingerprint {
	if f == nil {
		return nil
	}
	kind, lines := m.name(f.Kind), m.Text(f.Lines)
	places, inPlaces := rewrite(f.Places, func(_ int, p *testdelta.Place) (testdelta.Place, bool) {
		q := *p
		q.File, q.Function = m.name(p.File), m.name(p.Function)
		return q, q != *p
	})
	if !inPlaces && kind == f.Kind && lines == f.Lines {
		return f
	}
	masked := *f
	masked.Kind, masked.Lines, masked.Places = kind, lines, places
	return &masked
}

// label also masks a value that only its name shows to be secret, as in a property "db.password".
func (m *Masker) label(l testdelta.Label) testdelta.Label {
	l.Name, l.Value = m.name(l.Name), m.name(l.Value)
	if m.next(l.Name, 0) < 0 {
		return l
	}
	field := l.Name + `="` + l.Value + `"`
	for _, s := range m.find(input{text: field, isName: true}) {
		if s.start > len(l.Name) && strings.Trim(field[s.start:s.end], "*") != "" {
			l.Value = mask
		}
	}
	return l
}

// numbering tells apart the tests that have one identity once they are masked.
type numbering struct {
	numbers map[testdelta.ID]int // by the identity before masking
	counts  map[testdelta.ID]int // by the identity after it
}

func (n *numbering) apart(id, masked testdelta.ID) testdelta.ID {
	before, after := id.Identity(), masked.Identity()
	if before == after {
		return masked
	}
	if n.numbers == nil {
		n.numbers, n.counts = map[testdelta.ID]int{}, map[testdelta.ID]int{}
	}
	if n.numbers[before] == 0 {
		n.counts[after]++
		n.numbers[before] = n.counts[after]
	}
	if number := n.numbers[before]; number > 1 {
		suffix := " #" + strconv.Itoa(number)
		masked.Name += suffix
		if masked.Key != "" {
			masked.Key += suffix
		}
	}
	return masked
}

// rewrite returns items, or a copy with the items that change altered.
func rewrite[T any](items []T, change func(int, *T) (T, bool)) (out []T, changed bool) {
	out = items
	for i := range items {
		if item, edited := change(i, &items[i]); edited {
			if !changed {
				out, changed = slices.Clone(items), true
			}
			out[i] = item
		}
	}
	return out, changed
}
