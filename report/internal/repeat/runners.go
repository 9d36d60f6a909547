package repeat

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
)

// Each function here returns the words of its runner's command, or nil if a result is not that runner's.

var (
	goPackage  = lazy.Regexp(`^\w[\w./~-]*$`)
	goHosted   = lazy.Regexp(`^[a-z0-9-]+(\.[a-z0-9-]+)+/`)
	goFunction = lazy.Regexp(`^(Test|Example|Fuzz|Benchmark)[\pL\pN_]*(/|$)`)
	className  = lazy.Regexp(`^[\pL_][\pL\pN_.$+]*$`)
	methodName = lazy.Regexp(`^([\pL_][\pL\pN_]*)([(\[]|$)`)
	pytestLine = lazy.Regexp(`(?m)^\s*E\s+\S`)
	nodeFile   = lazy.Regexp(`(\.(test|spec|e2e)\.[cm]?[jt]sx?|/__tests__/.*\.[cm]?[jt]sx?)$`)
	project    = lazy.Regexp(`^\[[^\]]+\] `)
	rustPath   = lazy.Regexp(`^\w+(::\w+)*$`)
)

func goTest(r *testdelta.Result) []string {
	isTest := goFunction().MatchString(r.Name)
	if !goPackage().MatchString(r.Suite) || !strings.HasSuffix(r.File, ".go") && (!goHosted().MatchString(r.Suite) || !isTest && !r.Ownerless) {
		return nil
	}
	pkg := r.Suite
	if pkg == "command-line-arguments" { // the package of files that were named one by one
		pkg = "./..."
	}
	switch filter := "^" + strings.ReplaceAll(regex(r.Name), "/", "$/^") + "$"; {
	case !isTest || r.Name == "TestMain":
		return []string{"go", "test", pkg}
	case strings.HasPrefix(r.Name, "Benchmark"):
		return []string{"go", "test", pkg, "-run", "^$", "-bench", filter}
	default:
		return []string{"go", "test", pkg, "-run", filter}
	}
}

func pytest(r *testdelta.Result) []string {
	file := testFile(r, func(file string) bool { return strings.HasSuffix(file, ".py") })
	if file == "" || !pytestLine().MatchString(r.Trace) {
		return nil
	}
	// The suite is the test's file with dots for slashes, and then its classes.
	parts, base := strings.Split(r.Suite, "."), strings.TrimSuffix(path.Base(file), ".py")
	module := slices.Index(parts, base)
	if module < 0 {
		module = slices.IndexFunc(parts, func(part string) bool { return strings.HasPrefix(part, "test_") || strings.HasSuffix(part, "_test") })
	}
	if module >= 0 && (parts[module] != base || !localPath().MatchString(file)) {
		file = strings.Join(parts[:module+1], "/") + ".py"
	}
	name := r.Name
	if !safeWord().MatchString(name) || strings.Contains(name, "***") {
		name = method(name) // all its parameters
	}
	switch {
	case !localPath().MatchString(file):
		return nil
	case module < 0 || method(name) == "":
		return []string{"pytest", file}
	}
	return []string{"pytest", strings.Join(slices.Concat([]string{file}, parts[module+1:], []string{name}), "::")}
}

// method returns a name without its parameters, or "" if it is a title and no identifier.
func method(name string) string {
	if found := methodName().FindStringSubmatch(name); found != nil {
		return found[1]
	}
	return ""
}

func (c Commands) jvm(r *testdelta.Result) []string {
	if !className().MatchString(r.Suite) {
		return nil
	}
	outer, _, _ := strings.Cut(r.Suite, "$")
	report := c.classReports[r.Suite]
	if report == "" {
		report = c.classReports[outer]
	}
	// A name of one word may be a title too. The trace or the brackets show that it is a method.
	selection := func(separator string) string {
		if m := method(r.Name); m != "" && (mentions(r, "."+m+"(") || r.Name == m+"()") {
			return r.Suite + separator + m
		}
		return r.Suite
	}
	const skipOthers = "-Dsurefire.failIfNoSpecifiedTests=false" // other modules lack the class
	switch _, results, gradle := strings.Cut(report, "/build/test-results/"); {
	case strings.Contains(report, "/failsafe-reports/"):
		return []string{"mvn", "verify", "-Dit.test=" + selection("#"), "-Dit.failIfNoSpecifiedTests=false"}
	case strings.Contains(report, "/surefire-reports/") || mentions(r, "org.apache.maven.surefire."):
		return []string{"mvn", "test", "-Dtest=" + selection("#"), skipOthers}
	case gradle || mentions(r, "org.gradle."):
		words, task := []string{"./gradlew"}, "test"
		if dir, _, ok := strings.Cut(r.File, "/src/"); ok && localPath().MatchString(dir) {
			words = append(words, "-p", dir)
		}
		if dir := path.Dir(results); method(dir) == dir {
			task = dir
		}
		return append(words, task, "--tests", selection("."))
	}
	return nil
}

func node(r *testdelta.Result) []string {
	file := testFile(r, nodeFile().MatchString)
	// Part of a file's name selects it from any folder.
	base := path.Base(file)
	if file == "" || !localPath().MatchString(base) {
		base = ""
	}
	name, flag, filter := r.Name, "-t", regex(r.Name)+"$"
	var words []string
	switch {
	case mentions(r, "jest-circus", "jest-jasmine2", "jest-runtime"):
		words = []string{"npx", "jest", base}
	case mentions(r, "@vitest/", "\n ❯ "):
		words = []string{"npx", "vitest", "run", base}
	case mentions(r, "at Context.", "node_modules/mocha/") && !mentions(r, "__cypress"):
		words, flag = []string{"npx", "mocha"}, "--grep"
	case file != "" && (project().MatchString(name) || mentions(r, " ────", "expect(locator)", "Test timeout of", "node_modules/playwright")):
		// Tags follow the title.
		words, flag, filter = []string{"npx", "playwright", "test", base}, "--grep", regex(project().ReplaceAllLiteralString(name, ""))
	default:
		return nil
	}
	if !r.Ownerless && !nodeFile().MatchString(name) { // a file that fails to load is named as a test
		words = append(words, flag, filter)
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

func rspec(r *testdelta.Result) []string {
	file := testFile(r, func(file string) bool { return strings.HasSuffix(file, "_spec.rb") })
	if file == "" {
		return nil
	}
	words := []string{"bundle", "exec", "rspec"}
	switch local := localPath().MatchString(file); {
	case local && r.Line > 0 && strings.HasSuffix(r.File, file) && !r.Ownerless: // also for an example with no title
		return append(words, file+":"+strconv.Itoa(r.Line))
	case local:
		words = append(words, file)
	}
	if r.Ownerless {
		return words
	}
	return append(words, "--example-matches", regex(r.Name)+"$")
}

func (c Commands) dotnet(r *testdelta.Result) []string {
	if !className().MatchString(r.Suite) || !c.trx && !slices.Contains([]string{".cs", ".fs", ".vb"}, path.Ext(r.File)) {
		return nil
	}
	filter := "FullyQualifiedName~" + r.Suite
	if m := method(strings.TrimPrefix(r.Name, r.Suite+".")); m != "" {
		filter += "." + m
	}
	return []string{"dotnet", "test", "--filter", filter}
}

func cargo(r *testdelta.Result) []string {
	if !rustPath().MatchString(r.Name) || !strings.HasSuffix(r.File, ".rs") && !mentions(r, " panicked at ") {
		return nil
	}
	return []string{"cargo", "test", "--workspace", r.Name}
}
