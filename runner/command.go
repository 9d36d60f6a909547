package runner

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// String returns the command for a person to paste, without its folder and environment.
func (c Command) String() string {
	if len(c.Argv) == 0 {
		return c.Shell
	}
	return commandLine(c.Argv)
}

// Words returns Argv or, for a shell line that a shell would only split, its words.
func (c Command) Words() []string {
	if len(c.Argv) > 0 {
		return c.Argv
	}
	words := strings.Fields(c.Shell)
	if strings.ContainsAny(c.Shell, "|&;<>()$`\\\"'*?[#~%\n") || len(words) > 0 && strings.Contains(words[0], "=") {
		return nil
	}
	return words
}

// With returns the command with another program and arguments.
func (c Command) With(argv ...string) Command {
	c.Argv, c.Shell = argv, ""
	return c
}

// Getenv returns a variable as the command will see it.
func (c Command) Getenv(name string) string {
	for _, pair := range slices.Backward(c.Env) {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return os.Getenv(name)
}

// Setenv returns the command with a variable set.
func (c Command) Setenv(name, value string) Command {
	c.Env = append(slices.Clip(c.Env), name+"="+value)
	return c
}

// Program returns a program's name without its folder, and without the ending that Windows gives it.
func Program(path string) string {
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	if ending := filepath.Ext(name); slices.Contains([]string{".exe", ".cmd", ".bat"}, strings.ToLower(ending)) {
		return strings.TrimSuffix(name, ending)
	}
	return name
}

// withProgramPath returns Argv, with the program looked for on the command's own PATH if it has one.
func (c Command) withProgramPath() []string {
	if len(c.Argv) == 0 || filepath.Base(c.Argv[0]) != c.Argv[0] || c.Getenv("PATH") == os.Getenv("PATH") {
		return c.Argv
	}
	// A program that is only on this process's PATH must not be found.
	argv := slices.Concat([]string{filepath.Join(os.DevNull, c.Argv[0])}, c.Argv[1:])
	for _, dir := range filepath.SplitList(c.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(c.Dir, dir)
		}
		if program, err := exec.LookPath(filepath.Join(dir, c.Argv[0])); err == nil {
			argv[0] = program
			break
		}
	}
	return argv
}
