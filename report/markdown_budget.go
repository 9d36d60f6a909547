package report

import (
	"fmt"
	"strings"
)

// mdDetail is how much an item of a Markdown list says.
type mdDetail int

const (
	mdName  mdDetail = iota + 1
	mdShort          // with its location, its reason and one line of its message
	mdFull
)

// mdFooterBytes is reserved for each list, to say what it left out.
const mdFooterBytes = 128

// mdList is a list that grows by whole items while there is room, so that no code block or span
// is ever cut.
type mdList struct {
	heading string
	total   int
	item    func(i int, d mdDetail) string
	shown   []mdItem
}

type mdItem struct {
	text   string
	detail mdDetail
}

// grow brings the first n items up to detail d, as far as room allows, and
// returns the room that is left.
func (l *mdList) grow(n int, d mdDetail, room int) int {
	for i := range min(n, l.total) {
		var old mdItem
		if i < len(l.shown) {
			old = l.shown[i]
		}
		if old.detail >= d {
			continue
		}
		text := l.item(i, d)
		if len(text)-len(old.text) > room {
			break
		}
		room -= len(text) - len(old.text)
		if i == len(l.shown) {
			l.shown = append(l.shown, old)
		}
		l.shown[i] = mdItem{text, d}
	}
	return room
}

// overhead is the most that the list takes besides its items.
func (l *mdList) overhead() int {
	if l.total == 0 {
		return 0
	}
	return len(l.heading) + mdFooterBytes
}

func (l *mdList) write(b *strings.Builder) {
	if l.total == 0 {
		return
	}
	b.WriteString("\n" + l.heading)
	shortened := 0
	for i, item := range l.shown {
		b.WriteString(item.text)
		if item.detail < mdFull && item.text != l.item(i, mdFull) {
			shortened++
		}
	}
	if more := l.total - len(l.shown); more > 0 {
		fmt.Fprintf(b, "- … %d more left out\n", more)
	}
	if shortened > 0 {
		fmt.Fprintf(b, "\nDetails of %d of these were left out for lack of room.\n", shortened)
	}
}

func mdHeading(text string, n int) string { return fmt.Sprintf("### %s (%d)\n\n", text, n) }

// mdLines is a list with one line for each item.
func mdLines[T any](heading string, items []T, line func(T) string) *mdList {
	return &mdList{
		heading: mdHeading(heading, len(items)), total: len(items),
		item: func(i int, _ mdDetail) string { return "- " + line(items[i]) + "\n" },
	}
}
