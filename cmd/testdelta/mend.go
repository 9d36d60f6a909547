package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/gitref"
	"github.com/testdelta/testdelta/internal/words"
)

func historyForgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forget RUN...",
		Short: "Remove runs for good",
		Long: `Remove runs for good, with their shards and attempts and the names that only they
held. The next push takes them out of the shared ref, and each clone drops its
own copy at its next pull. Nothing brings them back.`,
		Example: "  testdelta history forget 1042 && testdelta history push",
		Args:    needs("the id of at least one RUN", cobra.MinimumNArgs(1)),
	}
	return onProject(cmd, func(h *history.History, ids []string) error {
		ids = slices.Compact(slices.Sorted(slices.Values(ids)))
		if err := h.Forget(cmd.Context(), ids...); err != nil {
			return err
		}
		err := gitref.DropSeen(cmd.Context(), "")
		return done(cmd, err, "Forgot "+words.Count(len(ids), "run")+". If the history is shared through git, push it now.")
	})
}

func historyCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Find damaged files, and say what is lost",
		Long: `Read every file of the history. List those that are damaged or left over, and old
ones that hold a secret, and exit with 1 if there are any. --repair mends what it
can, sets the rest aside so that the history works again, and exits with 0.`,
		Example: `  testdelta history check
  testdelta history check --repair && testdelta history push`,
		Args: needs("no arguments", cobra.NoArgs),
	}
	repair := cmd.Flags().Bool("repair", false, "mend or set aside what is found")
	return onHistory(cmd, (*job).registerPlace, func(h *history.History, _ []string) (err error) {
		var faults []history.Fault
		if *repair {
			err = gitref.Seen(cmd.Context(), "", func(copies []history.Store) (err error) {
				faults, err = h.Repair(cmd.Context(), copies...)
				return err
			})
		} else {
			faults, err = h.Check(cmd.Context())
		}
		if err == nil && len(faults) == 0 {
			warnIfEmpty(cmd, h)
		}
		if err = done(cmd, err, describeFaults(faults, *repair)); err == nil && len(faults) > 0 && !*repair {
			return errBlocked
		}
		return err
	})
}

func describeFaults(faults []history.Fault, repaired bool) string {
	var text strings.Builder
	for _, f := range faults {
		if fmt.Fprintf(&text, "%s\n  %s\n", f.File, f.Problem); repaired {
			fmt.Fprintf(&text, "  %s\n", f.Repair)
		}
	}
	switch {
	case len(faults) == 0:
		return "The history is sound"
	case repaired:
		return text.String() + "Dealt with " + words.Count(len(faults), "fault")
	}
	return text.String() + "Found " + words.Count(len(faults), "fault") + ". --repair deals with them; a pull or a merge from a whole copy mends damage too."
}
