package main

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/ci"
	"github.com/testdelta/testdelta/report/html"
)

// verdictOutput is the output of the commands that judge.
type verdictOutput struct {
	output[*gate.Outcome]
	owners []string
	whole  *gate.Outcome // with the tests of every owner
}

func (out *verdictOutput) register(cmd *cobra.Command) {
	out.output.register(cmd,
		format[*gate.Outcome]{"console", report.Options.Console},
		format[*gate.Outcome]{"json", report.Options.JSON},
		format[*gate.Outcome]{"markdown", report.Options.Markdown},
		format[*gate.Outcome]{"html", func(opt report.Options, w io.Writer, o *gate.Outcome) error {
			return html.Options{BaselineName: opt.BaselineName, CurrentName: opt.CurrentName}.Outcome(w, o)
		}},
		format[*gate.Outcome]{"junit", report.Options.JUnit},
		format[*gate.Outcome]{"hitspec", func(opt report.Options, w io.Writer, _ *gate.Outcome) error {
			return opt.Hitspec(w, out.whole) // it has no way to say that tests are left out
		}},
	)
	registerOwners(cmd, &out.owners, "; the exit status is still that of all tests")
	cmd.Flags().BoolVar(&out.MentionOwners, "mention-owners", false, "in Markdown, mention the owners of tests that block")
}

// conclude writes an outcome, and returns errBlocked if it fails. If cannotJudge is set, it
// writes that error to each output file, so that none stays green from an earlier run.
func (out *verdictOutput) conclude(cmd *cobra.Command, o *gate.Outcome, cannotJudge error) error {
	if cannotJudge != nil {
		o = &gate.Outcome{Violations: []gate.Violation{{Rule: "cannotJudge", Message: "cannot judge: " + cannotJudge.Error()}}}
		out.targets = slices.DeleteFunc(out.targets, func(t target[*gate.Outcome]) bool { return t.file == "" })
	}
	for _, c := range o.Comparisons {
		if err := out.refuseOverwrite(slices.Concat(c.Run.Sources, cmp.Or(c.Past.Baseline(), &testdelta.PastRun{}).Sources)); err != nil {
			return err
		}
	}
	out.whole = o
	shown := o.ForOwners(out.owners...)
	err := errors.Join(cannotJudge, out.write(cmd, shown))
	ci.Options{Summary: out.Options}.Announce(cmd.ErrOrStderr(), shown)
	if err == nil && !o.Passed() {
		return errBlocked
	}
	return err
}
