package repeat

import "strings"

// Bisect returns the command that finds where a test began to fail, or "" if its name cannot be quoted.
func Bisect(test, env string) string {
	if env == "" {
		return own(test, "testdelta", "bisect", test)
	}
	return own(test, "testdelta", "bisect", test, "--env", env)
}

// Quarantine returns the command that puts a flaky test in quarantine, or "" if its name cannot be quoted.
func Quarantine(test string) string {
	return own(test, "testdelta", "quarantine", "add", test, "--reason", "flaky")
}

func own(test string, words ...string) string {
	if strings.HasPrefix(test, "-") { // it would be taken for a flag
		return ""
	}
	return line(words)
}
