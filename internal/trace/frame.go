package trace

import (
	"net/url"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
)

// maxFrame bounds a line that can be a frame, in bytes.
const maxFrame = 4 << 10

type language uint8

const (
	other language = iota // its frames are judged by their paths alone
	jvm
	dotnet
	golang
)

// frame is a call in a stack. Its Function is as the trace writes it.
type frame struct {
	testdelta.Place
	language language
}

func newFrame(lang language, function, file string, line int) *frame {
	return &frame{testdelta.Place{File: file, Function: function, Line: line}, lang}
}

// markFrames marks the frames of the JVM, .NET, JavaScript and Ruby.
func (t *text) markFrames() {
	afterFrame := false
	for i := range t.lines {
		l := &t.lines[i]
		if l.role == says && len(l.text) <= maxFrame {
			if l.frame = parseFrame(l.text); l.frame != nil || isMockitoCall(l.text) {
				l.role = quoted
			} else if afterFrame && betweenFrames(l.text) {
				l.role, l.inStack = quoted, !strings.Contains(l.text, "inner exception")
			} else if isOmission(l.text) {
				l.role = quoted
			}
		}
		afterFrame = l.frame != nil || l.inStack
	}
}

func isMockitoCall(text string) bool {
	call, ok := strings.CutPrefix(text, "-> at ")
	return ok && jvmFrame(call) != nil
}

// betweenFrames knows what a stack may hold besides the frames that can be read.
func betweenFrames(text string) bool {
	return strings.HasPrefix(text, "at ") || strings.HasPrefix(text, "--- ") && strings.HasSuffix(text, "---")
}

// isOmission knows "... 12 more", which stands for frames.
func isOmission(text string) bool {
	count, ok := strings.CutPrefix(text, "... ")
	n, rest := leadingNumber(count)
	return ok && n > 0 && (rest == " more" || hasPrefix(rest, " common frames", " lines matching cause"))
}

// dotnetAt is the word that starts a .NET frame, in other languages than English.
var dotnetAt = []string{"bei", "à", "en", "em", "in", "w", "v", "в", "konum:", "在", "於", "場所", "위치:"}

func parseFrame(text string) *frame {
	if n, rest := leadingNumber(text); n > 0 && strings.HasPrefix(rest, ") ") { // NUnit numbers its stacks
		text = strings.TrimSpace(rest[1:])
	}
	switch word, rest, _ := strings.Cut(text, " "); {
	case word == "at":
		for _, parse := range [...]func(string) *frame{jvmFrame, scriptFrame, dotnetFrame} {
			if f := parse(rest); f != nil {
				return f
			}
		}
		return nil
	case word == "❯":
		return vitestFrame(rest)
	case word == "#" || word == "from":
		return rubyFrame(strings.TrimSpace(rest))
	case slices.Contains(dotnetAt, word):
		return dotnetFrame(rest)
	}
	return rubyFrame(text)
}

// jvmFrame reads "app//shop.Cart.pay(Cart.java:12)".
func jvmFrame(s string) *frame {
	if strings.HasSuffix(s, "]") { // a logger adds the jar
		s = s[:strings.LastIndexByte(s, ')')+1]
	}
	open := strings.LastIndexByte(s, '(')
	if open <= 0 || s[open-1] == ' ' || !strings.HasSuffix(s, ")") {
		return nil
	}
	function, where := s[:open], s[open+1:len(s)-1]
	file, line := trailingNumber(where, ":")
	if !isSourceFile(file) {
		if !hasPrefix(where, "Native Method", "Unknown Source", "<generated>", "SourceFile") {
			return nil
		}
		file, line = "", 0
	}
	name, _, _ := strings.Cut(function, " ")   // a method's name may have spaces and slashes
	name, _, _ = strings.Cut(name, "$$Lambda") // so has the address of a hidden class
	return newFrame(jvm, function[strings.LastIndexByte(name, '/')+1:], file, line)
}

// dotnetFrame reads "Shop.Cart.Pay(Int32 n) in C:\src\Cart.cs:line 12", in any language.
func dotnetFrame(s string) *frame {
	function, rest, ok := strings.Cut(s, "(")
	function = strings.TrimSuffix(function, " ") // Mono
	_, rest, closed := strings.Cut(rest, ")")
	if !ok || !closed || !strings.Contains(function, ".") || strings.Contains(function, " ") {
		return nil
	}
	if strings.HasPrefix(rest, " [0x") { // Mono
		_, rest, _ = strings.Cut(rest, "]")
	}
	if rest == "" {
		return newFrame(dotnet, function, "", 0)
	}
	_, where, _ := strings.Cut(strings.TrimSpace(rest), " ")
	colon := strings.LastIndexByte(where, ':')
	_, line := trailingNumber(strings.TrimSuffix(where[colon+1:], "."), "")
	if colon <= 0 || line == 0 {
		return nil
	}
	return newFrame(dotnet, function, where[:colon], line)
}

// scriptFrame reads "Object.pay (/src/cart.js:12:3)", or the position alone.
func scriptFrame(s string) *frame {
	s = strings.TrimPrefix(strings.TrimSuffix(s, " {"), "async ")
	function, where := "", s
	if inner, ok := strings.CutSuffix(s, ")"); ok && isAbsolute(s) { // Playwright leaves a stray one if the path has brackets
		where = inner
	} else if ok {
		if function, where, ok = strings.Cut(inner, " ("); !ok {
			return nil
		}
	}
	file, line := position(where)
	switch {
	case function == "" && strings.Contains(where, ") [0x"): // Mono
	case line > 0 && (isSourceFile(file) || hasPrefix(file, "node:", "<", "eval at ", "/")):
		function, _, _ = strings.Cut(function, " [as ")
		return newFrame(other, function, file, line)
	case where == "<anonymous>" || where == "native" || strings.HasPrefix(function, "Promise.") && strings.HasPrefix(where, "index "):
		return newFrame(other, function, "<native>", 0)
	}
	return nil
}

// vitestFrame reads "Object.pay src/cart.js:12:3", or the position alone.
func vitestFrame(s string) *frame {
	file, line := position(strings.TrimPrefix(s, "new "))
	if line == 0 {
		return nil
	}
	if function, rest, ok := strings.Cut(file, " "); ok && !strings.ContainsAny(function, `/\`) {
		return newFrame(other, function, rest, line)
	}
	return newFrame(other, "", file, line)
}

// rubyFrame reads "./spec/cart_spec.rb:12:in `pay'".
func rubyFrame(s string) *frame {
	if !strings.HasSuffix(s, "'") {
		return nil
	}
	where, function, ok := strings.Cut(s, ":in ")
	file, line := trailingNumber(where, ":")
	if !ok || line == 0 || strings.Contains(file, ": ") {
		return nil
	}
	function = strings.Trim(function, "`'")
	if i := strings.LastIndex(function, " in "); i >= 0 { // "block (2 levels) in pay"
		function = function[i+len(" in "):]
	}
	return newFrame(other, function, file, line)
}

// Position reads a field such as "cart.js:12:3" or "pay (cart.js:12:3)". The line is
// 0 if it is no position in the project.
func Position(s string) testdelta.Place {
	if f := scriptFrame(s); f != nil && !IsLibraryPath(f.File) {
		return f.place()
	}
	return testdelta.Place{}
}

// position reads "file:12" or "file:12:3", where the file may be a URL.
func position(s string) (file string, line int) {
	file, line = trailingNumber(s, ":")
	if rest, n := trailingNumber(file, ":"); n > 0 {
		file, line = rest, n
	}
	scheme, rest, ok := strings.Cut(file, "://")
	if !ok || line == 0 || strings.Contains(scheme, " ") {
		return file, line
	}
	_, file, _ = strings.Cut(rest, "/") // a server's port changes
	file, _, _ = strings.Cut(file, "?")
	if plain, err := url.PathUnescape(file); err == nil {
		file = plain
	}
	if scheme == "file" && strings.Index(file, ":") != 1 { // not "C:/src"
		file = "/" + file
	}
	return file, line
}

// markBareFrames marks positions that stand alone at the start of a trace, as in
// googletest's, or after a blank line, as in PHPUnit's.
func (t *text) markBareFrames() {
	mark := func(l *line) bool {
		file, line := trailingNumber(l.text, ":")
		if l.role != says || line == 0 || len(file) > maxFrame || !isSourceFile(file) || strings.Contains(file, ": ") ||
			strings.Contains(file, " ") && !isAbsolute(file) {
			return false
		}
		l.role, l.frame = quoted, newFrame(other, "", file, line)
		return true
	}
	if i := t.first(); i < len(t.lines) {
		mark(&t.lines[i])
	}
	for i := 1; i < len(t.lines); i++ {
		if t.lines[i-1].role == blank && strings.Contains(t.lines[i].text, ".php:") {
			i = t.while(i, mark)
		}
	}
}
