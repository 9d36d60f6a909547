package run

import (
	"slices"

	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/gotest"
	"github.com/testdelta/testdelta/runner/jvm"
	"github.com/testdelta/testdelta/runner/nextest"
	"github.com/testdelta/testdelta/runner/node"
	"github.com/testdelta/testdelta/runner/pytest"
	"github.com/testdelta/testdelta/runner/rspec"
)

// Builtin returns the runners that need no flag, in the order in which they are tried.
func Builtin() []runner.Runner {
	return []runner.Runner{
		gotest.Runner{},
		pytest.Runner{},
		node.Runner{},
		jvm.Maven{},
		jvm.Gradle{},
		nextest.Runner{},
		rspec.Runner{},
	}
}

// Tests says how to run a project's tests.
type Tests struct {
	// Command is the usual test command.
	Command runner.Command
	// Runners are tried before the built-in ones.
	Runners []runner.Runner
	// Reports and Rerun are those of [runner.Script]. Either makes that the runner.
	Reports []string
	Rerun   string
	// Setup is a shell line that supplies what a fresh work tree lacks, such as generated code.
	Setup string
}

// Runner returns the runner of the command. The loader reads the Reports.
func (t Tests) Runner(loader formats.Loader) runner.Runner {
	if len(t.Reports) > 0 || t.Rerun != "" {
		loader.Progress = nil
		return runner.Script{Reports: t.Reports, Rerun: t.Rerun, Loader: loader}
	}
	return runner.Detect(t.Command, slices.Concat(t.Runners, Builtin())...)
}
