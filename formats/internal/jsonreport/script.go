package jsonreport

import (
	"cmp"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// Thrown reads a JavaScript error. All its text is in the failure's Trace, which is empty for {}.
func (p *Parser) Thrown() (f trace.Failure) {
	var message, stack, values string
	for key := range p.Object() {
		switch name := string(key); name {
		case "message", "value": // Playwright has a value for what is no Error
			message += p.scalarText()
		case "stack":
			stack = p.scalarText()
		case "actual", "expected": // a message may shorten them
			if text := p.scalarText(); strings.Contains(text, "\n") {
				values += "\n" + name + ": " + text
			}
		case "location":
			f.Place = p.Location()
		}
	}
	if stack != "" && !strings.Contains(stack, strings.TrimSpace(message)) {
		stack = message + "\n" + stack
	}
	f.Trace = cmp.Or(stack, message) + values
	return f
}

// scalarText reads a member to which a test may have given any type.
func (p *Parser) scalarText() string {
	text, _ := p.Scalar()
	return readtext.Clean(failtext.Clip(text, failtext.MaxRead))
}

// Location reads an object with a line, and perhaps a file.
func (p *Parser) Location() (place testdelta.Place) {
	if !p.IsObject() {
		return place
	}
	for key := range p.Object() {
		switch string(key) {
		case "file":
			place.File = p.scalarText()
		case "line":
			place.Line = p.Int()
		}
	}
	return place
}
