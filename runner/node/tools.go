package node

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/runner"
)

// tool is how one test runner selects tests. The rest is in the hook's file of its name.
type tool struct {
	// runsTests reports whether some arguments ask for one run of the tests.
	runsTests func(args []string) bool
	// nameFlags are the spellings of the flag that takes a pattern.
	nameFlags []string
	// pattern returns a regular expression for some tests. It may match others too.
	pattern func([]runner.Test) string
	// fileFilter returns the argument that selects a file.
	fileFilter func(path string) string
}

var tools = map[string]tool{
	"jest": {
		runsTests: func(args []string) bool { return !hasFlag(args, "--listTests", "--showConfig") },
		nameFlags: []string{"-t", "--testNamePattern"}, pattern: fullNames, fileFilter: regexp.QuoteMeta,
	},
	"vitest": {
		runsTests: func(args []string) bool {
			return !startsWith(args, "bench", "list", "init", "watch", "dev") && !hasFlag(args, "--merge-reports", "--mergeReports")
		},
		nameFlags: []string{"-t", "--testNamePattern"}, fileFilter: asItIs,
		// Vitest 5 joins titles with " > ", and earlier versions with a space.
		pattern: func(tests []runner.Test) string { return strings.ReplaceAll(fullNames(tests), " ", "(?: | > )") },
	},
	"mocha": {
		runsTests: func(args []string) bool { return !startsWith(args, "init") },
		nameFlags: []string{"--grep", "-g", "--fgrep", "-f"}, pattern: fullNames, fileFilter: asItIs,
	},
	"playwright": {
		runsTests: func(args []string) bool { return startsWith(args, "test") && !hasFlag(args, "--list", "--ui") },
		nameFlags: []string{"--grep", "-g"}, pattern: playwrightTitles, fileFilter: regexp.QuoteMeta,
	},
}

func asItIs(path string) string { return path }

func startsWith(args []string, words ...string) bool {
	return len(args) > 0 && slices.Contains(words, args[0])
}

func hasFlag(args []string, names ...string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains(names, name)
	})
}

// anyOf returns a group that matches the pattern of any of the tests.
func anyOf(tests []runner.Test, pattern func(runner.Test) string) string {
	all := map[string]bool{}
	for _, t := range tests {
		all[pattern(t)] = true
	}
	return "(?:" + strings.Join(slices.Sorted(maps.Keys(all)), "|") + ")"
}

// fullNames allows for the spaces around a name, which a report's reader drops.
func fullNames(tests []runner.Test) string {
	return `^\s*` + anyOf(tests, func(t runner.Test) string { return regexp.QuoteMeta(t.Name) }) + `\s*$`
}

// playwrightTitles matches what Playwright's --grep does: the project, the file and
// the titles, each with its tags, joined by spaces. A test with no name stands for its file.
func playwrightTitles(tests []runner.Test) string {
	const tags = `(?: @\S+)* `
	return anyOf(tests, func(t runner.Test) string {
		if _, titles, ok := strings.Cut(t.Name, "] "); ok && strings.HasPrefix(t.Name, "[") {
			return fileInTitle(t) + ".*" + strings.ReplaceAll(regexp.QuoteMeta(titles), " › ", "(?: ›)?"+tags)
		}
		return fileInTitle(t) + tags + strings.ReplaceAll(regexp.QuoteMeta(t.Name), " › ", "(?: ›)?"+tags)
	})
}

func fileInTitle(t runner.Test) string {
	return "(?:^| )" + strings.ReplaceAll(regexp.QuoteMeta(t.Suite), "/", `[\\/]`)
}
