package gate

import (
	"iter"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/listing"
)

// departed holds the red tests of the baseline run that this one lacks.
type departed struct {
	baseline *testdelta.PastRun
	byName   map[string][]*Test
	// byPath has those whose suite is an absolute path, under each end of it. It has
	// an empty entry where only namesakes that were not red have that end.
	byPath map[pathEnd][]*Test
	taken  map[*Test]bool
	// scoped has the red tests and their namesakes, by suite and name, if they have a scope.
	scoped map[testdelta.ID][]*Test
}

// maxNamesakes is how many tests of one suite and name are searched for a scope that fits.
const maxNamesakes = 64

type pathEnd struct{ name, end string }

func newDeparted(removed []*Test, baseline *testdelta.PastRun) departed {
	d := departed{baseline, map[string][]*Test{}, map[pathEnd][]*Test{}, map[*Test]bool{}, map[testdelta.ID][]*Test{}}
	for _, t := range removed {
		if d.wasRed(t) {
			d.byName[t.Name] = append(d.byName[t.Name], t)
		}
	}
	for _, t := range removed {
		if d.byName[t.Name] == nil {
			continue
		}
		if id := (testdelta.ID{Suite: t.Suite, Name: t.Name}); t.Scope != "" && len(d.scoped[id]) < maxNamesakes {
			d.scoped[id] = append(d.scoped[id], t)
		}
		for key := range pathEnds(t) {
			red := d.byPath[key]
			if d.wasRed(t) {
				red = append(red, t)
			}
			d.byPath[key] = red
		}
	}
	return d
}

// pathEnds yields the ends of a suite that is an absolute path, longest first.
func pathEnds(t *Test) iter.Seq[pathEnd] {
	return func(yield func(pathEnd) bool) {
		path := strings.ReplaceAll(strings.TrimPrefix(t.Suite, "file://"), `\`, "/")
		if strings.IndexByte(path, '/') != 0 && strings.Index(path, ":/") != 1 {
			return
		}
		for _, end, more := strings.Cut(path, "/"); more && yield(pathEnd{t.Name, end}); {
			_, end, more = strings.Cut(end, "/")
		}
	}
}

// candidates returns the red tests that t may have been. An absolute path changes with the
// checkout, so such a test can only have been one whose path ends most like its own.
func (d departed) candidates(t *Test) []*Test {
	if own := d.listedAs(t); own != nil {
		return d.withoutTaken(slices.DeleteFunc(own, func(old *Test) bool { return !d.wasRed(old) }))
	}
	for key := range pathEnds(t) {
		if red, ok := d.byPath[key]; ok {
			d.byPath[key] = d.withoutTaken(red)
			return d.byPath[key]
		}
	}
	if red, ok := d.byName[t.Name]; ok {
		d.byName[t.Name] = d.withoutTaken(red)
	}
	return d.byName[t.Name]
}

// listedAs returns the namesakes of t whose scope is the one that it would have beside them.
func (d departed) listedAs(t *Test) (own []*Test) {
	for _, old := range d.scoped[testdelta.ID{Suite: t.Suite, Name: t.Name}] {
		if t.Fingerprint != nil && listing.Fits(t.Fingerprint.ListedUnder, old.Scope) {
			own = append(own, old)
		}
	}
	return own
}

func (d departed) wasRed(t *Test) bool { return t.Status.Red() && t.Baseline.Run == d.baseline }

// withoutTaken drops the tests that were inherited from, among those that would be tried.
func (d departed) withoutTaken(red []*Test) []*Test {
	for i := 0; i < min(len(red), maxTried); {
		if d.taken[red[i]] {
			red[i] = red[0]
			red = red[1:]
		} else {
			i++
		}
	}
	return red
}
