// Plant measures testdelta verify on any Go module whose tests pass.
//
//	go run ./internal/bench/plant MODULE_PATH -bugs 100 -seed 1
//
// It copies the module into a temporary git repository and plants one-line bugs
// that compile, one at a time and in each package in turn. The full suite says
// which of them can be caught. Then every tested package gets a test that fails
// at the base, and verify is asked about each caught bug and about harmless
// changes. A bug is kept if selection ran every package that the bug fails.
//
// Times are taken on a sample of the bugs, before the failing tests are added.
// Each timed command gets its own variant of the bug, so that none profits from
// what another built or ran.
//
// Progress goes to standard error. An interrupt prints the figures so far.
// Plant needs a Unix shell, and runs the module's tests with your rights.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

type options struct {
	module, testdelta               string
	bugs, harmless, timed, memoryMB int
	seed                            uint64
	timeout                         time.Duration
	cold                            bool
}

func main() {
	var o options
	flag.IntVar(&o.bugs, "bugs", 100, "bugs to plant")
	flag.IntVar(&o.harmless, "harmless", 30, "harmless changes to make")
	flag.IntVar(&o.timed, "timed", 15, "bugs to take times on")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the choice of bugs and changes")
	flag.DurationVar(&o.timeout, "timeout", 10*time.Second, "limit on one package's tests")
	flag.IntVar(&o.memoryMB, "memory", 2048, "limit on one process, in MiB")
	flag.BoolVar(&o.cold, "cold", true, "also time the suite with an empty build cache")
	flag.StringVar(&o.testdelta, "testdelta", "", "absolute path of the command to measure (default: build it)")
	flag.Parse()
	if o.module = flag.Arg(0); o.module != "" {
		_ = flag.CommandLine.Parse(flag.Args()[1:]) // exits on an error
	}
	if o.module == "" || flag.NArg() > 0 || min(o.bugs, o.harmless, o.timed) < 0 {
		log.Fatal("usage: plant MODULE_PATH [-bugs N] [-seed S]; -help lists every flag")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	t, err := measure(ctx, o, os.Stderr)
	stop()
	if t.planted > 0 || err == nil {
		fmt.Println(t)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// measure runs the benchmark. With an error it returns the tally so far.
func measure(ctx context.Context, o options, progress io.Writer) (t *tally, err error) {
	t = &tally{}
	scratch, err := os.MkdirTemp("", "plant")
	if err != nil {
		return t, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	dir, err := filepath.EvalSymlinks(scratch)
	if err != nil {
		return t, err
	}
	if o.testdelta == "" {
		o.testdelta = filepath.Join(dir, "testdelta")
		build := exec.CommandContext(ctx, "go", "build", "-o", o.testdelta, "github.com/testdelta/testdelta/cmd/testdelta")
		if out, err := build.CombinedOutput(); err != nil {
			return t, fmt.Errorf("build testdelta: %w\n%s", err, out)
		}
	}
	b := bench{options: o, tally: t, log: log.New(progress, "", log.Ltime)}
	return t, b.run(ctx, dir)
}
