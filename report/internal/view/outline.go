package view

import "strings"

// An outline is a document of nested lists, which the console, Markdown and HTML each write in their own way.

// PieceKind says how a piece of a line is set.
type PieceKind uint8

// The kinds of piece. The text of every kind is untrusted.
const (
	Words   PieceKind = iota
	Name              // of a test, a run, a commit or a file
	Person            // an author, or an owner who is never mentioned
	Owner             // an owner who is mentioned, if the reader asks for that
	Command           // never shortened
)

// Piece is a span of a line, and its kind.
type Piece struct {
	Kind PieceKind
	Span
}

// Line is some pieces. A space goes between them, except before punctuation.
type Line []Piece

// Say returns a line of ordinary words.
func Say(text string) Line { return Line{}.Say(text) }

// Say adds ordinary words.
func (l Line) Say(text string) Line { return l.Add(Words, text, "") }

// Add adds a piece, unless its text is empty.
func (l Line) Add(kind PieceKind, text, url string) Line {
	if text == "" {
		return l
	}
	return append(l, Piece{kind, Span{text, url}})
}

// Gap returns what goes before a line's piece.
func (l Line) Gap(i int) string {
	if i == 0 || l[i].Kind == Words && strings.ContainsAny(l[i].Text[:1], ",:;.") {
		return ""
	}
	return " "
}

// Join writes each piece, and joins them.
func (l Line) Join(write func(Piece) string) string {
	var b strings.Builder
	for i, s := range l {
		b.WriteString(l.Gap(i) + write(s))
	}
	return b.String()
}

// String returns the line as plain text.
func (l Line) String() string { return l.Join(func(p Piece) string { return p.Text }) }

// Spans returns the line as a sentence with links.
func (l Line) Spans() (spans []Span) {
	for i, p := range l {
		if gap := l.Gap(i); gap != "" && spans[len(spans)-1].URL == "" {
			spans[len(spans)-1].Text += gap
		} else if gap != "" {
			spans = append(spans, Span{Text: gap})
		}
		spans = append(spans, p.Span)
	}
	return spans
}

// Item is an entry of a list.
type Item struct {
	Mark  string
	Style Style
	Line  Line
	// Quote is a failure's message.
	Quote string
	// Link is the one address that a medium without links shows.
	Link  string
	Lists []Items
}

// Items is a list whose items are made when they are shown.
type Items struct {
	Len int
	At  func(int) Item
	// Few is how many to show by default.
	Few int
}

// ItemsOf returns a list with an item for each value.
func ItemsOf[T any](values []T, few int, item func(T) Item) Items {
	return Items{len(values), func(i int) Item { return item(values[i]) }, few}
}

// Lines returns a list of the lines that are not empty.
func Lines(lines ...Line) Items {
	var items []Item
	for _, l := range lines {
		if len(l) > 0 {
			items = append(items, Item{Line: l})
		}
	}
	return ItemsOf(items, len(items), func(item Item) Item { return item })
}

// Block is a list with a heading. Total is the number of tests or entries in it.
type Block struct {
	Heading, Hint string
	Total         int
	Items
}

// Block prints a block, unless it is empty.
func (p Printer) Block(b Block) {
	if b.Len == 0 {
		return
	}
	if p.Heading(b.Heading, b.Total); b.Hint != "" {
		p.Styled(Dim, "  "+b.Hint)
	}
	p.Items("  ", b.Items)
}

// Text returns a line as plain text.
func (p Printer) Text(l Line) string {
	return l.Join(func(s Piece) string {
		if s.Kind == Command {
			return s.Text
		}
		return p.Clip(s.Text)
	})
}

// Items prints a list.
func (p Printer) Items(indent string, list Items) {
	n := min(list.Len, list.Few)
	if p.All {
		n = list.Len
	}
	for i := range n {
		item := list.At(i)
		if item.Mark == "" {
			p.Styled(item.Style, indent+p.Text(item.Line))
		} else {
			p.StyledPrefix(item.Style, indent+item.Mark, " "+p.Text(item.Line))
		}
		if p.Quote(indent+"    ", item.Quote, QuoteLines); item.Link != "" {
			p.Styled(Dim, indent+"  "+item.Link)
		}
		for _, inner := range item.Lists {
			p.Items(indent+"  ", inner)
		}
	}
	if more := list.Len - n; more > 0 {
		p.Linef("%s… and %d more; --all lists them", indent, more)
	}
}

// QuoteLines is how much of an item's Quote is shown by default.
const QuoteLines = 3
