package main

import (
	"os"
	"path/filepath"
)

// testsPerRun is the size of each run in the series that grow in runs.
const testsPerRun = 100

// seriesOfRuns returns the work that grows with the number of runs, which are its sizes.
func (b *bench) seriesOfRuns() (all []series) {
	sizes := []int{b.shrunk(1000), b.shrunk(10_000)}
	empty := filepath.Join(b.scratch, "empty")
	fresh, copyIn := b.store("folder", true)
	for _, c := range []struct {
		name, kind, line, want string
	}{
		{"gate", "long", "gate report --history history", ""},
		{"record", "long", "record report --history " + fresh, ""},
		{"history list", "long", "history list --history history", "pass rate"},
		{"history check", "long", "history check --history history", "sound"},
		{"history export", "long", "history export --history history", `"name":`},
		{"history import", "long", "history import export --history " + empty, `Imported [1-9]`},
		{"history merge", "long", "history merge history --history " + empty, `Merged [1-9]`},
		{"history prune", "long", "history prune --keep 2 --history " + fresh, `Removed [1-9]`},
		{"history forget", "long", "history forget 1 --history " + fresh, `Forgot 1`},
		{"replay", "builds", "replay builds", ""},
	} {
		all = append(all, series{"runs of 100 tests: " + c.name, sizes, func(runs int) process {
			p := b.ours(input{c.kind, testsPerRun, runs}, c.line)
			if c.want != "" {
				p.want, p.viaJSON = c.want, false
			}
			switch p.args[len(p.args)-1] {
			case empty:
				p.reset = func(string) error { return os.RemoveAll(empty) }
			case fresh:
				p.reset = copyIn
			}
			return p
		}})
	}
	return all
}
