package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/listing"
)

// format is a way to write a T, under its name for --output.
type format[T any] struct {
	name  string
	write func(report.Options, io.Writer, T) error
}

// consoleFormat is the format "console" of a listing, which follows --all.
func consoleFormat[T any](write func(listing.Console, io.Writer, T) error) format[T] {
	return format[T]{"console", func(opt report.Options, w io.Writer, value T) error {
		return write(listing.Console{All: opt.All}, w, value)
	}}
}

// fixedFormat is a format that no flag adjusts.
func fixedFormat[T any](name string, write func(io.Writer, T) error) format[T] {
	return format[T]{name, func(_ report.Options, w io.Writer, value T) error { return write(w, value) }}
}

// pageFormat is a web page about a history, with links to the forge of the current folder.
func pageFormat[T any](cmd *cobra.Command, write func(html.Options, io.Writer, T) error) format[T] {
	return fixedFormat("html", func(w io.Writer, value T) error {
		return write(html.Options{Forge: origin.Detector{}.Forge(cmd.Context())}, w, value)
	})
}

// target is a format and its file, which is empty for standard output.
type target[T any] struct {
	format[T]
	file string
}

// output is the flags that say how and where a command writes its T.
type output[T any] struct {
	report.Options
	targets []target[T]
}

// register adds the flags, and resolves the targets before the command starts. The first format
// is the default.
func (out *output[T]) register(cmd *cobra.Command, formats ...format[T]) {
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	choices := strings.Join(names, ", ")
	flags := cmd.Flags()
	flags.FuncP("output", "o", "`format` of the output: "+choices+"; FORMAT=FILE writes a file, and may be repeated", func(text string) error {
		name, file, toFile := strings.Cut(text, "=")
		i := slices.Index(names, strings.ToLower(name))
		if i < 0 || toFile && file == "" {
			return fmt.Errorf("use one of %s, alone or as FORMAT=FILE", choices)
		}
		out.targets = append(out.targets, target[T]{formats[i], file})
		return nil
	})
	_ = cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	file := flags.String("output-file", "", "write to this `file` instead of standard output")
	flags.BoolVar(&out.All, "all", false, "show every test and whole messages, where the output would shorten them")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		return cmp.Or(out.resolveTargets(formats[0], *file), out.refuseOverwrite(args))
	}
}

// resolveTargets sends the default format to standard output, unless another format goes there. A
// file that is not empty replaces standard output. Two targets may not share a destination.
func (out *output[T]) resolveTargets(standard format[T], file string) error {
	if !slices.ContainsFunc(out.targets, func(t target[T]) bool { return t.file == "" || t.file == "-" }) {
		out.targets = append(out.targets, target[T]{format: standard})
	}
	taken := map[string]bool{}
	for i := range out.targets {
		t := &out.targets[i]
		if t.file = filepath.Clean(cmp.Or(t.file, file, "-")); t.file == "-" {
			t.file = ""
		}
		if taken[t.file] {
			return fmt.Errorf("two outputs go to %s: give each its own, as in -o %s=FILE", cmp.Or(t.file, "standard output"), t.name)
		}
		taken[t.file] = true
	}
	return nil
}

// standard returns the name of the format that standard output gets, which is the console's if it gets none.
func (out *output[T]) standard() string {
	for _, t := range out.targets {
		if t.file == "" {
			return t.name
		}
	}
	return "console"
}

func (out *output[T]) files() (files []string) {
	for _, t := range out.targets {
		if t.file != "" {
			files = append(files, t.file)
		}
	}
	return files
}

func (out *output[T]) write(cmd *cobra.Command, value T) error {
	return out.open(cmd, func(writers []io.Writer) error { return out.writeTo(writers, value) })
}

// writeTo writes to every target, even if one fails.
func (out *output[T]) writeTo(writers []io.Writer, value T) (err error) {
	for i, t := range out.targets {
		err = errors.Join(err, t.write(out.Options, writers[i], value))
	}
	return err
}

// open calls write with a writer for each target.
func (out *output[T]) open(cmd *cobra.Command, write func([]io.Writer) error) (err error) {
	writers := make([]io.Writer, len(out.targets))
	for i, t := range out.targets {
		if writers[i] = cmd.OutOrStdout(); t.file == "" {
			continue
		}
		file, createErr := create(t.file)
		if createErr != nil { // the other outputs are still wanted
			writers[i], err = io.Discard, errors.Join(err, fmt.Errorf("output: %w", createErr))
			continue
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		writers[i] = file
	}
	return errors.Join(err, write(writers))
}

// refuseOverwrite returns an error if an output file is also one of the inputs.
func (out *output[T]) refuseOverwrite(inputs []string) error {
	for _, file := range out.files() {
		written, err := os.Stat(file)
		if err != nil || !written.Mode().IsRegular() {
			continue
		}
		for _, input := range inputs {
			if filepath.Base(input) != filepath.Base(file) {
				continue
			}
			if read, err := os.Stat(input); err == nil && os.SameFile(read, written) {
				return fmt.Errorf("the output %s is also read as a report: write it elsewhere", file)
			}
		}
	}
	return nil
}

func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.Create(path)
}
