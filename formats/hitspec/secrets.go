package hitspec

import (
	"bytes"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

// A shorter value is too common to be masked, and a longer one is a document.
const minSecret, maxSecret = 6, 8 << 10

// secrets are the values of request headers and captures.
type secrets map[string]struct{}

func (s secrets) add(value string) {
	_, credential, _ := strings.Cut(value, " ") // as in "Bearer …"
	for _, v := range [...]string{value, credential} {
		if len(v) >= minSecret && len(v) <= maxSecret {
			s[v] = struct{}{}
		}
	}
}

func isMediaHeader(name []byte) bool {
	return bytes.EqualFold(name, []byte("Content-Type")) || bytes.EqualFold(name, []byte("Accept"))
}

// isHeaderSubject reports whether an assertion's message would quote a header.
func isHeaderSubject(subject string) bool {
	word, _, _ := strings.Cut(strings.ToLower(subject), " ")
	word, _, _ = strings.Cut(strings.TrimPrefix(word, "body."), ".")
	return word == "header" || word == "headers" || word == "cookie"
}

var urlParts = lazy.Regexp(`(://)(?:[^\s"/?#]*@)?([^\s"?#]*)(?:[?#](?:\\.|[^\s"])*)?`)

// bareURLs drops the user, password, query and fragment of each URL in text.
func bareURLs(text string) string { return urlParts().ReplaceAllString(text, "$1$2") }
