// Package words has the small pieces of English that messages share.
package words

import (
	"fmt"
	"strings"
)

// Count returns n and a regular noun: "1 run", "2 runs".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Some joins the first few items with commas and says how many more there are.
func Some(items []string, few int) string {
	if len(items) <= few {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
}

// Commit abbreviates a commit id.
func Commit(id string) string { return id[:min(len(id), 8)] }
