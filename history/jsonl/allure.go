package jsonl

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/allure"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// allureRun is a line of Allure's history.jsonl.
type allureRun struct {
	UUID      string                  `json:"uuid"`
	Timestamp int64                   `json:"timestamp"` // in milliseconds
	Results   map[string]allureResult `json:"testResults"`
	Metrics   map[string]*float64     `json:"metrics"` // JavaScript writes null for NaN
}

type allureResult struct {
	HistoryID   string  `json:"historyId"`
	Name        string  `json:"name"`
	FullName    string  `json:"fullName"`
	Environment string  `json:"environment"`
	Status      string  `json:"status"`
	Message     string  `json:"message"`
	Trace       string  `json:"trace"`
	Duration    float64 `json:"duration"` // in milliseconds
	Labels      []label `json:"labels"`
}

// parseAllure returns a run for each environment of a line that has results.
func parseAllure(line []byte, defaultEnv string) ([]*testdelta.Run, error) {
	var a allureRun
	if err := unmarshal(line, &a); err != nil {
		return nil, err
	}
	if a.UUID == "" || a.Timestamp == 0 {
		return nil, errors.New(`a run of Allure's needs a "uuid" and a "timestamp"`)
	}
	info := testdelta.Info{ID: name(a.UUID), Recorded: time.UnixMilli(a.Timestamp).UTC(), Imported: true, Metrics: map[string]float64{}}
	for key, value := range a.Metrics {
		if value != nil {
			info.Metrics[key] = *value
		}
	}
	byEnv := map[string]*testdelta.Run{}
	for _, key := range slices.Sorted(maps.Keys(a.Results)) {
		r := a.Results[key]
		if info.Env = name(r.Environment); info.Env == "" || info.Env == "default" {
			info.Env = defaultEnv
		}
		if byEnv[info.Env] == nil {
			byEnv[info.Env] = &testdelta.Run{Info: info}
		}
		byEnv[info.Env].Results = append(byEnv[info.Env].Results, r.result(key))
	}
	return slices.SortedFunc(maps.Values(byEnv), func(a, b *testdelta.Run) int { return cmp.Compare(a.Env, b.Env) }), nil
}

// result builds a message as package allure does, so that later reports match it.
func (a *allureResult) result(key string) testdelta.Result {
	r := testdelta.Result{Duration: jsonscan.Duration(a.Duration, time.Millisecond)}
	suite, title := allure.SplitName(a.FullName)
	title = readtext.MaskAddresses(cmp.Or(title, a.Name, key))
	r.ID = testdelta.ID{Suite: name(suite), Name: name(title), Key: name(cmp.Or(a.HistoryID, key))}
	_ = r.Status.UnmarshalText([]byte(a.Status)) // any other word is Unknown
	trace.Explain(&r, trace.Failure{Message: strings.TrimSpace(readtext.Clean(a.Message)), Trace: readtext.Clean(a.Trace)})
	for _, l := range a.Labels {
		if l.Name != "" && l.Name != "host" && l.Name != "thread" {
			r.Labels = append(r.Labels, testdelta.Label{Name: readtext.Name(l.Name), Value: readtext.Name(l.Value)})
		}
	}
	return r
}

func name(s string) string { return readtext.Name(readtext.Clean(s)) }
