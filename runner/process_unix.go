//go:build unix

package runner

import (
	"crypto/rand"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"al.essio.dev/pkg/shellescape"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/testdelta/testdelta/internal/tempdir"
)

// command prepares argv or a shell line.
func command(argv []string, line string) *exec.Cmd {
	if len(argv) == 0 {
		argv = []string{"sh", "-c", line}
	}
	return exec.Command(argv[0], argv[1:]...)
}

// The watchdog is a process of its own, so that it can still act when this one has been killed.
//
//go:embed watchdog.sh
var watchdogScript string

// processes is a command and all that it starts.
type processes struct {
	cmd, watchdog *exec.Cmd
	orders        *os.File // the watchdog's input
	// terminal is this process's, if it has one. The command then stays in this process's
	// group, since any other is stopped when it reads the terminal or changes its modes.
	terminal *os.File
	modes    *term.State
}

// start starts a command.
func start(cmd *exec.Cmd) (*processes, error) {
	p, mark := &processes{cmd: cmd}, rand.Text()
	if p.terminal, _ = os.Open("/dev/tty"); p.terminal != nil {
		p.modes, _ = term.GetState(int(p.terminal.Fd()))
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: p.terminal == nil}
	// The marks of outer runs stay, for tests that use testdelta themselves.
	cmd.Env = append(cmd.Env, "TESTDELTA_RUN="+strings.TrimPrefix(os.Getenv("TESTDELTA_RUN")+","+mark, ","))
	input, orders, err := os.Pipe()
	if err != nil {
		p.release()
		return nil, err
	}
	defer input.Close()
	if watchdog, err := tempdir.Watchdog(watchdogScript, input); err == nil { // a system with no shell does without
		p.watchdog = watchdog
	}
	p.orders = orders
	fmt.Fprintln(orders, mark)
	if err := cmd.Start(); err != nil {
		p.release()
		return nil, err
	}
	fmt.Fprintln(orders, cmd.Process.Pid)
	return p, nil
}

// sharesSignals reports whether Ctrl-C reaches the command by itself.
func (p *processes) sharesSignals() bool {
	if p.terminal == nil {
		return false
	}
	foreground, err := unix.IoctlGetInt(int(p.terminal.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0)
	return err == nil && foreground == own
}

// stop ends all the processes, and returns when they have ended. They get two seconds
// after an interrupt, if that is the cause, and two after SIGTERM. Then they are killed.
func (p *processes) stop(cause error) {
	how := "TERM"
	if isInterrupt(cause) && p.sharesSignals() {
		how = "WAIT" // at a second interrupt, runners skip their clean-up
	} else if isInterrupt(cause) {
		how = "INT"
	}
	if p.watchdog != nil {
		fmt.Fprintln(p.orders, how)
		limit := time.AfterFunc(30*time.Second, func() { _ = p.watchdog.Process.Kill() })
		_ = p.watchdog.Wait()
		limit.Stop()
	}
	// In case there was no watchdog. Errors only say that nothing is left.
	if _ = p.cmd.Process.Kill(); p.terminal == nil {
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	}
	if p.modes != nil && p.sharesSignals() {
		_ = term.Restore(int(p.terminal.Fd()), p.modes) // the command may have left it raw
	}
}

// release lets go of the processes. Daemons that the command started live on, as they would without testdelta.
func (p *processes) release() {
	if p.watchdog != nil && p.watchdog.ProcessState == nil {
		_ = p.watchdog.Process.Kill()
		_ = p.watchdog.Wait() // which reports the kill
	}
	_, _ = p.orders.Close(), p.terminal.Close() // either may be nil
}

// cannotStart knows a shell's statuses for a command that it cannot run or find.
func cannotStart(e Exit) bool { return e.Code == 126 || e.Code == 127 }

// commandLine writes argv for a person to paste.
func commandLine(argv []string) string { return shellescape.QuoteCommand(argv) }
