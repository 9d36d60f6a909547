package testdelta

import (
	"cmp"
	"regexp"
	"strings"
)

// Names keeps a test's history together when its name changes. It applies when
// runs are compared, never to what is stored, so it reaches old runs too and can
// be undone. The zero value changes nothing.
type Names struct {
	// Masks match the parts of names that differ from run to run, such as a seed.
	Masks []*regexp.Regexp
	// Renames apply in order, before the masks.
	Renames []Rename
}

// Rename says that tests are now known by another suite or name. An empty Suite
// or Name in From matches any, and in To leaves it as it is.
type Rename struct{ From, To ID }

// Of returns the name that a test is known by. A test that is renamed or masked
// loses any key that its format gave it, since the key changed with the name.
func (n Names) Of(id ID) ID {
	for _, r := range n.Renames {
		if fits(id, r.From) {
			id = renamed(id, r.To)
		} else if fits(id, renamed(r.From, r.To)) {
			id.Key = ""
		}
	}
	for _, mask := range n.Masks {
		if mask.MatchString(id.Name) {
			if strings.Contains(id.Name, id.Suite) { // some runners repeat the name as the suite
				id.Suite = mask.ReplaceAllLiteralString(id.Suite, "…")
			}
			id.Name, id.Key = mask.ReplaceAllLiteralString(id.Name, "…"), ""
		}
	}
	return id
}

func fits(id, pattern ID) bool {
	return cmp.Or(pattern.Suite, id.Suite) == id.Suite && cmp.Or(pattern.Name, id.Name) == id.Name
}

func renamed(id, to ID) ID {
	return ID{Suite: cmp.Or(to.Suite, id.Suite), Name: cmp.Or(to.Name, id.Name), Scope: id.Scope}
}
