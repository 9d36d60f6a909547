// Package secret keeps tokens, keys and passwords out of results. CI systems
// mask them in logs, but not in reports.
//
// It masks the values of the environment's secrets, and well-known forms. It
// leaves words, hashes and other ids alone: a masked value makes two failures
// look the same, and a masked name changes a test's identity.
//
// The name of every test passes through here, so there are no regular
// expressions. One pass looks for the first bytes of all forms at once.
package secret

import (
	"slices"
	"strings"
)

const mask = "***"

// Masker replaces secrets with "***". Masking what it has masked changes nothing.
// It is safe for concurrent use.
type Masker struct {
	rules map[uint32][]rule // by the hash of their anchors' first bytes
	used  [1 << hashBits]bool
}

// In returns a Masker of the well-known forms, and of the secrets in an
// environment, given as "NAME=value" strings.
func In(environ []string) *Masker {
	m := &Masker{rules: make(map[uint32][]rule, len(tokens))}
	for _, r := range slices.Concat(tokenRules(), fieldRules, headerRules, urlRules, keyRules, environRules(environ)) {
		h := hash(r.anchor[0], r.anchor[1], r.anchor[2])
		m.rules[h], m.used[h] = append(m.rules[h], r), true
	}
	return m
}

// Text masks a message, or any other text that names no test.
func (m *Masker) Text(text string) string { return m.mask(input{text: text}) }

// name masks a text that identifies something. It leaves more words alone than Text.
func (m *Masker) name(text string) string { return m.mask(input{text: text, isName: true}) }

// Error masks the text of an error, which may quote its input. The result wraps err.
func (m *Masker) Error(err error) error {
	if err == nil {
		return nil
	}
	if text := m.Text(err.Error()); text != err.Error() {
		return &maskedError{text, err}
	}
	return err
}

type maskedError struct {
	text  string
	cause error
}

func (e *maskedError) Error() string { return e.text }
func (e *maskedError) Unwrap() error { return e.cause }

// input is a text to search.
type input struct {
	text   string
	isName bool
}

// span is the place of a secret in a text.
type span struct{ start, end int }

// rule finds the secrets around one anchor, a text of three bytes or more.
type rule struct {
	anchor  string
	anyCase bool
	// literal marks a secret that is known by its value. Its find is called
	// wherever it may begin, and compares the anchor itself.
	literal bool
	// find gets the anchor's place. To keep the search linear, it reads far only if it finds something.
	find func(in input, at span) []span
}

func (r *rule) begins(text string) bool {
	n := len(r.anchor)
	return len(text) >= n && (text[:n] == r.anchor || r.anyCase && strings.EqualFold(text[:n], r.anchor))
}

// maxPasses bounds the work on a text that is made to show one more secret after each pass.
const maxPasses = 8

// mask repeats until nothing is left, because one mask can uncover the start of another secret.
func (m *Masker) mask(in input) string {
	for range maxPasses {
		found := m.find(in)
		if found == nil {
			return in.text
		}
		masked := replace(in.text, found)
		if masked == in.text {
			return in.text
		}
		in.text = masked
	}
	return mask
}

func (m *Masker) find(in input) (found []span) {
	done := 0
	for i := m.next(in.text, 0); i >= 0; i = m.next(in.text, i+1) {
		rules := m.rules[hash(in.text[i], in.text[i+1], in.text[i+2])]
		for j := range rules {
			r := &rules[j]
			if !r.literal && (i < done || !r.begins(in.text[i:])) {
				continue
			}
			if spans := r.find(in, span{i, i + len(r.anchor)}); len(spans) > 0 {
				found = append(found, spans...)
				if !r.literal {
					done = spans[len(spans)-1].end
				}
			}
		}
	}
	return found
}

// next returns the first place from i on where an anchor may begin, or -1.
func (m *Masker) next(text string, i int) int {
	if i+2 >= len(text) {
		return -1
	}
	used, h := &m.used, hash(0, text[i], text[i+1])
	for n, c := range []byte(text[i+2:]) {
		if h = h<<5 | uint32(c&31); used[h%(1<<hashBits)] {
			return i + n
		}
	}
	return -1
}

const hashBits = 15

// hash takes the low five bits of each byte, which are the same for both cases of a letter.
func hash(a, b, c byte) uint32 { return uint32(a&31)<<10 | uint32(b&31)<<5 | uint32(c&31) }

// replace puts one mask in the place of each span, or of several that touch.
func replace(text string, spans []span) string {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	end := 0
	for i, s := range spans {
		if i == 0 || s.start > end {
			out.WriteString(text[end:s.start])
			out.WriteString(mask)
		}
		end = max(end, s.end)
	}
	out.WriteString(text[end:])
	return out.String()
}
