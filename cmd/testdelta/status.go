package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/html"
)

func statusCommand() *cobra.Command {
	var (
		j      = newJob()
		out    output[*health.Report]
		owners []string
	)
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say what is red or flaky on the base branch, and since when",
		Long: `Report on the base branch from the history, for each environment: the failures that
stand and the commits where they began, the flakes and what they cost, what got
better or worse in the last week, and the quarantine entries that are due.
Failures do not change the exit status.`,
		Example: `  testdelta status
  testdelta status --owner @shop/payments -o markdown
  testdelta status -o html=public/index.html`,
		Args: needs("no arguments", cobra.NoArgs),
	}
	j.registerHistory(cmd)
	registerOwners(cmd, &owners, "")
	flags := cmd.Flags()
	flags.StringVar(&j.Run.Env, "env", "", "show only the environment with this `name`")
	flags.StringVar(&j.Run.Base, "base-branch", "", "the `branch` to report on (default the repository's)")
	flags.BoolVar(&out.MentionOwners, "mention-owners", false, "in Markdown, mention the owners of standing failures and of entries that are due")
	out.register(cmd,
		format[*health.Report]{"console", report.Options.StatusConsole},
		format[*health.Report]{"json", report.Options.StatusJSON},
		format[*health.Report]{"markdown", report.Options.StatusMarkdown},
		fixedFormat("html", html.Status),
	)
	return j.runs(cmd, func(ctx context.Context, _ []string) error {
		r, err := j.Status(ctx, owners...)
		if err != nil {
			return err
		}
		return out.write(cmd, r)
	})
}
