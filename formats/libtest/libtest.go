// Package libtest reads the JSON events of Rust's test harness, and cargo-nextest's
// libtest-json.
//
// A test's name is its whole path, and nextest adds a suite: the package and the binary.
// A doctest is known by its file and its item, never by its line. A binary that dies
// leaves a broken result that no test owns.
package libtest

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/xmlreport"
)

// Format is libtest's JSON.
type Format struct{}

// Name returns "libtest".
func (Format) Name() string { return "libtest" }

// Detect reports whether head holds the event that starts a test binary.
func (Format) Detect(head []byte) bool {
	return jsonreport.HasLine(head, `"test_count"`, func(line []byte) bool {
		m := jsonscan.Sniff(line)
		return m["type"] == "suite" && m["event"] == "started"
	})
}

// Read reads the events of any number of binaries. Other output may lie between them.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	p := parser{running: map[string]bool{}}
	cut, err := p.ReadLines(r, &p)
	if err != nil {
		return nil, err
	}
	if !p.began {
		return nil, errors.New("not libtest's JSON: no suite starts in it")
	}
	// nextest starts an ignored test too, and does not end it unless another test ends later.
	if p.nextest && !cut && p.open == 0 && len(p.running) <= p.unlistedSkips {
		p.stop(testdelta.Skipped)
	}
	if cut || p.open > 0 || len(p.running) > 0 {
		p.crash()
	}
	if p.unlistedFailures > 0 {
		p.Add(jsonreport.Unexplained("", "the totals count more failures than the report lists"))
	}
	return p.Run(p.failed), nil
}

// event is one line of a report.
type event struct {
	kind, event, name       string
	stdout, message, reason string
	duration                time.Duration
	failed, ignored         int
	interleaved             bool // the events of several binaries may mix
}

type parser struct {
	jsonreport.Parser
	event   event
	running map[string]bool // by the name in the report
	open    int             // suites that have not ended
	// binary is the one that runs, and announced is the next, if cargo's output names them.
	binary, announced               string
	began, failed, nextest          bool
	unlistedFailures, unlistedSkips int // the totals, less the tests with that outcome
}

// Scan reads a line. A test may print JSON too, so no member's type is sure before the kind is.
func (p *parser) Scan() bool {
	var e event
	for key := range p.Object() {
		switch key := string(key); {
		case key == "nextest":
			e.interleaved = true
		case p.IsString():
			p.text(&e, key)
		case key == "exec_time":
			e.duration = readtext.Seconds(p.number())
		case key == "failed":
			e.failed = xmlreport.Number(p.number())
		case key == "ignored":
			e.ignored = xmlreport.Number(p.number())
		}
	}
	p.event = e
	return e.kind == "suite" || e.kind == "test" || e.kind == "bench"
}

func (p *parser) number() []byte {
	text, _ := p.Scalar()
	return []byte(text)
}

func (p *parser) text(e *event, key string) {
	switch key {
	case "type":
		e.kind = strings.ToLower(p.Shared())
	case "event":
		e.event = strings.ToLower(p.Shared())
	case "name":
		e.name = readtext.Clean(p.Text())
	case "stdout":
		e.stdout = p.Text()
	case "message":
		e.message = p.FailureText()
	case "reason":
		e.reason = p.FailureText()
	case "exec_time": // as in "0.5s", before Rust 1.49
		e.duration = readtext.Seconds(p.Bytes())
	}
}

// Apply takes an event.
func (p *parser) Apply() {
	switch e := &p.event; {
	case e.kind == "suite" && e.event == "started":
		if p.open > 0 && !e.interleaved {
			p.crash()
		}
		p.open, p.began, p.binary, p.announced = p.open+1, true, p.announced, ""
	case e.kind == "suite":
		p.open = max(p.open-1, 0)
		p.failed = p.failed || e.event != "ok"
		p.unlistedFailures += e.failed
		p.unlistedSkips += e.ignored
	case e.kind == "test" && e.event == "" || e.event == "timeout": // a test's own output, or a warning that it is slow
	case e.event == "started":
		p.running[e.name] = true
		p.nextest = p.nextest || isNextest(e.name)
	default:
		p.end(e)
	}
}

// crash closes what a binary that died has left open.
func (p *parser) crash() {
	p.Add(jsonreport.NeverEnded(p.stop(testdelta.Unknown)))
	p.open = 0
}

// stop gives all running tests a status, and returns their names.
func (p *parser) stop(status testdelta.Status) []string {
	names := slices.Sorted(maps.Keys(p.running))
	for _, name := range names {
		r := p.named(name)
		r.Status = status
		p.Add(r)
	}
	p.running = map[string]bool{}
	return names
}

var runningLine = lazy.Regexp(`^\s*(?:Running (?:unittests )?(.+) \(.*[/\\](\w+)-[0-9a-f]+(?:\.exe)?\)|Doc-tests (\w+))\s*$`)

// Print takes what cargo says of the binaries, if its standard error is in the report.
func (p *parser) Print(line []byte) {
	text := readtext.Clean(string(bytes.TrimSpace(line[:min(len(line), failtext.MaxMessage)])))
	if match := runningLine().FindStringSubmatch(text); match != nil {
		p.announced = cmp.Or(match[3], match[2]+" "+strings.ReplaceAll(match[1], `\`, "/"))
	}
	if strings.HasPrefix(text, "error: test failed, to rerun") || strings.HasPrefix(text, "error: doctest failed, to rerun") {
		p.failed = true // a binary with a harness of its own writes no events
	}
}
