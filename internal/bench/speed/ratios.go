package main

import (
	"errors"
	"fmt"
	"slices"
)

// contest is the command beside a peer, with how many times faster and smaller it should be.
// A speed under 1 allows it to be slower, and a memory of 0 sets no target.
type contest struct {
	name, beside  string
	ours, peer    process
	speed, memory float64
}

func (b *bench) shrunk(n int) int { return max(n/b.shrink, 1) }

func (b *bench) contests() []contest {
	junit := input{"junit", b.shrunk(200_000), 0}
	hitspec := input{"hitspec-pair", b.shrunk(100_000), 0}
	allure := input{"allure-gate", b.shrunk(10_000), 10}
	long := input{"junit", b.shrunk(10_000), b.shrunk(1000)}
	return []contest{{
		fmt.Sprintf("show, %d JUnit cases", junit.tests), "go-junit", b.ours(junit, "show report"),
		process{input: junit, program: b.program("gojunit"), args: []string{"report"}, want: fmt.Sprintf("^%d tests", junit.tests)}, 15, 10,
	}, {
		fmt.Sprintf("diff, two hitspec files of %d tests", hitspec.tests), "hitspec's decoding", b.ours(hitspec, "diff before report"),
		process{input: hitspec, program: b.program("decode"), args: []string{"before", "report"}, want: fmt.Sprintf("^%d tests", 2*hitspec.tests)}, 8, 3,
	}, {
		fmt.Sprintf("gate, %d Allure results, %d runs", allure.tests, allure.runs), "allure quality-gate", b.ours(allure, "gate report --history history"),
		process{
			input: input{"allure-peer", allure.tests, allure.runs}, program: b.allure, args: []string{"quality-gate", "report"},
			want: fmt.Sprintf(`failed tests\D+%d\D`, (allure.tests+24)/25), judges: true, // one test in 25 is red
		}, 40, 8,
	}, {
		fmt.Sprintf("gate, %d tests, %d runs", long.tests, long.runs), "our show", b.ours(long, "gate report --history history"),
		b.ours(long, "show report"), 1.0 / 5, 0,
	}, {
		fmt.Sprintf("status, %d tests, %d runs", long.tests, long.runs), "our gate", b.ours(long, "status --history history"),
		b.ours(long, "gate report --history history"), 1.0 / 5, 0,
	}}
}

func (b *bench) printRatios() (failed error) {
	contests := slices.DeleteFunc(b.contests(), func(c contest) bool { return !b.only.MatchString(c.name) })
	if len(contests) == 0 {
		return nil
	}
	fmt.Println("| work | wall ms | CPU ms | MiB | beside | wall ms | CPU ms | MiB | speed | in CPU time | memory |")
	fmt.Println("|---|--:|--:|--:|---|--:|--:|--:|---|---|---|")
	for _, c := range contests {
		row, err := b.hold(c)
		if err != nil {
			failed, row = errors.Join(failed, fmt.Errorf("%s: %w", c.name, err)), "**failed**"
		}
		fmt.Printf("| %s | %s |\n", c.name, row)
	}
	fmt.Println()
	return failed
}

// hold measures a contest, and returns the cells of its row.
func (b *bench) hold(c contest) (string, error) {
	sides := []process{c.ours, c.peer}
	if c.peer.program == "" {
		sides = sides[:1]
	}
	costs, err := b.measure(sides...)
	if err != nil {
		return "", err
	}
	if len(costs) == 1 {
		return fmt.Sprintf("%v | %s (needs -allure) | | | | | |", costs[0], c.beside), nil
	}
	ours, peer := costs[0], costs[1]
	speed, memory := float64(peer.wall)/float64(ours.wall), ""
	if c.memory > 0 && ours.peak > 0 {
		smaller := peer.peak / ours.peak
		memory = fmt.Sprintf("1/%.1f (target 1/%g%s)", smaller, c.memory, missed(smaller < c.memory))
	}
	return fmt.Sprintf("%v | %s | %v | %s (target %s%s) | %s | %s", ours, c.beside, peer,
		times(speed), times(c.speed), missed(speed < c.speed), times(float64(peer.cpu)/float64(ours.cpu)), memory), nil
}

func times(speed float64) string {
	if speed < 1 {
		return fmt.Sprintf("%.1fx slower", 1/speed)
	}
	return fmt.Sprintf("%.1fx", speed)
}

func missed(is bool) string {
	if is {
		return ", **missed**"
	}
	return ""
}
