// Package trace turns what a report says of a failure into its message, its
// place and its fingerprint, whatever the report's format.
//
// A line that the package does not know counts as part of the failure. Only
// what is known to be something else, such as a frame or a thread dump, is left out.
package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// Failure is what a report says of one failure. A text that the reader had to
// cut ends in [failtext.Mark].
type Failure struct {
	Type    string // of the exception, if the report has a field for it
	Message string // if empty, the first lines of Trace stand in
	Trace   string
	// Place is where the failure was raised, if the report has a field for it.
	Place testdelta.Place
	// Whole says that Message has every line of the failure, so that Trace gives only its kind and places.
	Whole bool
}

// Explain sets the Message of r from the failures of its test. If r is red, it
// also sets its Trace and Fingerprint, and its File and Line if a failure has a
// place. The Status and Ownerless of r must be set. Its ID and File help to tell
// the project's code from a library's.
//
// A Message that is too long ends in [failtext.Mark]. Its last line then does
// not count: the fingerprint's Lines have that line whole, and all that follow.
func Explain(r *testdelta.Result, failures ...Failure) {
	if !r.Status.Red() {
		var reasons []string
		for _, f := range failures {
			if f.Message == "" {
				f.Message = Gist(f.Trace, gistLines)
			}
			reasons = append(reasons, failtext.WithoutColors(f.Message))
		}
		r.Message = strings.Clone(failtext.Clip(strings.TrimSpace(strings.Join(reasons, "\n")), failtext.MaxMessage))
		return
	}
	s := summary{test: newTest(r)}
	for _, f := range failures {
		s.add(f)
	}
	limit := failtext.MaxMessage
	if r.Ownerless {
		limit = failtext.MaxOwnerless
	}
	message, rest := cutMessage(strings.TrimSpace(strings.Join(s.messages, "\n")), limit)
	r.Message, r.Trace = message, failtext.Clip(strings.Join(s.traces, "\n\n"), failtext.MaxTrace)
	r.Fingerprint = &testdelta.Fingerprint{
		Kind: s.kind, Places: s.places,
		Lines: joinLines(append(rest, s.lines...), failtext.MaxText-len(message), s.lost),
	}
	if len(s.places) > 0 {
		s.shown = s.places[0]
	}
	if s.shown.File != "" {
		r.File, r.Line = s.shown.File, s.shown.Line
	}
}

// Attempt returns r as an attempt that another followed.
func Attempt(r *testdelta.Result) testdelta.Attempt {
	return testdelta.Attempt{Status: r.Status, Duration: r.Duration, Message: r.Message, Fingerprint: r.Fingerprint}
}

// Fill gives a fingerprint to each red result and attempt that has none, and
// changes nothing else. File and Line are the place if the text has none.
func Fill(results []testdelta.Result) {
	for i := range results {
		r := &results[i]
		if r.Status.Red() && r.Fingerprint == nil {
			r.Fingerprint = Fingerprint(r, r.Message, r.Trace)
			if r.Fingerprint.Places == nil && r.Line > 0 {
				r.Fingerprint.Places = []testdelta.Place{{File: r.File, Line: r.Line}}
			}
		}
		for i := range r.Retries {
			if a := &r.Retries[i]; a.Status.Red() && a.Fingerprint == nil {
				a.Fingerprint = Fingerprint(r, a.Message, "")
			}
		}
	}
}

// Fingerprint returns what a trace adds to a message of r's test that stays as it is.
func Fingerprint(r *testdelta.Result, message, trace string) *testdelta.Fingerprint {
	s := summary{test: newTest(r)}
	if s.add(Failure{Message: message, Trace: trace}); strings.TrimSpace(message) == "" {
		s.lines = append(s.messages, s.lines...)
	}
	return &testdelta.Fingerprint{Kind: s.kind, Places: s.places, Lines: joinLines(s.lines, failtext.MaxText, s.lost)}
}

// maxPlaces bounds the places of a result.
const maxPlaces = 32

// summary gathers the failures of one result.
type summary struct {
	test
	kind                    string
	places                  []testdelta.Place
	shown                   testdelta.Place // for File and Line, if there is no place
	messages, lines, traces []string
	lost                    bool // some of the failure's text was not read
}

func (s *summary) add(f Failure) {
	f.Message, f.Trace = failtext.WithoutColors(f.Message), failtext.WithoutColors(f.Trace)
	message, trace := scanMessage(strings.TrimSpace(f.Message)), scanTrace(f.Trace)
	s.lost = s.lost || message.cut || trace.cut && !f.Whole

	kind := kindOf(f.Type, message, trace)
	if s.kind = cmp.Or(s.kind, kind); kind != s.kind && kind != "" {
		s.lines = append(s.lines, kind)
	} else if isPhrase(f.Type) && !strings.Contains(f.Message, f.Type) && !strings.Contains(f.Trace, f.Type) {
		s.lines = append(s.lines, f.Type)
	}

	s.addPlaces(f.Place, message, trace)
	s.messages = append(s.messages, s.raceLines(message, trace)...)
	said := message.message()
	if message.source == "" && !f.Whole {
		said = trace.gist(s.ownerless)
	}
	if said != "" {
		s.messages = append(s.messages, said)
	}
	if !f.Whole {
		s.lines = trace.appendLacking(s.lines, message, kind)
	}
	if strings.TrimSpace(f.Trace) == "" && message.hasDropped() {
		trace = message // people may still want what the message has lost
	}
	if short := withoutMessage(trace.shorten(s.test), message, kind); short != "" {
		s.traces = append(s.traces, short)
	}
}

// withoutMessage drops a message from the start of its trace, where its kind may lead it. The kind stays.
func withoutMessage(trace string, message *text, kind string) string {
	if message.source == "" || len(message.source) > failtext.MaxMessage || message.hasDropped() {
		return trace
	}
	for _, lead := range [...]string{"", kind + ": "} {
		rest, led := strings.CutPrefix(trace, lead)
		if rest, ok := strings.CutPrefix(rest, message.source); led && ok && (rest == "" || rest[0] == '\n') {
			return strings.TrimLeft(strings.TrimSuffix(lead, ": ")+rest, "\n")
		}
	}
	return trace
}

func (s *summary) addPlaces(given testdelta.Place, message, trace *text) {
	found := trace.places(s.test, message.source)
	if found == nil && given.Line > 0 {
		found = []testdelta.Place{given}
	}
	if found == nil {
		found = message.places(s.test, "")
	}
	if found == nil {
		if p := cmp.Or(trace.mentionedPlace(), message.mentionedPlace()); p.Line > 0 && !s.ownerless {
			found = []testdelta.Place{p}
		} else if s.shown.File == "" { // the first of many errors, as of a build, does not locate them all
			s.shown = testdelta.Place{File: strings.Clone(p.File), Line: p.Line}
		}
	}
	for _, p := range found {
		if len(s.places) < maxPlaces && !slices.ContainsFunc(s.places, func(q testdelta.Place) bool { return samePlace(p, q) }) {
			// Clones, or they would keep a long trace alive.
			s.places = append(s.places, testdelta.Place{File: s.fullPath(p.File), Function: strings.Clone(p.Function), Line: p.Line})
		}
	}
}

func samePlace(a, b testdelta.Place) bool {
	return a.Line == b.Line && (endsInPath(a.File, b.File) || endsInPath(b.File, a.File)) && (a.Line > 0 || a.Function == b.Function)
}
