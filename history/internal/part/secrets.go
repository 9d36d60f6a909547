package part

import (
	"slices"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/secret"
)

// secrets masks the well-known forms, which format 1 stored as they were.
var secrets = sync.OnceValue(func() *secret.Masker { return secret.In(nil) })

// maskTexts masks what a detail of format 1 holds, and reports whether that changed it.
func maskTexts(r *testdelta.Result) (changed bool) {
	mask := func(text *string) {
		masked := secrets().Text(*text)
		*text, changed = masked, changed || masked != *text
	}
	mask(&r.Message)
	mask(&r.File)
	for i := range r.Retries {
		mask(&r.Retries[i].Message)
	}
	return changed
}

// HoldsSecret reports whether the part's file has a secret that is masked only when it is read.
func (p *Part) HoldsSecret() bool {
	if p.version > 1 || p.UnpackDetails() != nil {
		return false
	}
	return listHoldsSecret(p.extras) || slices.ContainsFunc(p.details.texts, func(detail string) bool {
		var r testdelta.Result
		readTexts(&cursor[string]{rest: detail}, &r)
		return maskTexts(&r)
	})
}

// HoldsSecret is [Part.HoldsSecret] for a roster.
func (r *Roster) HoldsSecret() bool {
	body, err := unseal(r.Data, rosterMagic)
	return err == nil && versionOf(r.Data) == 1 && listHoldsSecret(body)
}

func listHoldsSecret(s section) bool {
	list, _ := unpackList(s, Version) // unmasked; a damaged list is found by whoever reads it
	for i := range list.Len() {
		e := list.At(i)
		if masked := secrets().Results([]testdelta.Result{{ID: e.ID, Labels: e.Labels()}}); entryOf(&masked[0]) != e {
			return true
		}
	}
	return false
}
