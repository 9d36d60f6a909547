package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/gitref"
	"github.com/testdelta/testdelta/history/jsonl"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/judge"
	"github.com/testdelta/testdelta/report"
)

func historyMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge HISTORY...",
		Short: "Add the runs of other histories",
		Example: `  testdelta history merge artifacts/shard-*
  testdelta history merge .testdelta/history --history postgres://ci@db/tests`,
		Args: needs("at least one HISTORY", cobra.MinimumNArgs(1)),
	}
	return onHistory(cmd, (*job).registerPlace, func(h *history.History, places []string) error {
		files := 0
		for _, place := range places {
			n, err := merge(cmd.Context(), h, place)
			if files += n; err != nil {
				return err
			}
		}
		return done(cmd, nil, "Merged "+words.Count(files, "new file"))
	})
}

func merge(ctx context.Context, into *history.History, place string) (files int, err error) {
	if place == "" {
		return 0, errors.New("a HISTORY cannot be the empty string")
	}
	other := judge.Job{Place: place}
	defer other.Close()
	if _, err := other.Open(ctx); err != nil {
		return 0, err
	}
	return into.Merge(ctx, other.Store)
}

func historyImportCommand() *cobra.Command {
	var opts jsonl.Options
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Add the runs of an export, or of Allure's history.jsonl",
		Example: `  testdelta history import backup.jsonl
  testdelta history import allure/history.jsonl --env test/Linux`,
		Args: needs("one FILE", cobra.ExactArgs(1)),
	}
	cmd.Flags().StringVar(&opts.Env, "env", "", "`name` of the environment that Allure's default one becomes")
	return onHistory(cmd, (*job).registerHistory, func(h *history.History, args []string) error {
		r := cmd.InOrStdin()
		if args[0] != "-" {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			r = file
		}
		n, err := jsonl.Import(cmd.Context(), h, r, opts)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return done(cmd, nil, "Imported "+words.Count(n, "run"))
	})
}

func historyExportCommand() *cobra.Command {
	var out output[*history.History]
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write the history as JSON Lines",
		Example: "  testdelta history export > backup.jsonl",
		Args:    needs("no arguments", cobra.NoArgs),
	}
	out.register(cmd, format[*history.History]{"json", func(_ report.Options, w io.Writer, h *history.History) error {
		return jsonl.Export(cmd.Context(), w, h)
	}})
	cmd.Flags().Lookup("all").Hidden = true // an export is always whole
	return onProject(cmd, func(h *history.History, _ []string) error {
		others, err := h.OtherProjects(cmd.Context())
		if err != nil {
			return err
		}
		if len(others) > 0 { // a backup must not turn out empty unnoticed
			if runs, err := h.Runs(cmd.Context()); len(runs) == 0 {
				return cmp.Or(err, errors.New("this project has no runs to export"))
			}
		}
		warnIfEmpty(cmd, h)
		return out.write(cmd, h)
	})
}

func historyPullCommand() *cobra.Command {
	return onRef(&cobra.Command{
		Use:     "pull",
		Short:   "Add the runs that were pushed to the repository",
		Example: "  testdelta history pull",
	}, "Pulled", func(ctx context.Context, ref gitref.Ref, j *job, _ *history.History) (int, error) {
		return ref.Pull(ctx, j.Store)
	})
}

func historyPushCommand() *cobra.Command {
	return onRef(&cobra.Command{
		Use:     "push",
		Short:   "Share the history through a ref of the repository",
		Example: "  testdelta history push --remote upstream",
	}, "Pushed", func(ctx context.Context, ref gitref.Ref, _ *job, h *history.History) (int, error) {
		store, err := h.OfRepository(ctx)
		if err != nil {
			return 0, err
		}
		return ref.Push(ctx, store)
	})
}

func onRef(cmd *cobra.Command, did string, transfer func(context.Context, gitref.Ref, *job, *history.History) (int, error)) *cobra.Command {
	var (
		j   = newJob()
		ref = gitref.Ref{Warn: func(text string) { warn(cmd, text) }}
	)
	j.registerPlace(cmd)
	cmd.Flags().StringVar(&ref.Remote, "remote", "origin", "`name` or URL of the git remote")
	cmd.Flags().StringVar(&ref.Name, "ref", "refs/testdelta/history", "the `ref` that holds the history")
	cmd.Args = needs("no arguments", cobra.NoArgs)
	return j.runs(cmd, func(ctx context.Context, _ []string) error {
		h, err := j.Open(ctx)
		if err != nil {
			return err
		}
		n, err := transfer(ctx, ref, j, h)
		return done(cmd, err, did+" "+words.Count(n, "new file"))
	})
}
