package junit

import (
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

// playwrightAttrs are the attributes of Playwright's <testsuite>, in its order.
// Its hostname is the project, such as a browser. Only the order tells it from
// Vitest, which has the same attributes and means the machine.
const playwrightAttrs = "name timestamp hostname tests failures skipped time errors "

// inProject leads a name with its project as Playwright's own option
// includeProjectInTestName does, so that the option changes no identity.
func inProject(project, name string) string {
	prefix := "[" + project + "] "
	return prefix + strings.TrimPrefix(name, prefix)
}

// playwrightTitle starts the message of older versions, which only names the test.
var playwrightTitle = lazy.Regexp(`^\S+\.[cm]?[jt]sx?:\d+:\d+ `)
