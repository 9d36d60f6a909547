package trx

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/xmlreport"
)

// summary is what a <ResultSummary> says of the whole run.
type summary struct {
	status       testdelta.Status
	countsFaults bool
	errors       []string
}

func (p *parser) summary() summary {
	s := summary{status: status(strings.ToLower(p.Attr("outcome")))}
	for element := range p.Children() {
		switch string(element) {
		case "counters":
			for key, raw := range p.Attrs() {
				if status(string(key)).Red() || string(key) == "passedbutrunaborted" {
					s.countsFaults = s.countsFaults || xmlreport.Number(raw) > 0
				}
			}
		case "runinfos":
			for range p.Children() {
				if !status(strings.ToLower(p.Attr("outcome"))).Red() {
					continue
				}
				if text := errorText(p.FailureText()); text != "" {
					s.errors = append(s.errors, text)
				}
			}
		}
	}
	return s
}

// errorText returns an error of the run without its time stamp, or "" if it
// only repeats that tests failed.
func errorText(text string) string {
	if strings.HasPrefix(text, "[xUnit.net ") {
		if strings.HasSuffix(text, "[FAIL]") {
			return ""
		}
		_, text, _ = strings.Cut(text, "]")
	}
	if strings.HasPrefix(text, "Exit code indicates failure: '2'") { // the testing platform's code for a failed test
		return ""
	}
	return strings.TrimSpace(text)
}

// fault returns the failure of the run that its red tests do not account for.
func (s summary) fault(testsFailed bool) (xmlreport.Failure, bool) {
	return xmlreport.Failure{Message: strings.Join(s.errors, "\n")},
		len(s.errors) > 0 && s.status != testdelta.Passed || !testsFailed && (s.status.Red() || s.countsFaults)
}
