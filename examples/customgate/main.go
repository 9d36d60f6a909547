// Customgate judges and records the reports named on its command line, with a rule of its own.
package main

import (
	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/judge"
)

func main() {
	judge.Main(gate.Forbid("noNewSkips", "went from passed to skipped", func(t *gate.Test) bool {
		return t.Was == testdelta.Passed && t.Status == testdelta.Skipped
	}))
}
