package view

import (
	"math"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
)

// Schema is the version of the JSON documents. Adding a field does not change it.
const Schema = 1

// Runs writes an object with the first run's identity and the counts of all the runs. why, if not
// empty, says why they were chosen.
func (e *Encoder) Runs(key string, runs []*testdelta.PastRun, why string) {
	e.Open(key, '{')
	if len(runs) > 0 {
		e.RunInfo(&runs[0].Info)
	}
	e.Counts(TotalCounts(runs))
	e.OptString("why", why)
	e.Close('}')
}

// RunInfo writes the members that identify a run.
func (e *Encoder) RunInfo(info *testdelta.Info) {
	e.OptString("id", info.ID)
	e.OptString("commit", info.Commit)
	e.OptString("branch", info.Branch)
	e.OptBool("partial", info.Partial)
}

// Counts writes the member "counts".
func (e *Encoder) Counts(c testdelta.Counts) {
	e.Open("counts", '{')
	e.Int("total", c.Total)
	for _, a := range ByStatus(c) {
		e.Int(a.Label, a.N)
	}
	e.Close('}')
}

// TestID writes the members that identify a test. It leaves out the ID's Key, which may be
// derived from masked parameters.
func (e *Encoder) TestID(id testdelta.ID, env string) {
	e.String("suite", id.Suite)
	e.String("name", id.Name)
	e.OptString("scope", id.Scope)
	e.OptString("env", env)
}

// Result writes a result's status, duration and failure.
func (e *Encoder) Result(r *testdelta.Result) {
	e.String("status", r.Status.String())
	e.OptDuration("durationMs", r.Duration)
	e.OptString("message", r.Message)
	if r.Fingerprint != nil {
		e.OptString("kind", r.Fingerprint.Kind)
	}
	e.OptString("file", r.File)
	e.OptInt("line", r.Line)
	e.OptInt("retries", len(r.Retries))
}

// StoredRun writes the members of a run in a history.
func (e *Encoder) StoredRun(info *testdelta.Info, counts testdelta.Counts) {
	e.RunInfo(info)
	e.OptString("env", info.Env)
	e.OptTime("recorded", info.Recorded)
	e.Counts(counts)
}

// Tally writes the members of a flaky test. Rates are from 0 to 1.
func (e *Encoder) Tally(t *flaky.Tally) {
	rate := func(key string, r float64) { e.Float(key, math.Round(r*1e4)/1e4) }
	e.TestID(t.ID, t.Env)
	e.OptStrings("owners", t.Owners)
	e.Int("flakes", t.Flakes)
	e.Int("runs", t.Runs)
	rate("rate", t.Rate)
	rate("rateLow", t.Low)
	rate("rateHigh", t.High)
	if t.LastSeen != nil {
		e.Open("lastSeen", '{')
		e.StoredRun(&t.LastSeen.Info, t.LastSeen.Counts)
		e.Close('}')
	}
	e.OptString("message", t.Message)
}
