package formats

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/xmlscan"
)

// nameMatcher is a built-in format that recognizes some of its files by name alone.
type nameMatcher interface {
	Owns(fileName string) bool
	Disowns(fileName string, head []byte) bool
}

// choose returns the format of a file. It returns nil and no error for a file to skip.
func (w *worker) choose(name string, named bool, head []byte) (*reader, error) {
	for i := range w.readers {
		if o, ok := w.readers[i].Format.(nameMatcher); ok && o.Owns(name) && len(w.Formats) == 0 && bytes.HasPrefix(head, []byte("{")) {
			return &w.readers[i], nil
		}
	}
	for i := range w.readers {
		if w.readers[i].Detect(head) {
			return &w.readers[i], nil
		}
	}
	var claimant *reader
	for i := range w.readers {
		if claims(w.readers[i].Format, name, head) || named && w.Only != "" {
			claimant = &w.readers[i]
			break
		}
	}
	root := xmlscan.Root(head)
	xml, json := true, true
	if w.Only != "" {
		xml, json = syntaxes(w.readers[0].Format)
	}
	bareUTF16 := len(head) > 1 && (head[0] == 0) != (head[1] == 0) // UTF-16 without a byte order mark
	damagedXML := xml && isXML(name) && (root == "" || bareUTF16)
	if claimant == nil && w.Only == "" {
		if foreign, ok := foreignReport(name, root, head); ok {
			return nil, foreign.refusal()
		}
	}
	var damagedJSON error
	if json && root == "" && (isJSON(name) || named && bytes.HasPrefix(bytes.TrimSpace(head), []byte("{"))) {
		damagedJSON = jsonError(head)
	}
	switch {
	case claimant == nil && !named && !damagedXML && (damagedJSON == nil || isLooseJSON(head)):
		return nil, nil
	case len(head) < headSize && len(bytes.TrimSpace(head)) == 0:
		return nil, errors.New("the report is empty")
	case bareUTF16:
		return nil, errors.New("not a test report, or UTF-16 without a byte order mark: save it as UTF-8")
	case claimant != nil:
		return claimant, nil
	case damagedXML:
		return nil, errors.New("the XML is damaged or cut short: it does not start with a root element")
	case damagedJSON != nil:
		return nil, damagedJSON
	case root != "":
		return nil, fmt.Errorf("not a test report: the root element is %.80q (%s)", root, names(w.readers))
	}
	return nil, fmt.Errorf("not a test report (%s)", names(w.readers))
}

// claims reports whether a file that no format detected is, by its name, a report of f.
func claims(f Format, name string, head []byte) bool {
	if c, ok := f.(Claimer); !ok || !c.Claims(name) {
		return false
	}
	o, ok := f.(nameMatcher)
	return !ok || jsonError(head) != nil || !o.Disowns(name, head)
}

var (
	looseStart = lazy.Regexp(`^\s*(?:[{\[]|/[/*])`)
	reportKey  = lazy.Regexp(`"(?:tests|results|reportFormat|Action|uuid|historyId|testCaseId|fullName|testResults|full_description|specs|nodeid|testsuites|elements)"\s*:`)
)

// isLooseJSON reports whether head, which is not valid JSON, looks like an unrelated file, such
// as a tsconfig.json with comments, and not like a damaged report.
func isLooseJSON(head []byte) bool {
	return looseStart().Match(head) && bytes.IndexByte(head, 0) < 0 && !jsonscan.Cut(head) && !reportKey().Match(head)
}

// jsonError returns the syntax error in head, the start of a JSON file, or nil.
func jsonError(head []byte) error {
	if len(head) < headSize && jsonscan.Cut(head) {
		return fmt.Errorf("the JSON is cut short at byte %d", len(head))
	}
	if err := jsonscan.Fault(head); err != nil {
		return fmt.Errorf("the JSON is damaged: %w", err)
	}
	return nil
}
