package affected

import (
	"go/ast"
	"go/token"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
)

// text records the paths that a string literal might hold. isPath says that it is known to be
// one.
func (v *visitor) text(text string, isPath bool) {
	if len(text) < 20 {
		v.seen[strconv.Quote(text)] = true
	}
	if strings.HasSuffix(text, "/go.mod") {
		v.seen[`"go.mod"`] = true
	}
	words := []string{text}
	if v.strict && !isPath && strings.Contains(text, "..") {
		// The path may be one word of a command line, a URL or a configuration file.
		words = append(words, strings.FieldsFunc(text, func(r rune) bool {
			return unicode.IsSpace(r) || strings.ContainsRune(`"'=:,;()`, r)
		})...)
	}
	for _, word := range words {
		if word != "" && (word != ".." || word == text) {
			v.path(strings.ReplaceAll(word, `\`, "/"), isPath)
		}
	}
}

// path records which files a possible path could name.
func (v *visitor) path(word string, isPath bool) {
	fixed, open := word, ""
	if i := strings.IndexAny(word, "*?[{%$"); i >= 0 {
		i = strings.LastIndexByte(word[:i], '/') + 1
		fixed, open = word[:i], word[i:]
	}
	fixed = path.Clean(strings.TrimSuffix(fixed, "..."))
	if hasDotDot(word) {
		v.seen[dotDot] = true
		// A path of only "..", or with an unknown start, could lead to any file.
		if hasDotDot(open) || strings.HasPrefix(word, "/") || strings.Trim(fixed, "./") == "" {
			if v.strict || isPath {
				v.readsAnything(dotDot)
			}
			return
		}
	} else if !isPath && !v.looksLikePath(word, fixed) {
		return
	}
	if len(fixed) < 256 {
		v.paths[filepath.FromSlash(fixed)] = hint{strconv.Quote(fixed), v.file}
	}
}

// looksLikePath reports whether a word may be a path, given its clean part before any wildcard.
func (v *visitor) looksLikePath(word, fixed string) bool {
	if fixed == "." {
		return v.strict && (word == "." || strings.HasPrefix(word, "./"))
	}
	return v.strict || strings.Contains(fixed, "/")
}

// literal returns the value of a string literal, or of a concatenation of them.
func literal(e ast.Expr) (string, bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			text, err := strconv.Unquote(e.Value)
			return text, err == nil
		}
	case *ast.BinaryExpr:
		if y, ok := literal(e.Y); ok && e.Op == token.ADD {
			x, ok := literal(e.X)
			return x + y, ok
		}
	}
	return "", false
}

func hasDotDot(path string) bool { return strings.Contains("/"+path+"/", "/../") }
