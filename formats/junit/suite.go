package junit

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// The attributes of a <testsuite>, in the order in which a runner writes them.
const (
	bazelAttrs  = "name timestamp hostname tests failures errors time package id "
	pytestAttrs = "name errors failures skipped tests time timestamp hostname "
)

// suite is what the attributes of a <testsuite> or a <testsuites> say.
type suite struct {
	name, host, file string
	pkg, device      string
	outer            string // the names of those around it
	attrs            string // their names, each with a space after it
	tests            int    // -1 if it does not say
	faults, flakes   int
	declared         declared
}

func (p *parser) suiteAttrs() suite {
	s, attrs := suite{tests: -1}, make([]byte, 0, 128)
	count := func(raw []byte) int {
		whole, _, _ := bytes.Cut(bytes.TrimSpace(raw), []byte("."))
		n, _ := strconv.Atoi(string(whole)) // what is no number claims nothing
		return min(max(n, 0), 1<<29)
	}
	for key, raw := range p.Attrs() {
		attrs = append(append(attrs, key...), ' ')
		switch string(key) {
		case "hostname":
			s.host = p.String(raw)
		case "name":
			s.name = p.String(raw)
		case "file", "filepath":
			s.file = p.String(raw)
		case "package":
			s.pkg = p.String(raw)
		case "status", "result":
			s.declared.read(raw)
		case "tests":
			s.tests = count(raw)
		case "failures", "errors", "failed":
			s.faults += count(raw)
		case "flakes":
			s.flakes = count(raw)
		}
	}
	if s.attrs = string(attrs); s.declared.status.Red() {
		s.faults = max(s.faults, 1)
	}
	return s
}

// title returns all that names a suite.
func (s *suite) title() string {
	title := s.name
	if !strings.HasPrefix(title, s.pkg) {
		title = s.pkg + "." + title
	}
	if s.device != "" {
		title = s.device + separator + title
	}
	return title
}

// device reads a suite's properties, of which the first names the device in Android's reports.
func (p *parser) device() {
	first := true
	for range p.Children() {
		if !first {
			continue
		}
		isDevice := false
		for key, raw := range p.Attrs() {
			if string(key) == "name" {
				isDevice = string(raw) == "device"
			} else if isDevice && string(key) == "value" {
				p.in.device = p.String(raw)
			}
		}
		first = false
	}
}

// suite reads a <testsuite>, or the <testsuites> around them, whose name is no
// part of any identity.
func (p *parser) suite(named bool) {
	outer, s := p.in, p.suiteAttrs()
	p.endSection()
	if s.outer = outer.title(); outer.outer != "" {
		s.outer = failtext.Clip(outer.outer+separator+s.outer, maxPath)
	}
	p.in = s
	if named {
		if s.name == cypressRoot && outer.name != "" {
			p.scope.setFile(s.file)
		}
		defer p.scope.enter(s.name, s.file)()
	} else {
		defer p.scope.enter("", "")()
	}
	faults, count := p.faults, p.count
	p.members()
	// Totals are often wrong, but they may be the only sign of a failure.
	if s.faults > 0 && p.faults == faults {
		p.faults++
		r := p.suiteFault(outcome{status: testdelta.Broken, body: "the suite counts failures, but lists none"})
		r.Message = ""
		p.claims = append(p.claims, claim{r, s, p.count == count, p.red})
	}
	p.endSection()
	p.in = outer
}

// cypressRoot is the suite on which Cypress names the file of the suites that follow. Tools
// that merge reports keep only the first, and are known by a <testsuites> with no name.
const cypressRoot = "Root Suite"

// suiteFault returns a failure of the current suite itself.
func (p *parser) suiteFault(o outcome) testdelta.Result {
	return (&testCase{name: suiteError, outcomes: []outcome{o}}).result(&p.scope)
}

// claim is a suite that counts failures and lists none.
type claim struct {
	result    testdelta.Result
	suite     suite
	empty     bool
	redBefore int // the red cases before its end
}

// sumsUp reports whether the failures that a suite counts are listed in other suites. Bazel
// writes the suites within one, such as those of a test's parameters, after it.
func (p *parser) sumsUp(c claim) bool {
	return c.suite.attrs == bazelAttrs && p.red-c.redBefore >= c.suite.faults ||
		c.empty && p.redElsewhere[c.suite.name] >= c.suite.faults
}

// countRed counts a red case, and notes its class if the suite has another name.
func (p *parser) countRed(class string) {
	if p.red++; class != "" && class != p.scope.innermost() {
		if p.redElsewhere == nil {
			p.redElsewhere = map[string]int{}
		}
		p.redElsewhere[class]++
		if outer, _, nested := strings.Cut(class, "$"); nested {
			p.redElsewhere[outer]++
		}
	}
}
