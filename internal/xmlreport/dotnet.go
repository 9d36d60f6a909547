package xmlreport

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
)

// ID names a .NET test of a class, if that is known, by its display name, which
// may or may not start with the class.
func ID(class, name string) testdelta.ID {
	if class == "" {
		class, name = split(name)
	} else if rest, ok := strings.CutPrefix(name, class); ok && strings.HasPrefix(rest, ".") {
		name = rest[1:]
	}
	return testdelta.ID{Suite: class, Name: readtext.MaskAddresses(name)}
}

// split cuts a full name at the dot before the method. Both the class and the
// method may have arguments, and a name given by hand may have spaces.
func split(full string) (class, method string) {
	dot := -1
	for i := outside(full, 0); i < len(full) && full[i] != ' '; i = outside(full, i+1) {
		if full[i] == '.' {
			dot = i
		}
	}
	return full[:max(dot, 0)], full[dot+1:]
}

// Class returns a type's name without the assembly and version that may follow it.
func Class(qualified string) string {
	i := outside(qualified, 0)
	for i < len(qualified) && qualified[i] != ',' {
		i = outside(qualified, i+1)
	}
	return qualified[:i]
}

// outside returns the first index from i on that is not within brackets, or len(s).
func outside(s string, i int) int {
	depth, quote := 0, byte(0)
	for ; i < len(s); i++ {
		switch c := s[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '(' || c == '<' || c == '[':
			depth++
		case depth == 0:
			return i
		case c == ')' || c == '>' || c == ']':
			depth--
		case c == '"' || c == '\'':
			quote = c
		}
	}
	return len(s)
}

// Assembly returns the name of an assembly without its folder, on any system.
func Assembly(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// AssemblyGroup returns the name of an assembly's group: a path of the framework that it was built
// for, if its folder says, and its file. The loader keeps as much of that as tells namesakes apart.
func AssemblyGroup(path string) string {
	group := "/" + Assembly(path)
	for _, folder := range slices.Backward(strings.Split(strings.ReplaceAll(path, `\`, "/"), "/")) {
		if folder != group[1:] && framework().MatchString(folder) {
			return "/" + folder + group
		}
	}
	return group
}

var framework = lazy.Regexp(`^net(?:coreapp)?\d`)

// TimeSpan reads .NET's [d.]hh:mm:ss[.fffffff]. What is negative or out of range is zero.
func TimeSpan(raw []byte) time.Duration {
	hours, rest, _ := bytes.Cut(raw, []byte(":"))
	minutes, seconds, ok := bytes.Cut(rest, []byte(":"))
	if !ok || bytes.HasPrefix(raw, []byte("-")) {
		return 0
	}
	whole := float64(Number(minutes)) * 60
	if days, after, ok := bytes.Cut(hours, []byte(".")); ok {
		whole, hours = whole+float64(Number(days))*24*3600, after
	}
	if whole += float64(Number(hours)) * 3600; whole > math.MaxInt32 {
		return 0
	}
	return max(time.Duration(whole)*time.Second+readtext.Seconds(seconds), 0)
}
