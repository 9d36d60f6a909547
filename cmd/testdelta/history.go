package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/report"
)

func historyCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:     "history",
		Short:   "Look after the history",
		Example: "  testdelta history list",
	}, historyListCommand())
}

func historyListCommand() *cobra.Command {
	var (
		place historyFlag
		env   string
		out   output[[]history.Summary]
	)
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the recorded runs, oldest first",
		Example: `  testdelta history list
  testdelta history list --env linux -o json`,
		Args: needs("no arguments", cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			runs, err := place.open().Runs(cmd.Context())
			if err != nil {
				return err
			}
			return out.write(cmd, slices.DeleteFunc(runs, func(r history.Summary) bool { return env != "" && r.Env != env }))
		},
	}
	place.register(cmd)
	cmd.Flags().StringVar(&env, "env", "", "list only the runs of the environment with this `name`")
	out.register(cmd,
		format[[]history.Summary]{"console", report.Options.HistoryConsole},
		format[[]history.Summary]{"json", report.Options.HistoryJSON},
	)
	return cmd
}
