package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
)

// format is a way to write a T, under its name for --output.
type format[T any] struct {
	name  string
	write func(report.Options, io.Writer, T) error
}

// output is the flags that say how and where a command writes its T. It is
// also the value of --output, so that a wrong name stops the command before it starts.
type output[T any] struct {
	report.Options
	formats []format[T]
	chosen  int
	file    string
}

// register adds the flags. The first format is the default.
func (out *output[T]) register(cmd *cobra.Command, formats ...format[T]) {
	out.formats = formats
	flags := cmd.Flags()
	flags.VarP(out, "output", "o", "one of "+out.names())
	flags.StringVar(&out.file, "output-file", "", "write to this `file` instead of standard output")
	flags.BoolVar(&out.All, "all", false, "leave nothing out")
}

func (out *output[T]) names() string {
	names := make([]string, len(out.formats))
	for i, f := range out.formats {
		names[i] = f.name
	}
	return strings.Join(names, ", ")
}

func (out *output[T]) Type() string   { return "format" }
func (out *output[T]) String() string { return out.formats[out.chosen].name }

func (out *output[T]) Set(name string) error {
	i := slices.IndexFunc(out.formats, func(f format[T]) bool { return strings.EqualFold(f.name, name) })
	if i < 0 {
		return fmt.Errorf("use one of %s", out.names())
	}
	out.chosen = i
	return nil
}

func (out *output[T]) files() []string {
	if out.file == "" {
		return nil
	}
	return []string{out.file}
}

func (out *output[T]) write(cmd *cobra.Command, value T) error {
	return out.stream(cmd, func(w io.Writer) error { return out.writeTo(w, value) })
}

func (out *output[T]) writeTo(w io.Writer, value T) error {
	return out.formats[out.chosen].write(out.Options, w, value)
}

// stream calls write with standard output or the file.
func (out *output[T]) stream(cmd *cobra.Command, write func(io.Writer) error) error {
	if out.file == "" || out.file == "-" {
		return write(cmd.OutOrStdout())
	}
	if err := os.MkdirAll(filepath.Dir(out.file), 0o777); err != nil {
		return fmt.Errorf("--output-file: %w", err)
	}
	file, err := os.Create(out.file)
	if err != nil {
		return fmt.Errorf("--output-file: %w", err)
	}
	return errors.Join(write(file), file.Close())
}

// verdictOutput is the output of the commands that judge.
type verdictOutput struct{ output[*gate.Outcome] }

func (out *verdictOutput) register(cmd *cobra.Command) {
	out.output.register(cmd,
		format[*gate.Outcome]{"console", report.Options.Console},
		format[*gate.Outcome]{"json", report.Options.JSON},
		format[*gate.Outcome]{"hitspec", report.Options.Hitspec},
	)
}

// conclude writes the outcome, and returns errBlocked if it fails.
func (out *verdictOutput) conclude(cmd *cobra.Command, o *gate.Outcome) error {
	if err := out.write(cmd, o); err != nil {
		return err
	}
	if !o.Passed() {
		return errBlocked
	}
	return nil
}
