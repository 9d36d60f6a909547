package testng

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
	"github.com/testdelta/testdelta/internal/xmlreport"
)

// call is a <test-method>: one call of a test or a configuration method.
type call struct {
	testdelta.Result
	method  string
	retried bool // it failed, and was called again
}

// call reads a <test-method>, and reports whether it counts.
func (p *parser) call(class, context string) (c call, counts bool) {
	config, instance := false, ""
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "name":
			c.method = p.String(raw)
		case "test-instance-name":
			instance = p.String(raw)
		case "status":
			c.Status = status(xmlreport.Word(raw))
		case "duration-ms":
			c.Duration = readtext.Seconds(raw) / 1000
		case "is-config":
			config = xmlreport.Word(raw) == "true"
		case "retried":
			c.retried = xmlreport.Word(raw) == "true"
		}
	}
	if config && !c.Status.Red() {
		return c, false
	}
	var f xmlreport.Failure
	name := c.method
	for element := range p.Children() {
		switch {
		case string(element) == "exception":
			f = p.Failure()
		case string(element) == "params" && !config:
			name += p.params()
		}
	}
	if config {
		return call{Result: f.Ownerless(class, name+context)}, true
	}
	if instance != "" && instance != c.method {
		name += " [" + instance + "]"
	}
	if c.retried { // TestNG writes it as a skip
		c.Status = testdelta.Failed
	}
	c.ID = testdelta.ID{Suite: class, Name: readtext.MaskAddresses(name) + context}
	c.Labels = p.groups[testdelta.ID{Suite: class, Name: c.method}]
	f.Explain(&c.Result)
	return c, true
}

func (p *parser) params() string {
	var values []string
	for range p.Children() {
		values = append(values, p.Content())
	}
	if len(values) == 0 {
		return ""
	}
	return "(" + strings.Join(values, ", ") + ")"
}

func status(word string) testdelta.Status {
	switch word {
	case "pass", "success_percentage_failure":
		return testdelta.Passed
	case "fail":
		return testdelta.Failed
	case "skip":
		return testdelta.Skipped
	}
	return testdelta.Unknown
}

// foldRetries gives each retried call to the call that decided its test: the
// next of its name, or else the last, because not every version of TestNG lists
// calls in order; or else, because a test may change its parameters, the next
// of its method. A retried call that none of these follows stands as a failure.
func foldRetries(calls []call) {
	if !slices.ContainsFunc(calls, func(c call) bool { return c.retried }) {
		return
	}
	byName, byMethod := map[string]*call{}, map[string]*call{}
	for i := range calls {
		if c := &calls[i]; !c.retried && c.Status != testdelta.Skipped && !c.Ownerless {
			byName[c.Name] = c
		}
	}
	for i := len(calls) - 1; i >= 0; i-- {
		c := &calls[i]
		last := byName[c.Name]
		if last == nil {
			last = byMethod[c.method]
		}
		switch {
		case c.retried && last != nil:
			last.Retries = append(last.Retries, trace.Attempt(&c.Result))
		case c.Status != testdelta.Skipped && !c.Ownerless:
			c.retried = false
			byName[c.Name], byMethod[c.method] = c, c
		}
	}
	for i := range calls {
		slices.Reverse(calls[i].Retries)
	}
}
