package flaky

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Long messages quote things that no mask can know to be volatile, such as the
// name of whichever pod was slow. In a short one, every word counts.
const (
	longMessage = 8    // different words
	sharedWords = 0.33 // of the words of two messages
)

// reworded: the test's flakes have been seen to vary in their wording, and this
// is one more wording of them.
func (w *weighing) reworded() string {
	mine := wordsOf(w.signature)
	if len(mine) < longMessage || len(w.Result.Retries) > 0 {
		return ""
	}
	wordings, spells := map[string]bool{}, 0
	for _, s := range slices.Concat(w.short, w.otherShort) {
		at := slices.IndexFunc(s.messages, func(m string) bool { return overlap(mine, wordsOf(w.scene.signature(m))) >= sharedWords })
		if at >= 0 {
			wordings[w.scene.signature(s.messages[at])] = true
			spells++
		}
	}
	if len(wordings) < 2 || spells < 3 {
		return ""
	}
	return fmt.Sprintf("failed much this way %d times in %d runs, in %d wordings, and passed within %d runs each time",
		spells, w.runs, len(wordings), shortSpell)
}

// wordsOf returns the different words of a text, sorted.
func wordsOf(text string) []string {
	all := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	all = slices.DeleteFunc(all, func(word string) bool { return len(word) < 2 })
	slices.Sort(all)
	return slices.Compact(all)
}

// overlap is the share of two sorted sets' words that both have.
func overlap(a, b []string) float64 {
	both := 0
	for _, word := range b {
		if _, found := slices.BinarySearch(a, word); found {
			both++
		}
	}
	return float64(both) / float64(len(a)+len(b)-both)
}
