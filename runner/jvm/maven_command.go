package jvm

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/realpath"
)

// mavenCommand is a Maven command taken apart.
type mavenCommand struct {
	program []string
	flags   [][]string // each with its value
	goals   []string   // phases too
}

const mavenValueFlags = `-b --builder --color -D --define -f --file -gs --global-settings -gt --global-toolchains
	-l --log-file -P --activate-profiles -pl --projects -rf --resume-from -s --settings -t --toolchains -T --threads
	-fos --fail-on-severity -is --install-settings -it --install-toolchains -ps --project-settings`

// parseMaven returns nil for any other command than Maven.
func parseMaven(argv []string) *mavenCommand {
	program, args := split(argv, "mvn", "mvnw")
	if program == nil {
		return nil
	}
	c := &mavenCommand{program: program}
	for ; len(args) > 0; args = args[1:] {
		switch name, value, hasValue := strings.Cut(args[0], "="); {
		case !strings.HasPrefix(name, "-"):
			c.goals = append(c.goals, args[0])
		case isOneOf(name, mavenValueFlags) && hasValue:
			c.flags = append(c.flags, []string{name, value})
		case isOneOf(name, mavenValueFlags) && len(args) > 1:
			c.flags, args = append(c.flags, args[:2]), args[1:]
		default:
			c.flags = append(c.flags, args[:1])
		}
	}
	return c
}

// value returns the value of a flag that has any of some names.
func (c *mavenCommand) value(names string) string {
	for _, flag := range c.flags {
		if isOneOf(flag[0], names) {
			return flag[len(flag)-1]
		}
	}
	return ""
}

func (c *mavenCommand) drop(names string) {
	c.flags = slices.DeleteFunc(c.flags, func(flag []string) bool { return isOneOf(flag[0], names) })
}

// add adds flags. Of two values of a property, Maven takes the last.
func (c *mavenCommand) add(flags ...string) {
	for _, flag := range flags {
		c.flags = append(c.flags, []string{flag})
	}
}

func (c *mavenCommand) argv() []string {
	return slices.Concat(c.program, slices.Concat(c.flags...), c.goals)
}

// phases are those of Maven's default life cycle, from the one that runs the unit tests.
var phases = strings.Fields(`test prepare-package package pre-integration-test integration-test post-integration-test
	verify install deploy`)

// lastPhase returns the position in phases of the last that the command gets to, or -1.
func (c *mavenCommand) lastPhase() int {
	last := -1
	for _, goal := range c.goals {
		last = max(last, slices.Index(phases, goal))
	}
	return last
}

var (
	testGoal = lazy.Regexp(`(surefire|failsafe).*:(test|integration-test)(@|$)`)
	// checkingGoal matches the goals of plugins that only build or check.
	checkingGoal = lazy.Regexp(`(?i):((test)?(compile|resources)|(integration-)?test|verify|validate|(\w+-)?check|lint|enforce` +
		`|analyze(-only)?|prepare-agent\S*|instrument|restore-instrumented-classes|(test-)?jar|javadoc|generate\S*)(@|$)`)
	// needlessGoal matches the goals that clean, publish or write reports.
	needlessGoal = lazy.Regexp(`(?i)^(pre-|post-)?(clean|site)$|deploy|install|publish|upload|push|release|report|sonar|jib|build-image|:(clean|site|sign)`)
)

// limitGoals makes the command stop after a phase, and drops each goal that may do more than build and
// check. It returns those of the dropped goals that it does not know, and whether anything was cut.
func (c *mavenCommand) limitGoals(phase string) (unknown []string, cut bool) {
	var kept []string
	for _, goal := range c.goals {
		switch {
		case slices.Index(phases, goal) > slices.Index(phases, phase):
			kept, cut = append(kept, phase), true
		case needlessGoal().MatchString(goal):
			cut = cut || goal != "clean"
		case !strings.Contains(goal, ":") || checkingGoal().MatchString(goal):
			kept = append(kept, goal)
		default:
			unknown, cut = append(unknown, goal), true
		}
	}
	if c.goals = slices.Compact(kept); len(kept) == 0 {
		c.goals = []string{"validate"} // with none, Maven would run its default goal
	}
	return unknown, cut
}

// reactor is what the POMs of a build say.
type reactor struct {
	root        string
	modules     []string // folders, from the root
	defaultGoal string
	skipsTests  bool // after some failures, whatever the command line says
}

var (
	pomModule      = lazy.Regexp(`<(?:module|subproject)>\s*([^<]+?)\s*</`)
	pomDefaultGoal = lazy.Regexp(`<defaultGoal>([^<]+)</`)
	pomSkipsTests  = lazy.Regexp(`<skipAfterFailureCount>\s*[1-9]`)
)

// reactor finds the modules of all profiles. That is much quicker than a search for their reports.
func (c *mavenCommand) reactor(dir string) reactor {
	var r reactor
	seen := map[string]bool{}
	for todo := []string{realpath.From(dir, c.value("-f --file"))}; len(todo) > 0 && len(seen) < maxModules; todo = todo[1:] {
		pom := todo[0]
		if info, err := os.Stat(pom); err != nil || info.IsDir() {
			pom = filepath.Join(pom, "pom.xml")
		}
		data, _ := os.ReadFile(pom) // Maven will say what is wrong
		if r.root == "" {
			if r.root = filepath.Dir(pom); pomDefaultGoal().Match(data) {
				r.defaultGoal = string(pomDefaultGoal().FindSubmatch(data)[1])
			}
		}
		if module, err := filepath.Rel(r.root, filepath.Dir(pom)); err == nil && !seen[pom] {
			seen[pom], r.modules = true, append(r.modules, module)
			r.skipsTests = r.skipsTests || pomSkipsTests().Match(data)
			for _, match := range pomModule().FindAllSubmatch(data, -1) {
				todo = append(todo, filepath.Join(filepath.Dir(pom), string(match[1])))
			}
		}
	}
	r.modules = slices.Compact(slices.Sorted(slices.Values(r.modules)))
	return r
}

// maxModules ends the search where links lead in a circle.
const maxModules = 20_000
