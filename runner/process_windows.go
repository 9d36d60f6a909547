package runner

import (
	"context"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/testdelta/testdelta/internal/findings"
)

// command prepares argv or a line for cmd.exe, whose tree of processes ends with ctx.
func command(ctx context.Context, argv []string, line string) *exec.Cmd {
	var cmd *exec.Cmd
	if len(argv) > 0 {
		cmd = exec.CommandContext(ctx, argv[0], argv[1:]...)
	} else { // cmd.exe does not undo the quoting that other programs expect
		cmd = exec.CommandContext(ctx, "cmd.exe")
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	}
	cmd.Cancel = func() error {
		if exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(cmd.Process.Pid)).Run() == nil {
			return nil
		}
		return cmd.Process.Kill() // or the wait for it would never end
	}
	return cmd
}

// cannotStart knows how cmd.exe and sh say that they cannot run or find a command.
func cannotStart(e Exit) bool {
	if e.Code != 1 {
		return e.Code == 9009 || e.Code == 126 || e.Code == 127
	}
	said, _ := findings.InFile(e.Output, nil) // the caller meets any error too
	return strings.Contains(said, "is not recognized as an internal or external command")
}

// commandLine writes argv for a person to paste into PowerShell.
func commandLine(argv []string) string {
	bare, quotes := regexp.MustCompile(`^[\w./\\:-]+$`), regexp.MustCompile(`['‘’‚‛]`)
	words := make([]string, len(argv))
	for i, word := range argv {
		if words[i] = word; !bare.MatchString(word) {
			words[i] = "'" + quotes.ReplaceAllString(word, "$0$0") + "'"
		}
	}
	if len(argv) > 0 && words[0] != argv[0] {
		words[0] = "& " + words[0] // in quotes alone, it is a string and no command
	}
	return strings.Join(words, " ")
}
