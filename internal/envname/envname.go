// Package envname makes and reads the names of environments. A CI job's name may not
// be enough to tell it from another, and then gets a qualifier: "test/Linux :: unit".
// The part before the qualifier is its short name.
package envname

import "strings"

const separator = " :: "

// Qualified adds a qualifier to a short name. If either is empty, it returns the other.
func Qualified(short, qualifier string) string {
	if short == "" || qualifier == "" {
		return short + qualifier
	}
	return short + separator + qualifier
}

// Short returns a name without its qualifier.
func Short(env string) string {
	short, _, _ := strings.Cut(env, separator)
	return short
}

// Is reports whether an environment has the given name, whole or short.
func Is(env, name string) bool { return env == name || Short(env) == name }
