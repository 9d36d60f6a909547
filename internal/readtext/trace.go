package readtext

import (
	"slices"
	"strconv"
	"strings"
)

// GistLines is how much of a trace stands in for a missing message.
const GistLines = 10

// Gist returns up to limit lines of a trace that say what went wrong: not
// blank lines, stack frames or the Go runner's progress lines.
func Gist(trace string, limit int) string {
	var kept []string
	inStack := false // of a goroutine, which a blank line ends
	for line := range strings.Lines(trace) {
		if len(kept) == limit {
			break
		}
		text := strings.TrimSpace(line)
		inStack = inStack && text != "" || strings.HasPrefix(text, "goroutine ") && strings.HasSuffix(text, "]:")
		indented := line[0] == ' ' || line[0] == '\t'
		if text != "" && !inStack && !progress(text) && (!indented || !frame(text)) {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n")
}

func progress(line string) bool {
	return line == "FAIL" || line == "PASS" || hasPrefix(line,
		"=== RUN", "=== PAUSE", "=== CONT", "=== NAME", "--- FAIL: ", "--- PASS: ", "--- SKIP: ", "FAIL\t", "exit status ")
}

func frame(line string) bool {
	return strings.HasPrefix(line, "at ") && strings.ContainsAny(line, "(:") ||
		strings.HasPrefix(line, "... ") && strings.HasSuffix(line, " more")
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}

// Locate returns the innermost place in a trace that is not in a library or a
// test framework, or "" and 0 if there is none.
func Locate(trace string) (file string, line int) {
	for text := range strings.Lines(trace) {
		text = strings.TrimSpace(text)
		f, n, python := pythonPlace(text)
		if !python {
			f, n = place(text)
		}
		if n == 0 || library(text) {
			continue
		}
		file, line = f, n
		if !python { // Python alone lists the innermost frame last
			break
		}
	}
	return file, line
}

func pythonPlace(text string) (file string, line int, ok bool) {
	if text, ok = strings.CutPrefix(text, `File "`); !ok {
		return "", 0, false
	}
	file, text, ok = strings.Cut(text, `", line `)
	return file, leadingNumber(text), ok
}

// place finds the first "file.ext:12", or .NET's "file.ext:line 12", in text.
func place(text string) (file string, line int) {
	start := 0
	for i := range len(text) {
		switch text[i] {
		case ' ', '\t', '(', '[', '"', '\'':
			start = i + 1
		case ':':
			if line = leadingNumber(strings.TrimPrefix(text[i+1:], "line ")); line == 0 {
				continue
			}
			if file = strings.TrimPrefix(text[start:i], "file://"); sourceFile(file) {
				return file, line
			}
			start = i + 1
		}
	}
	return "", 0
}

// sourceFile tells a file from a host, which is also followed by a colon and a number.
func sourceFile(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 || strings.Contains(name, "://") {
		return false
	}
	switch name[dot+1:] {
	case "go", "py", "java", "kt", "scala", "groovy", "clj", "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "vue",
		"rb", "php", "cs", "fs", "vb", "c", "cc", "cpp", "cxx", "h", "hpp", "m", "mm", "rs", "swift", "dart",
		"ex", "exs", "erl", "hs", "lua", "pl", "t", "sh", "bats", "feature", "robot", "zig", "jl", "R":
		return true
	}
	return false
}

func library(frame string) bool {
	return hasPrefix(frame, "at org.junit.", "at junit.", "at org.opentest4j.", "at org.testng.", "at org.assertj.",
		"at org.hamcrest.", "at org.scalatest.", "at java.", "at jdk.", "at sun.", "at kotlin.", "at scala.") ||
		slices.ContainsFunc([]string{"node_modules", "site-packages", "/lib/python", "/importlib/", "/vendor/", "/gems/", "/go/src/testing/", "/go/src/runtime/", "/go/src/time/"},
			func(dir string) bool { return strings.Contains(frame, dir) })
}

func leadingNumber(s string) int {
	end := 0
	for end < min(len(s), 9) && '0' <= s[end] && s[end] <= '9' {
		end++
	}
	if end == 0 {
		return 0
	}
	n, _ := strconv.Atoi(s[:end]) // at most nine digits
	return n
}
