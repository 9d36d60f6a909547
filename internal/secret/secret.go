// Package secret keeps the environment's tokens and passwords out of results.
// CI systems mask them in logs, but not in reports.
package secret

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
)

const mask = "***"

// Shorter values are common words, and are left alone. In a name the bar is
// higher, because masking changes the test's identity on that machine alone.
const (
	minInText = 6
	minInName = 12
)

var (
	secretName = lazy.Regexp(`(?i)TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|(API|ACCESS|PRIVATE)KEY|WEBHOOK|` +
		`(^|_)(KEY|PASS|PAT|AUTH|JWT|DSN|COOKIE)(_|$)|_PWD$`)
	placeName = lazy.Regexp(`(?i)_(FILE|PATH|DIR|SOCK|USER|USERNAME|TYPE|MODE|METHOD|HOST|ENABLED)$|^BUILDKITE_(STEP|GROUP)_KEY$`)
	inURL     = lazy.Regexp(`(://[^/\s:@]*:)([^/\s@]+)@`)
	inHeader  = lazy.Regexp(`(\b(?:Bearer|Basic) )[\w.~+/=-]{16,}`)
)

// Values are the texts to mask, longest first.
type Values []string

// In finds the secrets in an environment, given as "NAME=value" strings.
func In(environ []string) Values {
	var values Values
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		if len(value) < minInText {
			continue
		}
		if strings.Contains(value, "@") {
			for _, m := range inURL().FindAllStringSubmatch(value, -1) {
				plain, _ := url.PathUnescape(m[2]) // empty, and so dropped, if it is not escaped
				values = append(values, m[2], plain)
			}
		}
		if secretName().MatchString(name) && !placeName().MatchString(name) {
			quoted, _ := json.Marshal(value) // a string always encodes
			values = append(values, url.QueryEscape(value), inside(string(quoted)), inside(strconv.Quote(value)))
			for line := range strings.Lines(value) {
				values = append(values, strings.TrimSpace(line))
			}
		}
	}
	values = slices.DeleteFunc(values, func(v string) bool { return len(v) < minInText })
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(values)
}

func inside(quoted string) string { return quoted[1 : len(quoted)-1] }

// Text masks the values in a text, and passwords in URLs and authorization headers.
func (v Values) Text(text string) string {
	if len(text) < minInText {
		return text
	}
	text = v.replace(text, minInText)
	if strings.Contains(text, "://") && strings.Contains(text, "@") {
		text = inURL().ReplaceAllString(text, "${1}"+mask+"@")
	}
	if strings.Contains(text, "Bearer ") || strings.Contains(text, "Basic ") {
		text = inHeader().ReplaceAllString(text, "${1}"+mask)
	}
	return text
}

func (v Values) replace(text string, minLength int) string {
	for _, value := range v {
		if len(value) >= minLength && len(value) <= len(text) {
			text = strings.ReplaceAll(text, value, mask)
		}
	}
	return text
}

// Results returns results with all their text masked. It does not change its
// argument, and copies it only if there is something to mask.
func (v Values) Results(results []testdelta.Result) []testdelta.Result {
	inNames := len(v) > 0 && len(v[0]) >= minInName
	return rewrite(results, func(r *testdelta.Result) *testdelta.Result {
		if !inNames && r.Message == "" && r.Trace == "" && r.Retries == nil {
			return nil // as nearly all passes do
		}
		id := testdelta.ID{Suite: v.replace(r.Suite, minInName), Name: v.replace(r.Name, minInName), Key: r.Key}
		message, trace := v.Text(r.Message), v.Text(r.Trace)
		retries, labels := rewrite(r.Retries, v.attempt), rewrite(r.Labels, v.label)
		if id == r.ID && message == r.Message && trace == r.Trace && slices.Equal(retries, r.Retries) && slices.Equal(labels, r.Labels) {
			return nil
		}
		masked := *r
		masked.ID, masked.Message, masked.Trace, masked.Retries, masked.Labels = id, message, trace, retries, labels
		return &masked
	})
}

func (v Values) attempt(a *testdelta.Attempt) *testdelta.Attempt {
	if message := v.Text(a.Message); message != a.Message {
		return &testdelta.Attempt{Status: a.Status, Duration: a.Duration, Message: message}
	}
	return nil
}

func (v Values) label(l *testdelta.Label) *testdelta.Label {
	if value := v.replace(l.Value, minInName); value != l.Value {
		return &testdelta.Label{Name: l.Name, Value: value}
	}
	return nil
}

// rewrite returns items, or a copy with the replacements that edit returns for some of them.
func rewrite[T any](items []T, edit func(*T) *T) []T {
	out, copied := items, false
	for i := range items {
		if item := edit(&items[i]); item != nil {
			if !copied {
				out, copied = slices.Clone(items), true
			}
			out[i] = *item
		}
	}
	return out
}
