package config

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// This file finds the comments that an edit must keep.

func commentsAround(n *yaml.Node) []string {
	found := []string{n.HeadComment, n.LineComment}
	for _, child := range n.Content {
		found = append(found, commentsAround(child)...)
	}
	return append(found, n.FootComment)
}

// keepLineComments gives an entry the comments that end the lines of the one that it replaces.
func keepLineComments(old, entry *yaml.Node) {
	entry.Content[1].LineComment = old.LineComment
	for pair := range slices.Chunk(old.Content, 2) {
		at := max(slices.IndexFunc(entry.Content, func(n *yaml.Node) bool { return n.Tag == "" && strings.EqualFold(n.Value, pair[0].Value) }), 0)
		value := entry.Content[at|1]
		value.LineComment = strings.TrimSpace(value.LineComment + " " + pair[0].LineComment + pair[1].LineComment)
	}
}

// comments returns the lines that have only a comment, or a dash and a comment. It drops that dash.
func comments(lines []string) (found []string) {
	for _, line := range lines {
		if bare := strings.Replace(line, "- ", "", 1); isComment(line) {
			found = append(found, line)
		} else if isComment(bare) {
			found = append(found, bare)
		}
	}
	return found
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }
func isBlank(line string) bool   { return strings.TrimSpace(line) == "" }

// lineComments returns the comments that end a node's lines, each as a line of its own, unless the given lines have it.
func lineComments(n *yaml.Node, indent string, have []string) (lines []string) {
	if n.LineComment != "" && !slices.ContainsFunc(have, func(line string) bool { return strings.TrimSpace(line) == n.LineComment }) {
		lines = append(lines, indent+n.LineComment+"\n")
	}
	for _, child := range n.Content {
		lines = append(lines, lineComments(child, indent, have)...)
	}
	return lines
}

// inBlockText reports whether a line is one of a node's values after |, where # starts no comment.
func inBlockText(n *yaml.Node, line string) bool {
	same := func(own string) bool { return strings.TrimSpace(own) == strings.TrimSpace(line) }
	return n.Style == yaml.LiteralStyle && slices.ContainsFunc(strings.Split(n.Value, "\n"), same) ||
		slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return inBlockText(child, line) })
}
