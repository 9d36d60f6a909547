package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/testdelta/testdelta/report/internal/view"
)

// mdOutline writes the lines and blocks of an outline as Markdown.
type mdOutline struct{ Options }

// mdPart is some text, or a list that has few items unless all are asked for.
type mdPart struct {
	text string
	mdList
	few int
}

// write gives each list its first item, then a few, and then the rest, for as long as there is room.
func (m mdOutline) write(w io.Writer, parts []mdPart) error {
	const cut = "\nThe rest was left out for lack of room.\n"
	room, end := min(cmp.Or(m.MarkdownBytes, maxMarkdown), maxMarkdown)-len(cut), ""
	if room < 0 {
		return nil
	}
	left := room
	for i := range parts {
		size := len(parts[i].text) + parts[i].overhead()
		if size > left-room/2 && i > 0 || size > left { // half is kept for the items
			parts, end = parts[:i], cut
			break
		}
		left -= size
	}
	for _, n := range []int{1, mdLeading, -1} {
		for i := range parts {
			if p := &parts[i]; n > 0 {
				left = p.grow(n, mdFull, left)
			} else if m.All {
				left = p.grow(p.total, mdFull, left)
			} else {
				left = p.grow(p.few, mdFull, left)
			}
		}
	}
	var b strings.Builder
	for i := range parts {
		b.WriteString(parts[i].text)
		parts[i].write(&b)
	}
	_, err := io.WriteString(w, b.String()+end)
	return err
}

// block returns a list whose heading is lower than usual by some # signs.
func (m mdOutline) block(lower string, b view.Block) mdPart {
	heading := lower + mdHeading(b.Heading, b.Total)
	if b.Hint != "" {
		heading += b.Hint + "\n\n"
	}
	item := func(i int, _ mdDetail) string { return m.item("", b.At(i)) }
	return mdPart{mdList: mdList{heading: heading, total: b.Len, item: item}, few: b.Few}
}

func (m mdOutline) item(indent string, item view.Item) string {
	var b strings.Builder
	b.WriteString(indent + "- " + m.line(item.Line) + "\n" + codeBlock(indent+"  ", item.Quote, view.QuoteLines))
	for _, list := range item.Lists {
		n := min(list.Len, list.Few)
		if m.All { // an item is shown whole or not at all, so it must stay small
			n = min(list.Len, view.MaxListed)
		}
		for i := range n {
			b.WriteString(m.item(indent+"  ", list.At(i)))
		}
		if n < list.Len {
			fmt.Fprintf(&b, "%s  - … %d more left out\n", indent, list.Len-n)
		}
	}
	return b.String()
}

func (m mdOutline) line(l view.Line) string {
	return l.Join(func(s view.Piece) string {
		switch s.Kind {
		case view.Words:
			if len(s.Text) > 1 && strings.ContainsAny(s.Text[:1], ",:;.") && s.Text[1] == ' ' {
				return s.Text[:2] + prose(s.Text[2:])
			}
			return prose(s.Text)
		case view.Owner:
			return mdPeople([]string{s.Text}, m.MentionOwners)
		case view.Command:
			return wholeCodeSpan(s.Text)
		}
		return mdLink(codeSpan(s.Text), s.URL)
	})
}
