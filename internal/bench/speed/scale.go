package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/workload"
)

// mostGrowth is how many times the time and memory ten times the input may cost.
const mostGrowth = 12

// series is the same work at growing sizes.
type series struct {
	name  string
	sizes []int
	at    func(tests int) process
}

// task returns a command line on a kind of input. In the line, HISTORY stands for the input's history in a store.
func (b *bench) task(group, kind string, runs int, sizes []int, line string) series {
	name := group + ": " + strings.Join(slices.DeleteFunc(strings.Fields(line), func(word string) bool {
		return word == "HISTORY" || word == "report" || word == "before"
	}), " ")
	return series{name, sizes, func(tests int) process {
		p := b.ours(input{kind, tests, runs}, line)
		switch command := strings.TrimPrefix(line, "history "); strings.Fields(command)[0] {
		case "flaky":
			p.want = `"schema"`
		case "test":
			p.want = `"checksOut`
		case "export":
			p.want, p.viaJSON = `"name":`, false
		case "prune":
			p.want, p.viaJSON = `\b[1-9]\d* `, false
		}
		if slices.Contains(p.args, "--shard") {
			p.want = judged(tests / 64)
		}
		if i := slices.Index(p.args, "HISTORY"); i >= 0 {
			var place string
			place, p.reset = b.store(group, strings.Contains(line, "record") || strings.Contains(line, "prune"))
			p.args = slices.Replace(p.args, i, i+1, "--history", place)
		}
		return p
	}}
}

// store returns where a command finds its history, and what gives it a fresh one if it needs that.
func (b *bench) store(group string, writes bool) (place string, reset func(dir string) error) {
	switch {
	case group == "postgres":
		loaded := false
		return b.postgres, func(dir string) error {
			if loaded && !writes {
				return nil
			}
			loaded = true
			return b.database(dir, "load")
		}
	case writes:
		place = filepath.Join(b.scratch, "history")
		return place, func(dir string) error {
			return errors.Join(os.RemoveAll(place), os.CopyFS(place, os.DirFS(filepath.Join(dir, "history"))))
		}
	}
	return "history", nil
}

func (b *bench) database(dir, action string) error {
	return command(dir, b.program("generate"), "postgres", action, b.postgres)
}

func (b *bench) series() (all []series) {
	add := func(group, kind string, runs int, sizes []int, lines ...string) {
		for _, line := range lines {
			all = append(all, b.task(group, kind, runs, sizes, line))
		}
	}
	outputs := func(line, formats string) (lines []string) {
		for format := range strings.FieldsSeq(formats) {
			lines = append(lines, line+" -o "+format)
		}
		return lines
	}
	within := func(least, most int) []int {
		return slices.DeleteFunc(slices.Clone(b.sizes), func(n int) bool { return n < least || n > most })
	}
	const gate, flaky, list, test = "gate report HISTORY", "flaky HISTORY", "history list HISTORY", "history test checksOut HISTORY"
	files := []string{"show report", "diff before report"}
	stored := []string{"record report HISTORY", gate, gate + " --record", "status HISTORY", flaky, list, test, "history export HISTORY", "history prune --keep 5 HISTORY"}
	verdicts := outputs(gate, "json markdown html junit hitspec")

	add("command", "junit", 10, b.sizes, files...)
	add("command", "builds", 3, b.sizes, "replay builds", "replay builds -o json")
	add("folder", "junit", 10, b.sizes, stored...)
	if b.postgres != "" {
		add("postgres", "junit", 10, b.sizes, stored...)
	}
	add("output", "junit", 10, b.sizes, slices.Concat(outputs("show report", "json"), verdicts,
		outputs("status HISTORY", "json markdown html"), outputs(flaky, "json html"), outputs(list, "json html"), outputs(test, "json html"))...)
	for _, format := range workload.Formats() {
		sizes := b.sizes
		if format.Name == "allure" { // a file for each test
			sizes = within(1, 100_000)
		}
		add("reader "+format.Name, format.Name, 0, sizes, "show report")
	}
	add("files of 5 tests", "files", 0, []int{5 * b.shrunk(2000), 5 * b.shrunk(20_000)}, "show report")
	add("all failing", "failing", 10, b.sizes, slices.Concat(files, stored, verdicts)...)
	add("namesakes", "namesakes", 2, within(1, 100_000), files[1], gate)
	add("all names new", "renamed", 10, b.sizes, slices.Concat(files[1:], slices.DeleteFunc(stored, func(line string) bool { return line == test }))...)
	add("all names new", "renamed", 10, b.sizes, "history test checksOut* HISTORY")
	add("64 shards", "shards", 10, within(64, math.MaxInt), gate, "gate run:10 HISTORY", "gate report/1.xml --shard 1/64 HISTORY", flaky, list)
	add("in git", "git", 10, []int{10}, "show report", "record report HISTORY", gate, gate+" --record")
	return append(all, series{"in git: git status, for comparison", []int{10}, func(tests int) process {
		return process{input: input{"git", tests, 10}, program: "git", args: []string{"status", "--porcelain", "--branch"}, want: "change"}
	}})
}

func (b *bench) printScale() (failed error) {
	if b.postgres != "" {
		if err := b.database("", "check"); err != nil {
			return err
		}
		defer func() { failed = errors.Join(failed, b.database("", "clear")) }()
	}
	fmt.Println("| work | size | wall ms | CPU ms | MiB | time per 10x | memory per 10x |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|")
	for _, s := range append(b.series(), b.seriesOfRuns()...) {
		if b.only.MatchString(s.name) {
			failed = errors.Join(failed, b.printSeries(s))
		}
	}
	return failed
}

func (b *bench) printSeries(s series) error {
	var last cost
	for i, tests := range s.sizes {
		costs, err := b.measure(s.at(tests))
		if err != nil {
			fmt.Printf("| %s | %d | **failed** |\n", s.name, tests)
			return fmt.Errorf("%s, %d tests: %w", s.name, tests, err)
		}
		c, larger := costs[0], float64(tests)/float64(s.sizes[max(i-1, 0)])
		fmt.Printf("| %s | %d | %v | %s | %s |\n", s.name, tests, c,
			growth(last.wall.Seconds(), c.wall.Seconds(), larger), growth(last.peak, c.peak, larger))
		last = c
	}
	return nil
}

// growth says how a cost grew for each tenfold of an input that became so many times larger.
func growth(from, to, larger float64) string {
	if from == 0 || larger == 1 {
		return ""
	}
	g := math.Pow(to/from, 1/math.Log10(larger))
	return fmt.Sprintf("%.1fx%s", g, missed(g > mostGrowth))
}
