package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/internal/period"
	"github.com/testdelta/testdelta/report"
)

func quarantineCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:     "quarantine",
		Short:   "Keep known failures from blocking",
		Example: "  testdelta quarantine list",
	}, quarantineAddCommand(), quarantineRemoveCommand(), quarantineListCommand())
}

func quarantineAddCommand() *cobra.Command {
	var (
		j       = newJob()
		terms   gate.QuarantineEntry
		pattern bool
	)
	cmd := &cobra.Command{
		Use:   "add TEST --reason TEXT",
		Short: "Put a test in quarantine",
		Long: `Add an entry to the configuration, or replace the one for the same test. TEST is
its suite, a space and its name, or any part that matches one test of the history.`,
		Example: `  testdelta quarantine add TestCheckout --reason 'the sandbox is down' --until 14d
  testdelta quarantine add --pattern 'shop/e2e *' --reason flaky --owner @shop/web`,
		Args: needs("one TEST", cobra.ExactArgs(1)),
	}
	j.registerHistory(cmd)
	flags := cmd.Flags()
	flags.StringVar(&terms.Reason, "reason", "", "why the test is in quarantine, as `text`; required")
	flags.StringVar(&terms.Owner, "owner", "", "`name` of who will mend it")
	flags.Func("until", "the entry's last day in UTC, as a `date` such as 2027-03-01 or a period such as 14d", lastDayInto(&terms.Until))
	flags.BoolVar(&pattern, "pattern", false, "take TEST as it is, with * for any characters and ? for one")
	return j.runs(cmd, func(ctx context.Context, args []string) (err error) {
		if strings.TrimSpace(args[0]) == "" || strings.TrimSpace(terms.Reason) == "" {
			return usageError(cmd, errors.New("name a TEST, and say why with --reason"))
		}
		e, known := gate.QuarantineEntry{Test: args[0]}, true
		if !pattern {
			if e, known, err = j.EntryFor(ctx, args[0]); errors.Is(err, testdelta.ErrNoSuchTest) {
				return fmt.Errorf("%w in the history; with --pattern, the name is taken as it is", err)
			} else if err != nil {
				return err
			}
		}
		e.Reason, e.Owner, e.Until = terms.Reason, terms.Owner, terms.Until
		old, err := config.AddQuarantine(j.File, e)
		if err != nil {
			return err
		}
		said := fmt.Sprintf("Put %q in quarantine in %s: %s", e.Test, j.File, e.Terms())
		if old != nil {
			said += "\nThis replaces its entry: " + old.Terms()
		}
		if !known {
			said += "\nThere is no history to check the name against. It must be the suite, a space and the test's name."
		}
		return report.Message(cmd.OutOrStdout(), said)
	})
}

func lastDayInto(day *time.Time) func(string) error {
	return func(text string) (err error) {
		now := time.Now().UTC()
		if d, notPeriod := period.Parse(text); notPeriod == nil {
			*day = now.Add(d)
		} else if *day, err = period.Date(text); err != nil {
			return err
		}
		if (gate.QuarantineEntry{Until: *day}).Expired(now) || day.IsZero() {
			return errors.New("that day is over")
		}
		return nil
	}
}

func quarantineRemoveCommand() *cobra.Command {
	j, pattern := newJob(), false
	cmd := &cobra.Command{
		Use:     "remove TEST",
		Short:   "Take a test out of quarantine",
		Long:    "Remove an entry from the configuration. TEST is the entry's test, or any part that matches one entry.",
		Example: "  testdelta quarantine remove TestCheckout",
		Args:    needs("one TEST", cobra.ExactArgs(1)),
	}
	j.registerHistory(cmd) // unused, so that a script can give every command the same flags
	cmd.Flags().BoolVar(&pattern, "pattern", false, "remove the pattern, where an exact entry has the same text")
	return j.runs(cmd, func(_ context.Context, args []string) error {
		e, err := pickEntry(j.Gate.Quarantine, strings.TrimSpace(args[0]), pattern)
		if err != nil {
			return fmt.Errorf("%s: %w", j.File, err)
		}
		if err := config.RemoveQuarantine(j.File, e); err != nil {
			return err
		}
		return report.Message(cmd.OutOrStdout(), fmt.Sprintf("Took %q out of quarantine in %s", e.Test, j.File))
	})
}

// pickEntry returns the entry that a person means by a name.
func pickEntry(entries []gate.QuarantineEntry, name string, pattern bool) (none gate.QuarantineEntry, _ error) {
	if i := slices.IndexFunc(entries, func(e gate.QuarantineEntry) bool { return e.Test == name && e.Exact != pattern }); i >= 0 {
		return entries[i], nil
	}
	ids := make([]testdelta.ID, len(entries))
	for i, e := range entries {
		ids[i].Suite, ids[i].Name, _ = strings.Cut(e.Test, " ") // so that Suite#name finds it too
	}
	at, err := testdelta.Pick(ids, name)
	switch covering := slices.IndexFunc(entries, func(e gate.QuarantineEntry) bool { return e.Matcher()(name) }); {
	case err == nil && name != "":
		return entries[at], nil
	case err != nil && !errors.Is(err, testdelta.ErrNoSuchTest):
		return none, err
	case covering >= 0:
		return none, fmt.Errorf("%q has no entry of its own: the pattern %q covers it", name, entries[covering].Test)
	}
	return none, fmt.Errorf("no quarantine entry matches %q", name)
}

func quarantineListCommand() *cobra.Command {
	var (
		j      = newJob()
		out    output[*health.Report]
		owners []string
	)
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the entries, and say which are due",
		Long:    "List the entries. One is due if it has expired, matches no test, or its tests have passed on the base branch for long enough.",
		Example: "  testdelta quarantine list -o json",
		Args:    needs("no arguments", cobra.NoArgs),
	}
	j.registerHistory(cmd)
	registerOwners(cmd, &owners, "")
	cmd.Flags().StringVar(&j.Run.Base, "base-branch", "", "the `branch` whose runs count (default the repository's)")
	out.register(cmd,
		format[*health.Report]{"console", report.Options.QuarantineConsole},
		format[*health.Report]{"json", report.Options.QuarantineJSON},
	)
	return j.runs(cmd, func(ctx context.Context, _ []string) error {
		r, err := j.Status(ctx, owners...)
		if err != nil {
			return err
		}
		return out.write(cmd, r)
	})
}
