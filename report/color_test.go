//go:build linux

package report

import (
	"bufio"
	"os"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
)

func TestColorIsOursAlone(t *testing.T) {
	var out strings.Builder
	p := printer{out: bufio.NewWriter(&out), color: true}
	p.styled(red.bold(), "a\x1b[32mb")
	if err := p.flush(); err != nil || out.String() != "\x1b[1;31mab\x1b[0m\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestColorIsForTerminalsThatWantIt(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no pseudo-terminal here:", err)
	}
	defer terminal.Close()
	t.Setenv("TERM", "xterm")
	for noColor, want := range map[string]bool{"": true, "1": false} {
		t.Setenv("NO_COLOR", noColor)
		if showsColor(terminal) != want || showsColor(&strings.Builder{}) {
			t.Errorf("NO_COLOR=%s: colour on a terminal should be %t, and never elsewhere", noColor, want)
		}
	}
}

func TestAParentFoldsIntoItsSubtestsWhichShowTheirStrips(t *testing.T) {
	skipped, passed := testgen.Run("TestPay skipped", "TestPay/card skipped"), testgen.Run("TestPay passed", "TestPay/card passed")
	o, err := gate.Gate{}.Check(testgen.Run("TestPay failed", "TestPay/card failed: declined"), testdelta.PastOf(passed, skipped, passed))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Console(&out, o); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); strings.Count(got, "TestPay") != 1 || !strings.Contains(got, "·-·✗") || !strings.HasPrefix(got, "FAILED: 1 test ") {
		t.Error(got)
	}
}
