// Speed times the testdelta command as a whole process, and prints Markdown tables.
//
//	go run ./internal/bench/speed [-allure PATH]
//	go run ./internal/bench/speed -scale [-sizes 10,10000] [-postgres URL] [-only REGEXP]
//
// The first table sets the command beside its peers. The second, with -scale, times
// every command, output, reader and store as the input grows. Each figure is the
// median of -n runs after one warm-up, and the sides of a ratio take turns.
// A missed target is marked; only a process that goes wrong fails the benchmark.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const module = "github.com/testdelta/testdelta"

type bench struct {
	testdelta, allure, postgres string
	inputs, scratch             string // folders
	runs, shrink                int
	only                        *regexp.Regexp
	sizes                       []int
	scale                       bool
}

func main() {
	log.SetFlags(0)
	b := bench{only: regexp.MustCompile(""), sizes: []int{10, 10_000, 100_000, 1_000_000}}
	flag.Func("testdelta", "the `binary` to time (default: build it)", executableInto(&b.testdelta))
	flag.Func("allure", "`path` of Allure's executable (default: leave it out)", executableInto(&b.allure))
	flag.StringVar(&b.postgres, "postgres", "", "`URL` of an empty PostgreSQL database, for -scale")
	flag.Func("dir", "`folder` that keeps the inputs for the next time", func(s string) (err error) { b.inputs, err = filepath.Abs(s); return err })
	flag.IntVar(&b.runs, "n", 5, "timed runs of each process")
	flag.IntVar(&b.shrink, "shrink", 1, "divide the sizes that -sizes does not set by this `number`, to try the benchmark out")
	flag.BoolVar(&b.scale, "scale", false, "also time everything at each of -sizes")
	flag.Func("only", "run the rows whose names match this `regexp`", func(s string) (err error) { b.only, err = regexp.Compile(s); return err })
	flag.Func("sizes", "`numbers` of tests for -scale (default 10,10000,100000,1000000)", b.setSizes)
	flag.Parse()
	if b.runs < 1 || b.shrink < 1 || flag.NArg() > 0 {
		log.Fatal("-n and -shrink must be at least 1, and there are no arguments")
	}
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func executableInto(path *string) func(string) error {
	return func(name string) (err error) {
		if name, err = exec.LookPath(name); err == nil {
			*path, err = filepath.Abs(name)
		}
		return err
	}
}

func (b *bench) setSizes(list string) error {
	b.sizes = nil
	for text := range strings.SplitSeq(list, ",") {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 {
			return fmt.Errorf("%q is not a number of tests", text)
		}
		b.sizes = append(b.sizes, n)
	}
	slices.Sort(b.sizes)
	b.sizes = slices.Compact(b.sizes)
	return nil
}

func (b *bench) run() (err error) {
	if b.scratch, err = os.MkdirTemp("", "speed"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if b.inputs == "" {
		b.inputs = filepath.Join(b.scratch, "inputs")
	}
	const here = module + "/internal/bench/speed/"
	build := []string{"build", "-o", b.scratch, here + "generate", here + "gojunit", here + "decode"}
	if b.testdelta == "" {
		b.testdelta, build = b.program("testdelta"), append(build, module+"/cmd/testdelta")
	}
	if err := command("", "go", build...); err != nil {
		return err
	}
	if err = b.printRatios(); b.scale {
		err = errors.Join(err, b.printScale())
	}
	return err
}

// program returns the path of a program that run built. Package exec adds the extension on Windows.
func (b *bench) program(name string) string { return filepath.Join(b.scratch, name) }

// input is something that the program generate writes.
type input struct {
	kind        string
	tests, runs int
}

// folder returns the folder of an input, which it generates unless it is there.
func (b *bench) folder(in input) (string, error) {
	dir := filepath.Join(b.inputs, fmt.Sprintf("%s-%d-%d", in.kind, in.tests, in.runs))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	draft := dir + ".draft"
	if err := errors.Join(os.RemoveAll(draft), os.MkdirAll(draft, 0o750)); err != nil {
		return "", err
	}
	if err := command(draft, b.program("generate"), in.kind, strconv.Itoa(in.tests), strconv.Itoa(in.runs), b.allure); err != nil {
		return "", err
	}
	return dir, os.Rename(draft, dir)
}

// command runs a program that is not timed.
func command(dir, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", filepath.Base(program), args[0], err, out)
	}
	return nil
}
