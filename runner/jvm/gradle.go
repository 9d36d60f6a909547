package jvm

import (
	_ "embed" // for the init script
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/realpath"
	"github.com/testdelta/testdelta/runner"
)

//go:embed rerun.gradle
var initScript []byte

// Gradle runs Gradle. A test's group is its class, with those nested in it.
// Any other task that fails is a result of its own, in the suite "gradle".
//
// A rerun has an init script, which turns off each task that may do more than build and check.
type Gradle struct{}

// Name returns "gradle".
func (Gradle) Name() string { return "gradle" }

// Detect reports whether the command is gradle or gradlew.
func (Gradle) Detect(c runner.Command) bool {
	program, _ := split(c.Words(), "gradle", "gradlew")
	return program != nil
}

// gradleRun is one call of Gradle.
type gradleRun struct {
	req      runner.Request
	root     string
	projects []string // folders, from the root
}

// Prepare implements [runner.Runner].
func (Gradle) Prepare(c runner.Command, req runner.Request) (runner.Plan, error) {
	program, args := split(c.Words(), "gradle", "gradlew")
	if program == nil {
		return runner.Plan{}, errors.New("the command is not Gradle")
	}
	root, err := filepath.Abs(realpath.From(c.Dir, projectDir(args)))
	if err != nil {
		return runner.Plan{}, err
	}
	g := &gradleRun{req: req, root: root, projects: findProjects(root)}
	// The user's own run has no init script, which would cost it its configuration cache.
	// Only a rerun can show that no task was left out, and that no test ended its JVM.
	plan := runner.Plan{Command: c, NeedsOutput: true, Traits: runner.Traits{StopsEarly: req.First == nil}}
	plan.Read = g.read
	for _, project := range g.projects {
		plan.Paths = append(plan.Paths, g.results(project))
		if build := filepath.Join(root, project, "build"); req.First != nil {
			plan.Keep = append(plan.Keep, g.results(project), filepath.Join(build, "reports"), filepath.Join(build, "jacoco"))
		}
	}
	if req.First == nil {
		return plan, nil
	}
	script := filepath.Join(req.Scratch, "rerun.gradle")
	plan.Command = c.With(slices.Concat(program, []string{"--init-script", script}, rerunArguments(args))...)
	byScope, extent := gradleSyntax.patterns(req.Tests, req.Extent)
	byFolder := map[string][]string{}
	for scope, patterns := range byScope {
		project, task := filepath.Split(filepath.Join(strings.Split(scope, ":")...))
		byFolder[filepath.Join(g.results(project), task)] = patterns
	}
	plan.Extent = extent
	request, err := json.Marshal(struct {
		All      bool                `json:"all"`
		Tests    map[string][]string `json:"tests"`
		Coverage bool                `json:"coverage"`
	}{extent == testdelta.WithAll, byFolder, asksForBuild(req)})
	return plan, errors.Join(err, os.WriteFile(script, initScript, 0o600), os.WriteFile(filepath.Join(req.Scratch, "request.json"), request, 0o600))
}

// results returns the folder in which each of a project's test tasks has a folder of reports.
func (g *gradleRun) results(project string) string {
	return filepath.Join(g.root, project, "build", "test-results")
}

// gradleSyntax knows a method only by its brackets. Any other name may be a display name.
var gradleSyntax = syntax{join: ".", method: func(name string) string {
	if match := methodName().FindStringSubmatch(name); match != nil && match[2] == "()" {
		return match[1]
	}
	return ""
}}

func projectDir(args []string) string {
	for i, arg := range args {
		if name, value, hasValue := strings.Cut(arg, "="); hasValue && isOneOf(name, "-p --project-dir") {
			return value
		} else if isOneOf(arg, "-p --project-dir") && i+1 < len(args) {
			return args[i+1]
		}
	}
	return ""
}

// rerunArguments makes Gradle go on after a failure, name each task, obey the init script and publish no build scan.
func rerunArguments(args []string) []string {
	kept := []string{
		"--continue", "--console=plain", "--no-scan", "-Dorg.gradle.logging.level=lifecycle",
		"-Dorg.gradle.configuration-cache=false", "-Dorg.gradle.unsafe.configuration-cache=false", "-Dorg.gradle.unsafe.isolated-projects=false",
	}
	for i := 0; i < len(args); i++ {
		switch name, _, _ := strings.Cut(args[i], "="); {
		case args[i] == "--console":
			i++
		case !isOneOf(name, `--continue --no-continue --console --scan --no-scan -q --quiet -w --warn -d --debug --profile
			--configuration-cache -Dorg.gradle.configuration-cache -Dorg.gradle.logging.level`):
			kept = append(kept, args[i])
		}
	}
	return kept
}

// findProjects returns the folders that have a build script or sources. It looks neither among sources nor in output.
func findProjects(root string) (projects []string) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return nil //nolint:nilerr // Gradle cannot build in a folder that cannot be read either
		}
		name := entry.Name()
		if name == "src" || strings.HasSuffix(name, ".gradle") && !entry.IsDir() || strings.HasSuffix(name, ".gradle.kts") {
			projects = append(projects, filepath.Dir(filepath.FromSlash(path)))
		}
		if entry.IsDir() && (name[0] == '.' || name == "src" || name == "build" || name == "target" || name == "node_modules") {
			return fs.SkipDir
		}
		return nil
	})
	return slices.Compact(slices.Sorted(slices.Values(projects)))
}

// Repeat implements [runner.Runner].
func (Gradle) Repeat(c runner.Command, t runner.Test) runner.Command {
	argv, args := split(c.Words(), "gradle", "gradlew")
	byScope, extent := gradleSyntax.patterns([]runner.Test{t}, testdelta.Alone)
	if argv == nil || extent == testdelta.WithAll && t.Suite != taskSuite {
		return c
	}
	if dir := projectDir(args); dir != "" {
		argv = append(argv, "-p", dir)
	}
	for i, arg := range args {
		if isOneOf(arg, "-D -P") && i+1 < len(args) {
			argv = append(argv, arg+args[i+1])
		} else if strings.HasPrefix(arg, "-D") || strings.HasPrefix(arg, "-P") || arg == "--offline" {
			argv = append(argv, arg)
		}
	}
	if t.Scope == "" {
		return c.With(append(argv, t.Name)...)
	}
	return c.With(append(argv, t.Scope, "--tests", byScope[t.Scope][0])...)
}
