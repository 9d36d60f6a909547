//go:build unix

package tempdir

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// alive is a pipe to which nothing is written. Reading it ends when every holder of its other end has.
var alive = sync.OnceValues(func() (read, write *os.File) {
	read, write, _ = os.Pipe() // without one, nothing is watched
	return read, write
})

// Watchdog starts a shell script that outlives this process and its process group.
// If this process is killed, the temporary folders stay until the script has ended.
func Watchdog(script string, stdin *os.File) (*exec.Cmd, error) {
	_, hold := alive()
	cmd := detached(script, stdin)
	cmd.ExtraFiles = []*os.File{hold}
	return cmd, cmd.Start()
}

func detached(script string, stdin *os.File, args ...string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", append([]string{"-c", script, "testdelta-watchdog"}, args...)...)
	cmd.Dir, cmd.Stdin = "/", stdin
	cmd.Env = []string{"LC_ALL=C", "PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

// Only folders are made writable, since a file may be a hard link to one of the user's.
const removeAtEnd = `read -r _; rm -rf "$1" || { find "$1" -type d -exec chmod u+rwx {} \; ; rm -rf "$1"; }`

// watch has a shell remove a folder when this process ends. A system with no shell does without.
func watch(path string) (unwatch func()) {
	end, _ := alive()
	cmd := detached(removeAtEnd, end, path)
	if end == nil || cmd.Start() != nil {
		return func() {}
	}
	return sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // which reports the kill
	})
}
