//go:build unix

package runner_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/testdelta/testdelta/internal/tempdir"
	"github.com/testdelta/testdelta/runner"
)

// TestMain makes the test binary a program that runs one shell line, if it is asked to.
func TestMain(m *testing.M) {
	line := os.Getenv("RUNNER_TEST_LINE")
	if line == "" {
		os.Exit(m.Run())
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	tree, err := tempdir.Make("", "tree")
	if err != nil {
		panic(err)
	}
	o, err := runner.Run(ctx, runner.Script{}, runner.Command{Shell: line, Env: []string{"TREE=" + tree.Path}}, runner.Request{Stdout: os.Stdout})
	stop()
	if err := tree.Remove(); err != nil {
		panic(err)
	} else if o == nil {
		os.Exit(2)
	}
	fmt.Println("status", o.ExitCode, err)
}

// scene is a program that runs a line in a folder, with a temporary folder of its own.
type scene struct {
	*exec.Cmd
	t    *testing.T
	temp string
}

func newScene(t *testing.T, line string) scene {
	t.Parallel()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	s := scene{exec.CommandContext(t.Context(), self), t, t.TempDir()}
	s.Dir, s.Env = t.TempDir(), append(os.Environ(), "RUNNER_TEST_LINE="+line, "TMPDIR="+s.temp)
	s.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return s
}

func (s scene) start() {
	s.t.Helper()
	if err := s.Start(); err != nil {
		s.t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func read(dir, name string) string {
	data, _ := os.ReadFile(filepath.Join(dir, name)) // it may be yet to come
	return strings.TrimSpace(string(data))
}

// alive takes a zombie, which a container may never reap, for dead.
func alive(pid int) bool {
	return syscall.Kill(pid, 0) == nil && !strings.Contains(read("/proc", fmt.Sprint(pid, "/stat")), ") Z ")
}

func awaitEnd(t *testing.T, dir string) {
	t.Helper()
	for text := range strings.FieldsSeq(read(dir, "pids")) {
		pid, _ := strconv.Atoi(text)
		eventually(t, "the end of process "+text, func() bool { return !alive(pid) })
	}
}

func (s scene) awaitReady() {
	s.t.Helper()
	eventually(s.t, "the command", func() bool { return read(s.Dir, "ready") != "" })
}

func (s scene) leavesNothing() {
	s.t.Helper()
	_ = s.Wait() // it was ended on purpose
	awaitEnd(s.t, s.Dir)
	eventually(s.t, "an empty temporary folder", func() bool {
		entries, _ := os.ReadDir(s.temp)
		return len(entries) == 0
	})
}

// family starts a child, an orphan in a session of its own, and a child with no environment.
// It takes its time over a signal, notes each in the file signals, and writes to $TREE on its way out.
const family = `
note() { echo $1 >>signals; sleep 0.3; echo done >>signals; mkdir -p "$TREE/late"; exit 0; }
trap 'note INT' INT; trap 'note TERM' TERM
sleep 600 >/dev/null 2>&1 & echo $$ $! >>pids
($(command -v setsid) sleep 600 >/dev/null 2>&1 & echo $! >>pids)
env -i sleep 600 >/dev/null 2>&1 & echo $! >>pids
echo yes >ready; wait`

func TestASignalLeavesNothingBehind(t *testing.T) {
	for sig, want := range map[syscall.Signal]string{syscall.SIGINT: "INT\ndone", syscall.SIGTERM: "TERM\ndone", syscall.SIGKILL: "TERM\ndone"} {
		t.Run(sig.String(), func(t *testing.T) {
			s := newScene(t, family)
			s.start()
			s.awaitReady()
			if err := syscall.Kill(-s.Process.Pid, sig); err != nil { // its whole group, as CI systems do
				t.Fatal(err)
			}
			if s.leavesNothing(); read(s.Dir, "signals") != want {
				t.Errorf("the command noted %q, want %q", read(s.Dir, "signals"), want)
			}
		})
	}
}

func TestATimeoutIsNoPassAndEndsWhatIgnoresSignals(t *testing.T) {
	t.Parallel()
	c := runner.Command{Dir: t.TempDir(), Shell: `trap '' TERM; sleep 600 & echo $! >pids; trap 'exit 0' TERM; wait`, Timeout: time.Second}
	o, err := runner.Run(t.Context(), runner.Script{}, c, runner.Request{})
	if err != nil || !o.TimedOut || o.ExitCode == 0 {
		t.Errorf("got %+v, %v", o, err)
	}
	awaitEnd(t, c.Dir)
}

func TestOnlyACommandThatEndsByItselfKeepsItsDaemons(t *testing.T) {
	t.Parallel()
	for end, lives := range map[string]bool{"exit 1": true, "kill -KILL $$": false} {
		c := runner.Command{Dir: t.TempDir(), Shell: "sleep 600 >/dev/null 2>&1 & echo $! >pids; " + end}
		if _, err := runner.Run(t.Context(), runner.Script{}, c, runner.Request{}); err != nil {
			t.Fatal(err)
		}
		pid, _ := strconv.Atoi(read(c.Dir, "pids"))
		if !lives {
			awaitEnd(t, c.Dir)
		} else if pid == 0 || !alive(pid) || syscall.Kill(pid, syscall.SIGKILL) != nil {
			t.Errorf("after %q, the daemon is gone", end)
		}
	}
}
