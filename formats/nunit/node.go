package nunit

import (
	"cmp"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/xmlreport"
)

// node is a run, a suite or a test, which are written much alike.
type node struct {
	name, fullName, path string

	kind, result, label, site string // in lower case
	executed, success         string // NUnit 2's, which at first had no result
	countsFaults              bool

	duration        time.Duration
	failure, reason xmlreport.Failure
	labels          []testdelta.Label
}

// node reads the attributes of the element just opened.
func (p *parser) node(parent *node) (n node) {
	if parent != nil {
		n.labels = parent.labels
	}
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "name":
			n.name = p.String(raw)
		case "fullname":
			n.fullName = p.String(raw)
		case "type":
			n.kind = xmlreport.Word(raw)
		case "result":
			n.result, _, _ = strings.Cut(xmlreport.Word(raw), "(") // as in Failed(Child)
		case "label":
			n.label = xmlreport.Word(raw)
		case "site":
			n.site = xmlreport.Word(raw)
		case "executed":
			n.executed = xmlreport.Word(raw)
		case "success":
			n.success = xmlreport.Word(raw)
		case "duration", "time":
			n.duration = readtext.Seconds(raw)
		case "failed", "failures", "errors", "invalid":
			n.countsFaults = n.countsFaults || xmlreport.Number(raw) > 0
		}
	}
	return n
}

func (n *node) id() testdelta.ID {
	if class, ok := strings.CutSuffix(n.fullName, n.name); ok && len(class) > 1 && strings.HasSuffix(class, ".") {
		return xmlreport.ID(class[:len(class)-1], n.fullName)
	}
	return xmlreport.ID("", cmp.Or(n.fullName, n.name))
}

func (n *node) status() testdelta.Status {
	if broken(n.label) || broken(n.result) {
		return testdelta.Broken
	}
	switch n.result {
	case "passed", "success", "warning":
		return testdelta.Passed
	case "failed", "failure":
		return testdelta.Failed
	case "skipped", "ignored", "inconclusive", "explicit":
		return testdelta.Skipped
	}
	switch {
	case n.executed == "false":
		return testdelta.Skipped
	case n.success == "true":
		return testdelta.Passed
	case n.success == "false":
		return testdelta.Failed
	}
	return testdelta.Unknown
}

func broken(word string) bool {
	return word == "error" || word == "invalid" || word == "notrunnable" || word == "cancelled"
}

// ownFailure returns a suite's failure text, and whether the suite itself
// failed. NUnit also writes a failure on every suite above and below one.
func (n *node) ownFailure() (f xmlreport.Failure, own bool) {
	f = cmp.Or(n.failure, n.reason)
	for _, echo := range []string{"One or more child tests had errors", "Child test failed"} {
		f.Message = strings.TrimSpace(strings.TrimPrefix(f.Message, echo))
	}
	switch n.site {
	case "setup", "teardown":
		own = true
	case "child":
		own = strings.Contains(f.Message, "TearDown")
	case "parent":
	default:
		own = n.failure.Message != "" && f.Message != ""
	}
	return f, own && n.status().Red()
}
