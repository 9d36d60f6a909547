package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestWholeBenchmarkAtTinySizes(t *testing.T) {
	out, err := exec.Command("go", "run", ".", "-n", "1", "-shrink", "200", "-scale", "-sizes", "10,100").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, want := range []string{
		"| go-junit |", "| hitspec's decoding |", "(needs -allure)", "| our show |", "(target 8.0x",
		"| reader trx: show | 100 |", "| 64 shards: gate | 100 |", "| in git: gate | 10 |",
		"| namesakes: diff | 100 |", "| runs of 100 tests: history import | 50 |",
	} {
		if !strings.Contains(string(out), want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func TestProcessThatGoesWrongIsNotTimed(t *testing.T) {
	b := bench{inputs: t.TempDir(), scratch: t.TempDir(), runs: 1}
	if err := command("", "go", "build", "-o", b.scratch, "./generate", "./gojunit"); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"report": "does not match", "absent": "exit status 1"} {
		_, err := b.measure(process{input: input{"junit", 10, 0}, program: b.program("gojunit"), args: []string{file}, want: "^11 tests"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
	}
}

func TestGrowthIsPerTenfold(t *testing.T) {
	for _, c := range []struct {
		from, to, larger float64
		want             string
	}{{1, 1000, 1000, "10.0x"}, {2, 26, 10, "13.0x, **missed**"}, {0, 5, 10, ""}} {
		if got := growth(c.from, c.to, c.larger); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
