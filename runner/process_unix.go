//go:build unix

package runner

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
func cannotStart(e Exit) bool { return e.Code == 126 || e.Code == 127 }

// commandLine writes argv for a person to paste.
func commandLine(argv []string) string { return shellescape.QuoteCommand(argv) }
