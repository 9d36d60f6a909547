package allure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// container is a "*-container.json", or a "*-globals.json", which has no children.
type container struct {
	children []string // the uuids of results and of other containers
	failures []failure
}

// failure is a fixture that failed, or a global error.
type failure struct {
	trace.Failure
	status testdelta.Status
	after  bool
}

// fixtures reads a container's befores or afters.
func (p *parser) fixtures(c *container, after bool) {
	for range p.Array() {
		var fixture testdelta.Result
		stopped := false
		for key := range p.Object() {
			switch string(key) {
			case "name":
				fixture.Name = p.text()
			case "status":
				if word := strings.ToLower(p.text()); word != "" && fixture.Status.UnmarshalText([]byte(word)) != nil {
					stopped = true // adapters leave out the status of a fixture that did not run, so any other word is no pass
				}
			case "stage":
				stopped = p.isWord("interrupted") || stopped
			case "statusDetails":
				p.details(&fixture)
			}
		}
		if stopped {
			fixture.Status = testdelta.Broken
		}
		if fixture.Status.Red() {
			f := failureOf(&fixture)
			if f.after = after; f.Message == "" && f.Trace == "" {
				f.Trace = "the fixture " + fixture.Name + " failed"
			}
			c.failures = append(c.failures, f)
		}
	}
}

func (p *parser) globalErrors(c *container) {
	for range p.Array() {
		global := testdelta.Result{Status: testdelta.Broken}
		p.details(&global)
		c.failures = append(c.failures, failureOf(&global))
	}
}

func failureOf(r *testdelta.Result) failure {
	message := failtext.Clip(strings.TrimSpace(r.Message), failtext.MaxRead)
	return failure{Failure: trace.Failure{Message: message, Trace: failtext.Clip(r.Trace, failtext.MaxRead)}, status: r.Status}
}

// applyFailures fails the attempts whose fixtures failed, where their adapter has not done that
// itself. It returns a result for the failures that no attempt owns, if there are any.
func applyFailures(attempts []*attempt, containers []*attempt) []testdelta.Result {
	failed := slices.DeleteFunc(slices.Clone(containers), func(c *attempt) bool { return len(c.container.failures) == 0 })
	if len(failed) == 0 {
		return nil
	}
	slices.SortFunc(failed, func(a, b *attempt) int {
		return slices.CompareFunc(a.container.failures, b.container.failures, func(f, g failure) int { return compareFailures(f.Failure, g.Failure) })
	})
	byUUID, secrets := map[string]*attempt{}, []string(nil)
	for _, a := range slices.Concat(containers, attempts) {
		byUUID[a.uuid], secrets = a, append(secrets, a.secrets...)
	}
	slices.Sort(secrets)
	masker := jsonscan.Masker(slices.Compact(secrets))

	var (
		ownerless []trace.Failure
		due       = map[*attempt][]failure{}
	)
	for _, c := range failed {
		tests := testsIn(c, byUUID, map[*attempt]bool{})
		for _, f := range c.container.failures {
			f.Message, f.Trace = masker.Replace(f.Message), masker.Replace(f.Trace)
			if len(tests) == 0 {
				ownerless = append(ownerless, f.Failure)
			} else if !slices.ContainsFunc(tests, f.reportedIn) {
				for _, a := range tests {
					due[a] = append(due[a], f)
				}
			}
		}
	}
	var budget readtext.Budget
	for _, a := range attempts {
		if due[a] != nil {
			a.fail(due[a])
			budget.Spend(&a.Result)
		}
	}
	if len(ownerless) == 0 {
		return nil
	}
	slices.SortFunc(ownerless, compareFailures)
	return []testdelta.Result{jsonreport.Ownerless("", slices.Compact(ownerless)...)}
}

func compareFailures(f, g trace.Failure) int {
	return cmp.Or(strings.Compare(f.Message, g.Message), strings.Compare(f.Trace, g.Trace))
}

// testsIn returns the attempts in a container, and in the containers within it.
func testsIn(c *attempt, byUUID map[string]*attempt, seen map[*attempt]bool) (tests []*attempt) {
	for _, uuid := range c.container.children {
		child := byUUID[uuid]
		if child == nil || uuid == "" || seen[child] {
			continue
		}
		if seen[child] = true; child.container == nil {
			tests = append(tests, child)
		} else {
			tests = append(tests, testsIn(child, byUUID, seen)...)
		}
	}
	return tests
}

// reportedIn reports whether an attempt has the failure as its own, or expected it.
func (f failure) reportedIn(a *attempt) bool {
	headline := failtext.Headline(f.Message)
	expected := strings.HasPrefix(a.Message, "XFAIL") // pytest's
	return headline != "" && (a.Status.Red() || expected) && strings.Contains(a.Message, headline)
}

// fail adds the failures of an attempt's fixtures. One that is red already keeps its own
// failure, which accounts for a failed set-up. A teardown's failure adds to its lines.
func (a *attempt) fail(failures []failure) {
	var texts []trace.Failure
	added := testdelta.Result{ID: a.ID}
	for _, f := range failures {
		if f.after || !a.Status.Red() {
			texts, added.Status = append(texts, f.Failure), max(added.Status, f.status)
		}
	}
	if len(texts) == 0 {
		return
	}
	if trace.Explain(&added, texts...); a.Status.Red() {
		a.Fingerprint.Lines = strings.TrimSpace(added.Message + "\n" + a.Fingerprint.Lines)
		a.Trace = failtext.Clip(strings.TrimSpace(added.Message+"\n\n"+a.Trace), failtext.MaxTrace)
		return
	}
	added.Duration, added.Labels = a.Duration, a.Labels // the test's flags do not excuse its fixtures
	a.Result = added
}
