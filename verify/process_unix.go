//go:build unix

package verify

import (
	"context"
	"os/exec"
	"syscall"

	"al.essio.dev/pkg/shellescape"
)

// command prepares argv or a shell line, in a process group that ends with ctx.
func command(ctx context.Context, argv []string, line string) *exec.Cmd {
	if len(argv) == 0 {
		argv = []string{"sh", "-c", line}
	}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// cannotStart knows a shell's statuses for a command that it cannot run or find.
func cannotStart(e exit) bool { return e.code == 126 || e.code == 127 }

// commandLine writes argv for a person to paste.
func commandLine(argv []string) string { return shellescape.QuoteCommand(argv) }
