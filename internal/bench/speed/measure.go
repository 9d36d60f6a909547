package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// process is something to time, in the folder of its input.
type process struct {
	input
	program string
	args    []string
	// want matches the start of what the warm-up prints, to show that it did all the work.
	want string
	// viaJSON has the warm-up also write JSON, and want match that instead.
	viaJSON bool
	// judges allows exit status 1.
	judges bool
	// reset, if set, comes before each run and is not timed.
	reset func(dir string) error
}

// cost is what a process took. The peak is in MiB, and 0 where the system does not tell.
type cost struct {
	wall, cpu time.Duration
	peak      float64
}

func (c cost) String() string {
	return fmt.Sprintf("%.1f | %.1f | %.1f", c.wall.Seconds()*1000, c.cpu.Seconds()*1000, c.peak)
}

// ours returns a run of the command that must read all of its input's tests.
func (b *bench) ours(in input, line string) process {
	p := process{input: in, program: b.testdelta, args: strings.Fields(line), viaJSON: true, want: counts("counts", in.tests)}
	if p.judges = p.args[0] == "gate" || p.args[0] == "diff"; p.judges {
		p.want = judged(in.tests)
	}
	return p
}

func counts(key string, tests int) string { return fmt.Sprintf(`"%s":\{"total":%d,`, key, tests) }

// judged matches an outcome of so many tests that had a baseline.
func judged(tests int) string {
	return `(?s)"current":.*?` + counts("counts", tests) + `.*"baseline":[^\n]*"total":[1-9]`
}

// measure runs the processes in turn, and returns the median cost of each.
func (b *bench) measure(processes ...process) ([]cost, error) {
	samples, statuses := make([][]cost, len(processes)), make([]int, len(processes))
	for round := range b.runs + 1 {
		for i, p := range processes {
			c, status, err := b.once(p, round == 0)
			switch {
			case err != nil:
				return nil, fmt.Errorf("%s %s: %w", filepath.Base(p.program), p.args[0], err)
			case round == 0:
				statuses[i] = status
			case status != statuses[i]:
				return nil, fmt.Errorf("%s %s: exit status %d, after %d in the warm-up", filepath.Base(p.program), p.args[0], status, statuses[i])
			default:
				samples[i] = append(samples[i], c)
			}
		}
	}
	costs := make([]cost, len(processes))
	for i, s := range samples {
		costs[i] = cost{
			median(s, func(c cost) time.Duration { return c.wall }),
			median(s, func(c cost) time.Duration { return c.cpu }),
			median(s, func(c cost) float64 { return c.peak }),
		}
	}
	return costs, nil
}

func median[T time.Duration | float64](costs []cost, of func(cost) T) T {
	var values []T
	for _, c := range costs {
		values = append(values, of(c))
	}
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

// once runs a process with its output in a file, so that this process stays small and idle.
func (b *bench) once(p process, warmUp bool) (c cost, status int, err error) {
	dir, err := b.folder(p.input)
	if err == nil && p.reset != nil {
		err = p.reset(dir)
	}
	if err != nil {
		return c, 0, err
	}
	out, err := os.Create(filepath.Join(b.scratch, "output"))
	if err != nil {
		return c, 0, err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	cmd, proof := exec.Command(p.program, p.args...), out.Name()
	if warmUp && p.viaJSON {
		proof = filepath.Join(b.scratch, "proof.json")
		if err := os.RemoveAll(proof); err != nil {
			return c, 0, err
		}
		cmd.Args = append(cmd.Args, "-o", "json="+proof)
	}
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, b.environment(), out, out
	start := time.Now()
	err = cmd.Run()
	c.wall, status = time.Since(start), cmd.ProcessState.ExitCode()
	if err != nil && (status != 1 || !p.judges) {
		return c, status, fmt.Errorf("%w\n%.500s", err, head(out.Name()))
	}
	if warmUp && !regexp.MustCompile(p.want).Match(head(proof)) {
		return c, status, fmt.Errorf("the output does not match %s:\n%.500s", p.want, head(proof))
	}
	c.cpu, c.peak = cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime(), peak(cmd.ProcessState)
	return c, status, nil
}

// environment hides any CI system, and any repository around the inputs.
func (b *bench) environment() []string {
	env := []string{"GIT_CEILING_DIRECTORIES=" + b.inputs}
	for _, name := range strings.Fields("PATH HOME TMPDIR TEMP USERPROFILE GOMAXPROCS GOGC PGPASSWORD") {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// head returns the start of a file, or as much of it as can be read.
func head(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, _ := io.ReadAll(io.LimitReader(file, 4<<10))
	return data
}
