package view

import (
	"github.com/testdelta/testdelta"
)

// Schema is the version of the JSON documents. Adding a field does not change it.
const Schema = 1

func (e *Encoder) Runs(key string, runs []*testdelta.PastRun, why string) {
	e.Open(key, '{')
	if len(runs) > 0 {
		e.RunInfo(&runs[0].Info)
	}
	e.Counts(TotalCounts(runs))
	e.OptString("why", why)
	e.Close('}')
}

func (e *Encoder) RunInfo(info *testdelta.Info) {
	e.OptString("id", info.ID)
	e.OptString("commit", info.Commit)
	e.OptString("branch", info.Branch)
	e.OptBool("partial", info.Partial)
}

func (e *Encoder) Counts(c testdelta.Counts) {
	e.Open("counts", '{')
	e.Int("total", c.Total)
	for _, a := range ByStatus(c) {
		e.Int(a.Label, a.N)
	}
	e.Close('}')
}

// TestID leaves out the ID's Key, which may be derived from masked parameters.
func (e *Encoder) TestID(id testdelta.ID, env string) {
	e.String("suite", id.Suite)
	e.String("name", id.Name)
	e.OptString("scope", id.Scope)
	e.OptString("env", env)
}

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
