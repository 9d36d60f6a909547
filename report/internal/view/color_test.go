//go:build linux

package view

import (
	"bufio"
	"os"
	"strings"
	"testing"
)

func TestEscapesInTextDoNotColorTheOutput(t *testing.T) {
	var out strings.Builder
	p := Printer{out: bufio.NewWriter(&out), color: true}
	p.Styled(Red.Bold(), "a\x1b[32mb")
	if err := p.Flush(); err != nil || out.String() != "\x1b[1;31mab\x1b[0m\n" {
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
