package flaky

import (
	"github.com/testdelta/testdelta"
)

// Scene is a run and its past, from which the cases of its failures are drawn.
// It lets a detector see what struck other tests. It is not safe for concurrent use.
type Scene struct {
	run        *testdelta.Run
	past       testdelta.Past
	signatures map[string]string
	strikes    map[sighting]map[string]strike // by signature
	answers    map[question]outages
}

// sighting is a run, or nil for the scene's own, and the first byte of some
// signatures. Most messages can be told from a signature by that alone.
type sighting struct {
	run     *testdelta.Earlier
	initial byte
}

// strike is what one signature did in one run.
type strike struct {
	tests, recovered, lasted int
	message                  string // the least of them
}

// NewScene returns the scene of a run.
func NewScene(run *testdelta.Run, past testdelta.Past) *Scene {
	return &Scene{run, past, map[string]string{}, map[sighting]map[string]strike{}, map[question]outages{}}
}

// Case returns the case of one of the run's red results.
func (s *Scene) Case(r *testdelta.Result) Case {
	c := Case{Result: r, Run: &s.run.Info, scene: s}
	if record := s.past.Of(r.ID); record != nil {
		c.Samples = record.Samples
	}
	c.Siblings = s.past.Siblings[r.Identity()]
	return c
}

// signature is [Signature], worked out once for each message. The scene may be nil.
func (s *Scene) signature(message string) string {
	if s == nil {
		return Signature(message)
	}
	sig, ok := s.signatures[message]
	if !ok {
		sig = Signature(message)
		s.signatures[message] = sig
	}
	return sig
}

// strike returns what a signature, which is not empty, did in an earlier run or, given nil, in the scene's own.
func (s *Scene) strike(run *testdelta.Earlier, sig string) strike {
	at := sighting{run, sig[0]}
	if s.strikes[at] == nil {
		s.strikes[at] = s.count(run, at.initial)
	}
	return s.strikes[at][sig]
}

func (s *Scene) count(run *testdelta.Earlier, initial byte) map[string]strike {
	var incidents []testdelta.Incident
	if run != nil {
		incidents = run.Incidents
	} else {
		for i := range s.run.Results {
			if r := &s.run.Results[i]; r.Status.Red() {
				incidents = append(incidents, testdelta.Incident{Message: r.Message})
			}
		}
	}
	strikes := map[string]strike{}
	for _, incident := range incidents {
		if m := incident.Message; m == "" || initial != '#' && m[0] > ' ' && m[0] != initial {
			continue
		}
		sig := s.signature(incident.Message)
		k := strikes[sig]
		if k.tests == 0 || incident.Message < k.message {
			k.message = incident.Message
		}
		if k.tests++; incident.Next == testdelta.Passed {
			k.recovered++
		} else if incident.Next.Red() {
			k.lasted++
		}
		strikes[sig] = k
	}
	return strikes
}
