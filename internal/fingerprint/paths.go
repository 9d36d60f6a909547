package fingerprint

import (
	"slices"
	"strings"
)

var tempFolders = []string{"/tmp/", "/var/folders/", "/_temp/", `\Temp\`, `\_temp\`, `\\Temp\\`}

// tempPath returns the length of a path under a temporary folder. It leaves out the
// name of a source file, and a name in plain words inside a folder of its own.
func tempPath(text string) int {
	at := slices.IndexFunc(tempFolders, func(folder string) bool { return strings.HasPrefix(text, folder) })
	if at < 0 {
		return 0
	}
	n := leading(text, inPath)
	last := strings.LastIndexAny(text[:n], `/\`)
	name := text[last+1 : n]
	plain := name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz.-_") == "" && !strings.Contains(name, "tmp")
	if positionAt(text, n) > 0 || plain && last > len(tempFolders[at]) {
		return last
	}
	return n
}

// checkoutFolders are where people and CI systems keep their checkouts.
var checkoutFolders = []string{
	"/home/", "/Users/", "/root/", "/github/", "/__w/", "/builds/", "/workspace/", "/work/", "/var/lib/", "/opt/", "/mnt/", "/ci/",
	"/runner/", "/agent/", "/buildkite/", "/codebuild/", "/drone/", "/woodpecker/",
}

// checkoutAt returns the length of the folders that start an absolute path at text[i], which
// differ from machine to machine. It leaves the path's last two elements.
func checkoutAt(text string, i int) int {
	rest := text[i:]
	if rest[0] != '/' && !fits(rest[1:], `:\`) || i > 0 && isWordByte(text[i-1]) {
		return 0
	}
	if rest[0] == '/' && !slices.ContainsFunc(checkoutFolders, func(folder string) bool { return strings.HasPrefix(rest, folder) }) {
		return 0
	}
	path := rest[:2+leading(rest[2:], inPath)]
	for _, folder := range tempFolders {
		if at := strings.Index(path, folder); at >= 0 {
			return at
		}
	}
	end := strings.LastIndexAny(path, `/\`)
	return max(strings.LastIndexAny(path[:end], `/\`), 0)
}

func inPath(c byte) bool { return c > ' ' && strings.IndexByte(`:'"),;>]`, c) < 0 }

// positionAt returns the length of a line number, and of any column, that follows a source file's name.
func positionAt(text string, i int) int {
	if i+1 >= len(text) || text[i] != ':' || !isDigit(text[i+1]) || !isSourceFile(text[:i]) {
		return 0
	}
	end := i
	for end+1 < len(text) && text[end] == ':' && isDigit(text[end+1]) {
		end += 1 + digits(text[end+1:])
	}
	return end - i
}

var isSourceEnding = wordSet(`go py java kt scala groovy js mjs cjs jsx ts mts cts tsx vue rb php cs fs vb
	c cc cpp cxx h hpp rs swift dart ex exs pl t sh feature`)

// isSourceFile reports whether a text ends in the name of a source file.
func isSourceFile(before string) bool {
	tail := before[max(len(before)-len(".feature"), 0):]
	dot := strings.LastIndexByte(tail, '.')
	return dot >= 0 && isSourceEnding(tail[dot+1:])
}
