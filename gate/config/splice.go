package config

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/testdelta/testdelta/internal/lazy"
)

const (
	quarantineKey = "quarantine"
	// notYAML stands for an edit that could not be made. It fails the check that every edit gets.
	notYAML = "["
)

// findQuarantine returns a document's top mapping, or nil if it has none, and the position in it of the quarantine's key, or -1.
func findQuarantine(doc *yaml.Node) (root *yaml.Node, key int) {
	if len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode {
		return nil, -1
	}
	root = doc.Content[0]
	for i := 0; i < len(root.Content); i += 2 {
		if strings.EqualFold(root.Content[i].Value, quarantineKey) {
			return root, i
		}
	}
	return root, -1
}

// rewrite is editEntry by the library alone. It changes doc.
func rewrite(text string, doc *yaml.Node, at int, entry *yaml.Node) string {
	root, key := findQuarantine(doc)
	if root == nil { // there are only comments, which the library would drop
		root = &yaml.Node{Kind: yaml.MappingNode}
		doc = &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{root}, HeadComment: strings.Join(comments(splitLines(text)), "")}
	}
	if key < 0 {
		key, root.Content = len(root.Content), append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: quarantineKey}, &yaml.Node{})
	}
	list := root.Content[key+1]
	if list.Kind == yaml.MappingNode { // one entry alone
		list = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{list}}
	} else if list.Kind != yaml.SequenceNode {
		list = &yaml.Node{Kind: yaml.SequenceNode, HeadComment: list.LineComment, FootComment: list.FootComment}
	}
	root.Content[key+1] = list
	name := root.Content[key]
	above := []string{name.HeadComment, name.LineComment} // the library breaks an empty list after a comment
	if at < len(list.Content) {
		above = append(above, commentsAround(list.Content[at])...)
		list.Content = slices.Delete(list.Content, at, at+1)
	}
	name.HeadComment, name.LineComment = strings.Join(slices.DeleteFunc(above, isBlank), "\n"), ""
	if entry != nil {
		list.Content = slices.Insert(list.Content, min(at, len(list.Content)), entry)
	}
	return encode(doc)
}

func encode(n *yaml.Node) string {
	var b strings.Builder
	e := yaml.NewEncoder(&b)
	e.SetIndent(2)
	if e.Encode(n) != nil || e.Close() != nil {
		return notYAML
	}
	return b.String()
}

var (
	emptyValue  = lazy.Regexp(`^([^:]*:)[ \t]*(\[[ \t]*\]|~|(?i:null))`)
	documentEnd = lazy.Regexp(`^(---|\.\.\.)\s`)
)

// splice is editEntry for a list with a dash before each entry. It changes only the entry's own
// lines, by the positions that the library gives. For another layout its result is of no use.
func splice(text string, doc *yaml.Node, at int, entry *yaml.Node) string {
	lines := splitLines(text)
	root, key := findQuarantine(doc)
	end, indent := len(lines), ""
	if root != nil {
		indent = strings.Repeat(" ", root.Column-1)
		first := min(root.Line, end)
		if i := slices.IndexFunc(lines[first:], documentEnd().MatchString); i >= 0 {
			end = first + i
		}
	}
	if key < 0 {
		return strings.Join(slices.Insert(lines, end, indent+quarantineKey+":\n", entryLines(entry, indent+"  ")), "")
	}
	if key+2 < len(root.Content) {
		end = root.Content[key+2].Line - 1
	}
	// The library also counts characters such as U+2028 as line ends.
	heading, list := root.Content[key].Line-1, root.Content[key+1]
	if end > len(lines) || heading >= end || len(list.Content) > 0 && (list.Kind != yaml.SequenceNode || list.Style != 0) {
		return notYAML
	}
	if len(list.Content) == 0 {
		lines[heading] = emptyValue().ReplaceAllString(lines[heading], "$1")
		return strings.Join(slices.Insert(lines, heading+1, entryLines(entry, indent+"  ")), "")
	}
	start := func(i int) int { // the line with the entry's dash
		if i == len(list.Content) {
			return end
		}
		line := min(list.Content[i].Line, end) - 1
		for line > heading+1 && !strings.HasPrefix(strings.TrimSpace(lines[line]), "-") {
			line--
		}
		return line
	}
	to := start(min(at+1, len(list.Content)))
	for to > heading+1 && (isBlank(lines[to-1]) || isComment(lines[to-1]) && !inBlockText(list, lines[to-1])) { // these belong to what follows
		to--
	}
	dash := lines[start(0)]
	indent = dash[:len(dash)-len(strings.TrimLeft(dash, " "))]
	from := min(start(at), to)
	kept := comments(lines[from:to])
	if at < len(list.Content) {
		old := list.Content[at]
		kept = slices.DeleteFunc(kept, func(line string) bool { return inBlockText(old, line) })
		if entry != nil {
			keepLineComments(old, entry)
		} else {
			kept = append(kept, lineComments(old, indent, kept)...)
		}
	}
	lines = slices.Replace(lines, from, to, append(kept, entryLines(entry, indent))...)
	if entry == nil && len(list.Content) == 1 && !strings.Contains(lines[heading], "#") {
		lines[heading] = ""
	}
	return strings.Join(lines, "")
}

func entryLines(entry *yaml.Node, indent string) (text string) {
	if entry != nil {
		for line := range strings.Lines(encode(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{entry}})) {
			text += indent + line
		}
	}
	return text
}

// splitLines returns a text's lines, each with its end.
func splitLines(text string) []string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return slices.Collect(strings.Lines(text))
}
