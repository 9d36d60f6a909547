package tap

import (
	"bytes"
	"strconv"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/nodetest"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
)

// step is the indentation of one level of subtests.
const step = 4

type parser struct {
	document
	documents int
	open      []*scope // the document, then the subtests that have not ended
	last      point    // of the innermost scope, while pending
	pending   bool

	pile   readtext.Pile
	scopes []*scope // of each result
}

// document is what is known of one stream.
type document struct {
	begun, versioned, bailed bool
	heading                  string // the last comment, which in tape names the test
	failures                 int    // as a "# fail 3" after the tests has it
	errors                   []byte // comments since the last test that name an error
}

func (p *parser) line(line []byte) {
	if bytes.IndexByte(line, 0x1b) >= 0 && !p.last.inYAML {
		line = []byte(readtext.Clean(string(line)))
	}
	indent := 0
	for indent < len(line) && line[indent] == ' ' {
		indent++
	}
	text := line[indent:]
	if len(text) == 0 || p.pending && p.yaml(indent, text) {
		return
	}
	if indent%step == 0 && p.statement(indent/step, text) {
		return
	}
	if p.pending && p.last.Status.Red() && indent > step*(len(p.open)-1) {
		p.last.diagnostic(line)
	}
}

// yaml takes a line if it is part of the last test point's YAML block.
func (p *parser) yaml(indent int, text []byte) bool {
	t := &p.last
	switch {
	case !t.inYAML:
		t.inYAML, t.yamlIndent = string(text) == "---" && indent > step*(len(p.open)-1) && len(t.said) == 0, indent
		return t.inYAML
	case t.inString && !isStatement(text) && (indent != t.yamlIndent || string(text) != "..."):
		t.inString = !endsString(text)
		t.add(text)
	case indent < t.yamlIndent:
		t.inYAML = false
		return false
	case indent == t.yamlIndent && string(text) == "...":
		t.inYAML, t.inString, t.explained = false, false, true
	default:
		t.yaml(indent, text)
	}
	return true
}

// isStatement reports whether a line is a test point or a plan, which no open quote may hide.
func isStatement(text []byte) bool {
	_, _, _, isPoint := cutPoint(text)
	_, isPlan := parsePlan(text)
	return isPoint || isPlan || isBail(text) || isVersion(text)
}

// statement takes a line if it is TAP.
func (p *parser) statement(depth int, text []byte) bool {
	inner := len(p.open) - 1
	if text[0] == '#' {
		p.comment(depth, text[1:])
	} else if depth == 0 && isVersion(text) {
		if root := p.open[0]; p.versioned || root.count > 0 || root.planned || p.bailed {
			p.endDocument()
		}
		p.begun, p.versioned = true, true
	} else if p.bailed {
		return true
	} else if passed, number, rest, ok := cutPoint(text); ok && (depth <= inner || number > 0 || !passed || starts(rest, "- ")) {
		p.point(depth, passed, number, rest)
	} else if n, ok := parsePlan(text); ok {
		if depth == 0 && p.open[0].planned {
			p.endDocument()
		}
		s := p.enter(depth)
		p.closeTo(depth)
		s.planned, s.plan, s.planLast = true, n, s.count > 0
	} else if isBail(text) {
		p.fault(p.enter(0), "(bail out)", string(text))
		p.bailed = true
	} else if string(text) == "{" && p.pending && depth == inner && p.last.explained {
		p.brace()
	} else if string(text) == "}" && depth < inner && p.open[depth+1].header != nil {
		p.flush()
		p.closeTo(depth)
	} else if file, ok := proveHeader(text); ok && depth == 0 {
		p.endDocument()
		p.open[0].name, p.begun = file, true
	} else {
		return false
	}
	return true
}

func (p *parser) comment(depth int, line []byte) {
	text := bytes.TrimSpace(line)
	switch {
	case starts(text, "Subtest") || starts(text, "tests "):
		if p.pending {
			p.last.explained = true
		}
	case p.pending && p.last.Status.Red() && !p.last.explained:
		p.last.diagnostic(line)
	case depth == 0:
		if starts(text, "fail ") {
			p.failures, _, _ = cutNumber(bytes.TrimSpace(text[len("fail "):]))
		}
		if p.versioned && !p.open[0].planned {
			p.heading = failtext.Clip(readtext.Clean(string(text)), maxName)
		}
		if bytes.Contains(text, []byte("Error:")) || bytes.Contains(text, []byte("Error [")) {
			addLine(&p.errors, text)
		}
	}
}

// enter settles the last test point and returns the scope at a depth.
func (p *parser) enter(depth int) *scope {
	p.flush()
	p.begun = true
	for len(p.open) <= depth {
		p.open = append(p.open, &scope{parent: p.open[len(p.open)-1]})
	}
	return p.open[depth]
}

func (p *parser) flush() {
	if !p.pending {
		return
	}
	if p.last.exited { // Node.js prints why a file did not load before its test point
		p.last.said = append(p.errors, p.last.said...)
	}
	p.settle(p.open[len(p.open)-1], &p.last)
	p.pending, p.last.inYAML, p.errors = false, false, nil
}

func (p *parser) point(depth int, passed bool, number int, text []byte) {
	if root := p.open[0]; depth == 0 && passed && root.isVerdict(number, text) {
		return
	} else if root.planLast {
		p.endDocument()
	}
	s := p.enter(depth)
	var children *scope
	if p.closeTo(depth + 1); len(p.open) > depth+1 && p.open[depth+1].header == nil {
		children = p.pop()
	}
	p.closeTo(depth)
	p.failures = 0

	p.last, p.pending = point{children: children}, true
	t := &p.last
	if t.Status = testdelta.Failed; passed {
		t.Status = testdelta.Passed
	}
	dashed := starts(text, "- ") || string(text) == "-"
	if dashed {
		text = bytes.TrimSpace(text[1:])
	}
	text, braced := bytes.CutSuffix(text, []byte(" {"))
	t.describe(text)
	if base, ok := nodetest.Script(t.Name); ok {
		t.Name, number = base, 0 // Node.js 20 numbers a file among the files, not among the tests
	}
	s.see(number)
	switch {
	case t.Name == "" && number > 0:
		t.Name = "test " + strconv.Itoa(number)
	case t.Name == "":
		t.Name = "test " + strconv.Itoa(s.count)
	case !dashed && s.planned:
		t.cutTiming()
	case !dashed:
		t.Suite = p.heading
	}
	if braced && dashed && children == nil {
		p.brace()
	} else if braced {
		t.Name += " {"
	}
}

// brace makes the last test point the parent of the subtests that follow.
func (p *parser) brace() {
	header := p.last
	header.children = &scope{parent: p.open[len(p.open)-1], header: &header}
	p.open, p.pending = append(p.open, header.children), false
}
