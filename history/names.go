package history

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/testdelta/testdelta"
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
type Rename struct{ From, To testdelta.ID }

func (n Names) empty() bool { return len(n.Masks)+len(n.Renames) == 0 }

// of returns the name that a test is known by. A test that a rule concerns goes
// by that name even if its format gave it a key, since the key changed with the name.
func (n Names) of(id testdelta.ID) testdelta.ID {
	for _, r := range n.Renames {
		if fits(id, r.From) {
			id = renamed(id, r.To)
		} else if fits(id, renamed(r.From, r.To)) {
			id.Key = ""
		}
	}
	for _, mask := range n.Masks {
		if mask.MatchString(id.Name) {
			id.Name, id.Key = mask.ReplaceAllLiteralString(id.Name, "…"), ""
		}
	}
	return id
}

func fits(id, pattern testdelta.ID) bool {
	return cmp.Or(pattern.Suite, id.Suite) == id.Suite && cmp.Or(pattern.Name, id.Name) == id.Name
}

func renamed(id, to testdelta.ID) testdelta.ID {
	return testdelta.ID{Suite: cmp.Or(to.Suite, id.Suite), Name: cmp.Or(to.Name, id.Name)}
}

// rename returns a run with its tests under the names that they are known by.
func (n Names) rename(run *testdelta.Run) *testdelta.Run {
	if n.empty() {
		return run
	}
	known := *run
	known.Results = slices.Clone(run.Results)
	for i := range known.Results {
		known.Results[i].ID = n.of(known.Results[i].ID)
	}
	return &known
}

// alias lets the run's tests find their records under the names that the run gives them.
func (n Names) alias(past testdelta.Past, run *testdelta.Run) {
	if n.empty() {
		return
	}
	for i := range run.Results {
		id := run.Results[i].ID
		if at, ok := past.Index[n.of(id).Identity()]; ok {
			past.Index[id.Identity()] = at
		}
	}
}

// Apply returns a past that was made from one run, under these names, for judging the given run.
func (n Names) Apply(past testdelta.Past, run *testdelta.Run) testdelta.Past {
	if !n.empty() && past.Baseline != nil {
		past = testdelta.PastOf(n.rename(past.Baseline))
		n.alias(past, run)
	}
	return past
}
