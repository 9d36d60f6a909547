package fingerprint

import (
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

// incidental matches what may differ between two printings of one error line.
// Other numbers are part of the line, so "want 3" and "want 4" stay apart.
var incidental = lazy.Regexp(strings.Join([]string{
	`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[.,\d]*`, // times
	`:\d+(:\d+)?\b`, `\(\d+,\d+\)`, `\[\d+,\d+\]`, // file:3:4, file(3,4), file:[3,4]
	`^\d+(:\d+\b| ?[:|])`, // gutters, and grep -n
	`(?i:\b(lines?|col|column|goroutine|pid) \d+)`,
	`\b(\d+[hm])*\d+(\.\d+)? ?(ns|µs|us|ms|s|secs?|seconds)\b`,                         // durations
	`\bduration_ms:? [\d.]+`, `\bTotal time: [\d:.,]+ (s|min|h)\b`, `\bTests run: \d+`, // Node and Maven
	`\b0x[0-9a-fA-F]{6,}\b`, `\+0x[0-9a-f]+\b`, `\bgo-build\d+`,
	`(?i:\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{12,}\b)`, // ids
	`(/tmp|/var/folders/[^/]+/[^/]+/T|/_temp|\\Temp)[/\\][^/\\\s:]+`,       // the name of a temporary folder
}, "|"))

// Finding returns an error line without its line numbers, times, ids and addresses.
func Finding(line string) string {
	line = strings.Join(strings.Fields(line), " ")
	if !strings.ContainsAny(line, `0123456789/\`) {
		return line
	}
	return incidental().ReplaceAllLiteralString(line, "#")
}

// NewLines returns the lines of now that before lacks, by [Finding]. A line
// that stands twice in now and once in before is new once.
func NewLines(now, before string) []string {
	had := map[string]int{}
	for line := range strings.Lines(before) {
		had[Finding(line)]++
	}
	var fresh []string
	for line := range strings.Lines(now) {
		switch finding := Finding(line); {
		case finding == "":
		case had[finding] > 0:
			had[finding]--
		default:
			fresh = append(fresh, strings.TrimSpace(line))
		}
	}
	return fresh
}

// pythonLibrary matches the way to a library's file in pytest's frames, which depends on where the checkout is.
var pythonLibrary = lazy.Regexp(`^\s*\S*[/\\]((site|dist)-packages|lib/python[\d.]+|Lib)[/\\]`)
