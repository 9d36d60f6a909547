package runner_test

import (
	"fmt"
	"io"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// onTerminal starts the program on a terminal of its own, and returns its keyboard and the terminal.
func (s scene) onTerminal() (keyboard, terminal *os.File) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		s.t.Skip(err)
	}
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _, _ = terminal.Close(), keyboard.Close() })
	go func() { _, _ = io.Copy(io.Discard, keyboard) }()
	s.Stdin, s.Stdout, s.Stderr, s.SysProcAttr.Setctty = terminal, terminal, terminal, true
	s.start()
	return keyboard, terminal
}

func TestACommandMayUseTheTerminal(t *testing.T) {
	s := newScene(t, `stty -echo </dev/tty && read -r word </dev/tty && stty echo </dev/tty && echo "$word" >ready`)
	keyboard, _ := s.onTerminal()
	fmt.Fprintln(keyboard, "typed")
	s.awaitReady()
	if err := s.Wait(); err != nil || read(s.Dir, "ready") != "typed" {
		t.Errorf("it read %q: %v", read(s.Dir, "ready"), err)
	}
}

func TestCtrlCReachesTheCommandOnce(t *testing.T) {
	s := newScene(t, "stty -echo </dev/tty\n"+family)
	keyboard, terminal := s.onTerminal()
	s.awaitReady()
	fmt.Fprint(keyboard, "\x03")
	if s.leavesNothing(); read(s.Dir, "signals") != "INT\ndone" || s.ProcessState.ExitCode() != 2 {
		t.Errorf("the command noted %q, and the program ended with %s", read(s.Dir, "signals"), s.ProcessState)
	}
	if modes, err := unix.IoctlGetTermios(int(terminal.Fd()), unix.TCGETS); err != nil || modes.Lflag&unix.ECHO == 0 {
		t.Errorf("the terminal has no echo: %v", err)
	}
}

func TestAKillOnATerminalLeavesNothingBehind(t *testing.T) {
	s := newScene(t, "trap '' HUP\n"+family)
	s.onTerminal()
	s.awaitReady()
	if err := s.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	s.leavesNothing()
}
