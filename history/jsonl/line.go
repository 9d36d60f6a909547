package jsonl

import (
	"errors"
	"math"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// part is a line of an export.
type part struct {
	Schema     int               `json:"schema"`
	ID         string            `json:"id"`
	Env        string            `json:"env,omitempty"`
	Attempt    int               `json:"attempt"`
	Shard      shard             `json:"shard,omitzero"`
	Commit     string            `json:"commit,omitempty"`
	Parents    []string          `json:"parents,omitempty"`
	Committed  time.Time         `json:"committed,omitzero"`
	Branch     string            `json:"branch,omitempty"`
	Base       string            `json:"base,omitempty"`
	Fork       string            `json:"fork,omitempty"`
	Branched   bool              `json:"branched,omitzero"`
	Request    string            `json:"request,omitempty"`
	Dirty      bool              `json:"dirty,omitzero"`
	Partial    bool              `json:"partial,omitzero"`
	Imported   bool              `json:"imported,omitzero"`
	KeptAlone  bool              `json:"keptAlone,omitzero"`
	Recorded   time.Time         `json:"recorded"`
	Digest     uint64            `json:"digest,omitzero,string"` // JavaScript would round a number
	Metrics    map[string]metric `json:"metrics,omitempty"`
	ExitCode   int               `json:"exitCode,omitzero"`
	OwnCommits []uint32          `json:"ownCommits,omitempty"`
	Project    string            `json:"project,omitempty"`
	Repository []digest          `json:"repository,omitempty"`
	RedReports []digest          `json:"redReports,omitempty"`
	Written    time.Time         `json:"written,omitzero"`
	Config     string            `json:"config,omitempty"`
	Results    []result          `json:"results"`
	Removed    *removed          `json:"removed,omitzero"`
}

type shard struct {
	Index int `json:"index"`
	Total int `json:"total"`
}

type result struct {
	Suite       string           `json:"suite,omitempty"`
	Name        string           `json:"name"`
	Key         string           `json:"key,omitempty"`
	Scope       string           `json:"scope,omitempty"`
	Status      testdelta.Status `json:"status"`
	Duration    int64            `json:"durationNs,omitzero"`
	Ownerless   bool             `json:"ownerless,omitzero"`
	Cached      bool             `json:"cached,omitzero"`
	Muted       bool             `json:"muted,omitzero"`
	Flaky       bool             `json:"flaky,omitzero"`
	Message     string           `json:"message,omitempty"`
	File        string           `json:"file,omitempty"`
	Line        int32            `json:"line,omitzero"` // a history has room for no more
	Fingerprint *jsonFingerprint `json:"fingerprint,omitzero"`
	Judgement   *judgement       `json:"judgement,omitzero"`
	Retries     []attempt        `json:"retries,omitempty"`
	Labels      []label          `json:"labels,omitempty"`
}

type attempt struct {
	Status      testdelta.Status `json:"status"`
	Duration    int64            `json:"durationNs,omitzero"`
	Message     string           `json:"message,omitempty"`
	Fingerprint *jsonFingerprint `json:"fingerprint,omitzero"`
}

type label struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// digest is a hash. It is written as a string, since JavaScript would round a number.
type digest uint64

func (d digest) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(d), 10), nil }

func (d *digest) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	*d = digest(n)
	return err
}

func digests[To, From ~uint64](from []From) []To { return each(from, func(d From) To { return To(d) }) }

// metric is a number, or "NaN", "+Inf" or "-Inf", for which JSON has none.
type metric float64

func (m metric) MarshalJSONTo(enc *jsontext.Encoder) error {
	f := float64(m)
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return enc.WriteToken(jsontext.String(strconv.FormatFloat(f, 'g', -1, 64)))
	}
	return json.MarshalEncode(enc, f)
}

func (m *metric) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	token, err := dec.ReadToken()
	if err != nil {
		return err
	}
	f, err := strconv.ParseFloat(token.String(), 64)
	*m = metric(f)
	return err
}

func partOf(run *testdelta.Run) *part {
	return &part{
		Schema: schema, ID: run.ID, Env: run.Env, Attempt: run.Attempt, Shard: shard(run.Shard),
		Commit: run.Commit, Parents: run.Parents, Committed: run.Committed,
		Branch: run.Branch, Base: run.Base, Fork: run.Fork, Branched: run.Branched, Request: run.Request,
		Dirty: run.Dirty, Partial: run.Partial, Imported: run.Imported, Recorded: run.Recorded, Digest: run.Digest,
		ExitCode: run.ExitCode, OwnCommits: run.OwnCommits, Project: run.Project, KeptAlone: run.KeptAlone, Written: run.Written,
		Repository: digests[digest](run.Repository), RedReports: digests[digest](run.RedReports),
		Config: run.Config, Metrics: convert[metric](run.Metrics), Results: each(run.Results, resultOf),
	}
}

func parseExported(line []byte) ([]*testdelta.Run, error) {
	var p part
	if err := unmarshal(line, &p); err != nil {
		return nil, err
	}
	if p.ID == "" || p.Recorded.IsZero() {
		return nil, errors.New(`an exported run needs an "id" and the time it was "recorded"`)
	}
	info := testdelta.Info{
		ID: p.ID, Env: p.Env, Attempt: p.Attempt, Shard: testdelta.Shard(p.Shard),
		Commit: p.Commit, Parents: p.Parents, Committed: p.Committed,
		Branch: p.Branch, Base: p.Base, Fork: p.Fork, Branched: p.Branched, Request: p.Request,
		Dirty: p.Dirty, Partial: p.Partial, Imported: p.Imported, Recorded: p.Recorded, Digest: p.Digest,
		ExitCode: p.ExitCode, OwnCommits: p.OwnCommits, Project: p.Project, KeptAlone: p.KeptAlone,
		Repository: digests[uint64](p.Repository), RedReports: digests[uint64](p.RedReports),
		Metrics: convert[float64](p.Metrics),
	}
	run := &testdelta.Run{Info: info, Config: p.Config, Written: p.Written, Results: each(p.Results, result.model)}
	for i := 0; p.Schema == 1 && i < len(run.Results); i++ {
		fingerprint.MarkBrief(&run.Results[i])
	}
	return []*testdelta.Run{run}, nil
}

func resultOf(r testdelta.Result) result {
	return result{
		Suite: r.Suite, Name: r.Name, Key: r.Key, Scope: r.Scope, Status: r.Status, Duration: int64(r.Duration),
		Ownerless: r.Ownerless, Cached: r.Cached, Muted: r.Muted, Flaky: r.Flaky,
		Message: r.Message, File: r.File, Line: int32(r.Line), Fingerprint: fingerprintOf(r.Fingerprint), Judgement: judgementOf(r.Judgement),
		Retries: each(r.Retries, func(a testdelta.Attempt) attempt {
			return attempt{a.Status, int64(a.Duration), a.Message, fingerprintOf(a.Fingerprint)}
		}),
		Labels: each(r.Labels, func(l testdelta.Label) label { return label(l) }),
	}
}

func (r result) model() testdelta.Result {
	return testdelta.Result{
		ID: testdelta.ID{Suite: r.Suite, Name: r.Name, Key: r.Key, Scope: r.Scope}, Status: r.Status, Duration: time.Duration(r.Duration),
		Ownerless: r.Ownerless, Cached: r.Cached, Muted: r.Muted, Flaky: r.Flaky,
		Message: r.Message, File: r.File, Line: int(r.Line), Fingerprint: r.Fingerprint.model(), Judgement: r.Judgement.model(),
		Retries: each(r.Retries, func(a attempt) testdelta.Attempt {
			return testdelta.Attempt{Status: a.Status, Duration: time.Duration(a.Duration), Message: a.Message, Fingerprint: a.Fingerprint.model()}
		}),
		Labels: each(r.Labels, func(l label) testdelta.Label { return testdelta.Label(l) }),
	}
}

func each[From, To any](from []From, f func(From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = f(from[i])
	}
	return to
}

func convert[To, From ~float64](from map[string]From) map[string]To {
	to := make(map[string]To, len(from))
	for key, value := range from {
		to[key] = To(value)
	}
	return to
}
