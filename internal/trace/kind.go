package trace

import (
	"cmp"
	"slices"
	"strings"
)

// maxKind bounds the name of a type, in bytes.
const maxKind = 300

// kindOf returns the type of the exception or assertion, or "" if nothing names one.
func kindOf(field string, message, trace *text) string {
	kind := cmp.Or(trace.goKind(), message.goKind())
	switch field = strings.TrimSpace(field); {
	case kind != "" || trace.isGo:
	case !isGeneric(field) && !isPhrase(field):
		kind = field
	case trace.python:
		kind = cmp.Or(trace.pythonKind(), message.firstKind())
	default:
		kind = cmp.Or(message.firstKind(), trace.firstKind())
	}
	return strings.Clone(withoutNumbers(kind, "$"))
}

// isGeneric knows the types that runners give to every failure.
func isGeneric(field string) bool {
	return field != "Error" && slices.Contains([]string{"", "failure", "failed", "error", "test failure", "testcodefailure"}, strings.ToLower(field))
}

// isPhrase reports whether a type field holds words, which are then a line of the failure.
func isPhrase(field string) bool {
	field = strings.TrimSpace(field)
	return !isGeneric(field) && (len(field) > maxKind || strings.ContainsAny(field, " \n"))
}

// firstKind returns the first type that starts a line before the first stack.
func (t *text) firstKind() string {
	wrapped := strings.Contains(t.source, nodeWrapper)
	for i := range t.lines {
		l := &t.lines[i]
		if l.frame != nil && !wrapped {
			break
		}
		if l.role != says || strings.Contains(l.text, nodeWrapper) {
			continue
		}
		if name := typeName(strings.TrimPrefix(l.text, "cause: ")); isException(name) || i == 0 && isClass(name) {
			return name
		}
		if call, ok := strings.CutPrefix(l.text, "Assert."); ok && i == 0 { // xUnit.net, MSTest
			if end := strings.IndexAny(call, "( "); end > 0 && end < maxKind {
				return l.text[:len("Assert.")+end]
			}
		}
	}
	return ""
}

// nodeWrapper marks the error in which Node's runner wraps what a test threw.
const nodeWrapper = "[ERR_TEST_FAILURE]"

// typeName returns the name in "Name", "Name: text", "Name : text" or "Name [CODE]: text".
func typeName(text string) string {
	end := 0
	for ; end < min(len(text), maxKind); end++ {
		if strings.HasPrefix(text[end:], "::") {
			end++
		} else if c := text[end]; !isDigit(c) && (c|0x20 < 'a' || c|0x20 > 'z') && strings.IndexByte("._$\\+`", c) < 0 {
			break
		}
	}
	if rest := text[end:]; rest != "" && !hasPrefix(rest, ":", " :", " [") {
		return ""
	}
	return text[:end]
}

func isException(name string) bool {
	return hasSuffix(name, "Error", "Exception") || name != "Failure" && hasSuffix(name, "Failure", "Throwable")
}

// isClass reports whether a name is like "org.mockito.NeverWanted".
func isClass(name string) bool {
	last := name[strings.LastIndexByte(name, '.')+1:]
	return strings.Count(name, ".") > 1 && last != "" && 'A' <= last[0] && last[0] <= 'Z' && 'a' <= name[0] && name[0] <= 'z'
}
