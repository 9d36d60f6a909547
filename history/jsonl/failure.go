package jsonl

import (
	"time"

	"github.com/testdelta/testdelta"
)

// jsonFingerprint is a fingerprint in an export.
type jsonFingerprint struct {
	Kind   string  `json:"kind,omitempty"`
	Places []place `json:"places,omitempty"`
	Hashes []byte  `json:"hashes,omitempty"`
	Brief  bool    `json:"brief,omitzero"`
}

type place struct {
	File     string `json:"file"`
	Function string `json:"function,omitempty"`
	Line     int    `json:"line"`
	Text     uint32 `json:"text,omitzero"`
	Above    uint32 `json:"above,omitzero"`
}

func fingerprintOf(f *testdelta.Fingerprint) *jsonFingerprint {
	if f == nil {
		return nil
	}
	return &jsonFingerprint{f.Kind, each(f.Places, func(at testdelta.Place) place { return place(at) }), []byte(f.Hashes), f.Brief}
}

func (p *jsonFingerprint) model() *testdelta.Fingerprint {
	if p == nil {
		return nil
	}
	places := each(p.Places, func(at place) testdelta.Place { return testdelta.Place(at) })
	return &testdelta.Fingerprint{Kind: p.Kind, Places: places, Hashes: string(p.Hashes), Brief: p.Brief}
}

type judgement struct {
	Verdict  string `json:"verdict,omitempty"`
	Reported bool   `json:"reported,omitzero"`
	Since    *since `json:"since,omitzero"`
	Here     tries  `json:"here,omitzero"`
	AtBase   tries  `json:"atBase,omitzero"`
}

type since struct {
	ID       string    `json:"id"`
	Commit   string    `json:"commit,omitempty"`
	Recorded time.Time `json:"recorded,omitzero"`
}

type tries struct {
	Failed int `json:"failed"`
	Passed int `json:"passed"`
}

func judgementOf(j *testdelta.Judgement) *judgement {
	if j == nil {
		return nil
	}
	out := &judgement{Verdict: j.Verdict, Reported: j.Reported, Here: tries(j.Here), AtBase: tries(j.AtBase)}
	if j.Since != nil {
		out.Since = &since{j.Since.ID, j.Since.Commit, j.Since.Recorded}
	}
	return out
}

func (j *judgement) model() *testdelta.Judgement {
	if j == nil {
		return nil
	}
	out := &testdelta.Judgement{Verdict: j.Verdict, Reported: j.Reported, Here: testdelta.Tries(j.Here), AtBase: testdelta.Tries(j.AtBase)}
	if j.Since != nil {
		out.Since = &testdelta.Info{ID: j.Since.ID, Commit: j.Since.Commit, Recorded: j.Since.Recorded}
	}
	return out
}
