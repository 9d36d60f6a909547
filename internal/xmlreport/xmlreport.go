// Package xmlreport holds what the readers of TRX, NUnit, xUnit.net and TestNG
// reports share: the walk from the root, failure text, names and durations.
package xmlreport

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/xmlscan"
)

// maxLabels is the limit on the labels of one test. A suite hands its labels to
// every test in it, so without a limit memory would not grow linearly.
const maxLabels = 64

// Parser is a position in a report, and the results before it.
type Parser struct {
	*xmlscan.Scanner
	Faults  int // the red results so far
	results readtext.Pile
	count   int
	groups  []readtext.Group
}

// Read calls root for each root element of r, which must have one of the given names.
func (p *Parser) Read(r io.Reader, root func(), names ...string) (*testdelta.Run, error) {
	err := xmlscan.Scan(r, func(s *xmlscan.Scanner) {
		p.Scanner = s
		for range s.Roots(strings.Join(names, " or "), names...) {
			root()
		}
	})
	if err != nil {
		return nil, err
	}
	readtext.SetGroups(r, p.groups)
	return &testdelta.Run{Results: p.results.All()}, nil
}

// Add adds a result.
func (p *Parser) Add(r testdelta.Result) {
	if r.Status.Red() {
		p.Faults++
	}
	p.count++
	p.results.Add(r)
}

// Group starts an assembly or a suite, whose name tells its tests from namesakes in
// others. It returns the function that ends it.
func (p *Parser) Group(name string) (end func()) {
	from, groups := p.count, len(p.groups)
	return func() {
		if len(p.groups) == groups { // the innermost counts
			p.groups = append(p.groups, readtext.Group{Suite: name, From: from, To: p.count})
		}
	}
}

// Word returns the raw value of a keyword attribute in lower case.
func Word(raw []byte) string { return strings.ToLower(string(bytes.TrimSpace(raw))) }

// Number reads a count or a line number. What is unreadable or negative is zero.
func Number(raw []byte) int {
	n, _ := strconv.Atoi(string(bytes.TrimSpace(raw)))
	return max(n, 0)
}

// Mentions reports whether head holds any of the marks.
func Mentions(head []byte, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(head, []byte(mark)) })
}

// Property reads the name and value attributes of the element just opened.
func (p *Parser) Property() (l testdelta.Label) {
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "name":
			l.Name = p.String(raw)
		case "value":
			l.Value = p.String(raw)
		}
	}
	return l
}

// FailureText is like [xmlscan.Scanner.Content], for a message or a stack, which may be longer.
func (p *Parser) FailureText() string { return strings.TrimSpace(p.Text(failtext.MaxRead)) }

// WithLabel returns labels and l. It never writes to labels, which tests may share.
func WithLabel(labels []testdelta.Label, l testdelta.Label) []testdelta.Label {
	if l.Name == "" || len(labels) >= maxLabels || slices.Contains(labels, l) {
		return labels
	}
	return slices.Clip(append(slices.Clip(labels), l))
}
