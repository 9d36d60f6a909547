package runner

import (
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/testdelta/testdelta/internal/findings"
)

// command prepares argv or a line for cmd.exe.
func command(argv []string, line string) *exec.Cmd {
	if len(argv) > 0 {
		return exec.Command(argv[0], argv[1:]...)
	}
	cmd := exec.Command("cmd.exe") // it does not undo the quoting that other programs expect
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return cmd
}

// processes is a command and all that it starts. They are a job, which Windows ends if this process is killed.
type processes struct {
	cmd          *exec.Cmd
	job, process windows.Handle
}

// start starts a command. If it cannot be put in a job, only the command itself can be ended.
func start(cmd *exec.Cmd) (*processes, error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &processes{cmd: cmd}
	p.job, _ = windows.CreateJobObject(nil, nil)
	p.process, _ = windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.SYNCHRONIZE, false, uint32(cmd.Process.Pid))
	p.limit(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
	_ = windows.AssignProcessToJobObject(p.job, p.process)
	return p, nil
}

func (p *processes) limit(flags uint32) {
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	info.BasicLimitInformation.LimitFlags = flags | windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK // or a daemon that asks to leave could not start
	var pin runtime.Pinner
	pin.Pin(&info)
	defer pin.Unpin()
	_, _ = windows.SetInformationJobObject(p.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)))
}

// sharesSignals reports whether Ctrl-C reaches the command by itself, as it does all on a console.
func (p *processes) sharesSignals() bool { return true }

// stop ends all the processes. After an interrupt, the command gets two seconds to end by itself.
func (p *processes) stop(cause error) {
	if isInterrupt(cause) {
		_, _ = windows.WaitForSingleObject(p.process, 2000)
	}
	_, _ = windows.TerminateJobObject(p.job, 1), p.cmd.Process.Kill() // errors only say that nothing is left
}

// release lets go of the processes. Daemons that the command started live on, as they would without testdelta.
func (p *processes) release() {
	p.limit(0)
	_, _ = windows.CloseHandle(p.job), windows.CloseHandle(p.process)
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
