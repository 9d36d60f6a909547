package view

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

// Span is a piece of a sentence, and the address that it links to, if any.
type Span struct {
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
}

// Linked cuts a sentence into spans, so that each run is a link where the sentence says "run ID",
// and its commit where the sentence has that. With no forge, the sentence is one span.
func Linked(sentence string, forge testdelta.Forge, runs ...*testdelta.Info) []Span {
	spans := []Span{{Text: sentence}}
	for _, run := range runs {
		spans = withLink(spans, Span{"run " + run.ID, forge.RunURL(run.ID)})
		spans = withLink(spans, Span{words.Commit(run.Commit), forge.CommitURL(run.Commit)})
	}
	return spans
}

// withLink puts a link in the first place where its text stands as whole words.
func withLink(spans []Span, link Span) []Span {
	if link.URL == "" {
		return spans
	}
	for i, s := range spans {
		at := indexOfWords(s.Text, link.Text)
		if s.URL != "" || at < 0 {
			continue
		}
		cut := spans[:i:i]
		for _, piece := range []Span{{Text: s.Text[:at]}, link, {Text: s.Text[at+len(link.Text):]}} {
			if piece.Text != "" {
				cut = append(cut, piece)
			}
		}
		return append(cut, spans[i+1:]...)
	}
	return spans
}

// indexOfWords is [strings.Index] for a text that is no part of a longer word or number.
func indexOfWords(s, text string) int {
	for at := range len(s) {
		if rest, ok := strings.CutPrefix(s[at:], text); ok && (at == 0 || s[at-1] == ' ') && (rest == "" || strings.ContainsAny(rest[:1], " ,;:.")) {
			return at
		}
	}
	return -1
}
