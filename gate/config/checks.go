package config

import (
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

// Check is a command that verify runs.
type Check struct {
	Name string
	// Run is a line for the system's shell.
	Run string
	// Report has the files, folders or globs of the test reports that it writes.
	Report []string
	// Rerun is a shell line that runs the tests listed in the file $TESTDELTA_TESTS.
	Rerun string
	// Paths, if set, are globs of which a changed file must fit one for the check to run.
	Paths []string
	// Setup is a shell line that supplies what the base's fresh work tree lacks.
	Setup string
	// Timeout limits Run and Setup. Zero is none.
	Timeout time.Duration
}

func checksInto(checks *[]Check) reader {
	return each(func(v value) error {
		var c Check
		err := v.fields(fields{
			"name": text(&c.Name), "run": text(&c.Run), "setup": text(&c.Setup), "rerun": text(&c.Rerun),
			"report": globs(&c.Report), "paths": globs(&c.Paths), "timeout": duration(&c.Timeout),
		}, "name", "run")
		if err == nil && slices.ContainsFunc(*checks, func(other Check) bool { return other.Name == c.Name }) {
			return v.errorf("another check is named %q", c.Name)
		}
		*checks = append(*checks, c)
		return err
	})
}

func globs(into *[]string) reader {
	return func(v value) error {
		err := texts(into)(v)
		for _, glob := range *into {
			if err == nil && !doublestar.ValidatePathPattern(glob) {
				return v.errorf("%q is not a glob", glob)
			}
		}
		return err
	}
}
