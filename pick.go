package testdelta

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrNoSuchTest is wrapped by the error of [Pick] for a name that matches nothing.
var ErrNoSuchTest = errors.New("no test matches")

// Spellings returns the ways in which people write a test: its suite and its name, with a space,
// a dot, # or :: between them.
func (id ID) Spellings() []string {
	return []string{id.String(), id.Suite + "." + id.Name, id.Suite + "#" + id.Name, id.Suite + "::" + id.Name}
}

// Pick returns the position of the test that a person means by a name. That is its
// suite, a space and its name; or its name; or any part of those that matches one test.
// A dot, # or :: may stand for the space. Ids may repeat.
func Pick(ids []ID, name string) (int, error) {
	for _, matches := range []func(ID) bool{
		func(id ID) bool { return id.String() == name },
		func(id ID) bool { return id.Name == name },
		func(id ID) bool {
			return slices.ContainsFunc(id.Spellings(), func(s string) bool { return strings.HasSuffix(s, name) })
		},
		func(id ID) bool {
			return slices.ContainsFunc(id.Spellings(), func(s string) bool { return strings.Contains(s, name) })
		},
	} {
		first := slices.IndexFunc(ids, matches)
		if first < 0 {
			continue
		}
		if other := slices.IndexFunc(ids, func(id ID) bool { return matches(id) && id.String() != ids[first].String() }); other >= 0 {
			return 0, fmt.Errorf("%q matches more than one test, such as %q and %q", name, ids[first], ids[other])
		}
		return first, nil
	}
	return 0, fmt.Errorf("%w %q", ErrNoSuchTest, name)
}
