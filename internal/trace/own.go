package trace

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
)

// test is what a result tells of the project's own code.
type test struct {
	suite, name, file string
	ownerless         bool
	jvmPrefix         string // of the project's packages, such as "com.shop."
}

func newTest(r *testdelta.Result) test {
	return test{suite: r.Suite, name: r.Name, file: r.File, ownerless: r.Ownerless, jvmPrefix: jvmPrefix(r.Suite)}
}

// How likely a frame is to be the project's own.
const (
	library = iota
	withoutLine
	notKnownLibrary
	inOwnPackage
)

func (t test) rank(f *frame) int {
	switch {
	case f.language == jvm && contains(f.Function, generated...):
		return library
	case f.language == jvm && f.Line > 0 && t.jvmPrefix != "" && strings.HasPrefix(f.Function, t.jvmPrefix):
		return inOwnPackage
	case f.language == jvm && hasPrefix(f.Function, jvmLibraries...),
		f.language == dotnet && hasPrefix(f.Function, dotnetLibraries...) && !t.inNamespace(f.Function),
		f.language == golang && t.isGoStandard(f),
		f.language != dotnet && IsLibraryPath(f.File) && !endsInPath(f.File, t.file):
		return library
	case f.Line == 0:
		return withoutLine
	}
	return notKnownLibrary
}

// generated is in the names of proxies, and of libraries that a project has copied into its own packages.
var generated = []string{"$$Lambda", "CGLIB$$", "$Proxy", "$MockitoMock$", "$HibernateProxy$", "$auxiliary$",
	".thirdparty.", ".shaded.", ".shade.", ".repackaged.", ".relocated."}

var jvmLibraries = []string{"java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "kotlin.", "kotlinx.", "scala.",
	"groovy.", "clojure.", "android.", "androidx.", "junit.", "org.junit.", "org.opentest4j.", "org.testng.", "org.assertj.",
	"org.hamcrest.", "org.mockito.", "org.easymock.", "org.awaitility.", "org.scalatest.", "org.scalactic.", "munit.",
	"org.spockframework.", "org.codehaus.groovy.", "io.kotest.", "io.mockk.", "io.cucumber.", "io.restassured.",
	"org.testcontainers.", "org.openqa.", "org.springframework.", "org.hibernate.", "org.gradle.", "worker.org.gradle.",
	"org.apache.maven.", "org.apache.commons.", "com.google.common.", "com.fasterxml.", "io.netty.", "io.grpc.", "reactor.",
	"net.bytebuddy."}

var dotnetLibraries = []string{"System.", "Microsoft.", "Xunit.", "NUnit.", "FluentAssertions.", "AwesomeAssertions.",
	"Shouldly.", "Moq.", "NSubstitute.", "FakeItEasy.", "Castle.", "TechTalk.", "Reqnroll.", "Newtonsoft.", "TUnit."}

// sharedByMany are the starts of package names that do not yet name a project.
var sharedByMany = []string{"com.", "org.", "net.", "dev.", "edu.", "gov.", "info.", "org.apache.", "org.eclipse.",
	"org.codehaus.", "org.jboss.", "com.google.", "com.github.", "io.github.", "io.gitlab.", "net.sf.", "uk.co.", "uk.ac.",
	"uk.gov.", "jp.co.", "au.com.", "br.com."}

// jvmPrefix returns the start of a test class's package that names its project.
func jvmPrefix(class string) (prefix string) {
	for {
		dot := strings.IndexByte(class[len(prefix):], '.')
		if dot < 0 {
			return prefix
		}
		prefix = class[:len(prefix)+dot+1]
		if country := len(prefix) == len("de."); !country && !slices.Contains(sharedByMany, prefix) && !slices.Contains(jvmLibraries, prefix) {
			return prefix
		}
	}
}

// inNamespace reports whether a .NET function shares two names with the test's class, as in Microsoft's own projects.
func (t test) inNamespace(function string) bool {
	names := strings.SplitAfterN(t.suite, ".", 3)
	return len(names) == 3 && strings.HasPrefix(function, names[0]+names[1])
}

var goStandard = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed encoding
	errors expvar flag fmt go hash html image index internal io iter log maps math mime net os panic path plugin reflect regexp
	runtime slices sort strconv strings sync syscall testing text time unicode unique vendor weak`)

func (t test) isGoStandard(f *frame) bool {
	root, _, _ := strings.Cut(f.Function, "/")
	if len(root) == len(f.Function) {
		root, _, _ = strings.Cut(root, ".")
	}
	module, _, _ := strings.Cut(t.suite, "/")
	return root != module && slices.Contains(goStandard, root) || strings.HasSuffix(f.File, "_testmain.go")
}

// IsLibraryPath reports whether a file is a dependency's or the language's own.
func IsLibraryPath(file string) bool {
	file = strings.ReplaceAll(file, `\`, "/")
	if _, version, ok := strings.Cut(file, "/lib/python"); ok && version != "" && isDigit(version[0]) {
		return true
	}
	if _, version, ok := strings.Cut(file, "@v"); ok && version != "" && isDigit(version[0]) && strings.HasSuffix(file, ".go") {
		return true
	}
	return hasPrefix(file, "<", "node:", "eval at ", "vendor/", "internal/process/", "internal/timers", "internal/modules/", "/rustc/", "/usr/include/") ||
		contains(file, "node_modules/", "site-packages/", "dist-packages/", "/importlib/", "/vendor/", "/gems/", "/lib/ruby/",
			"/.cargo/", "__cypress/runner/", "/.yarn/") ||
		strings.HasSuffix(file, ".py") && strings.Contains(file, "/Lib/") // on Windows
}

// isSourceFile tells a file from a host, which is also followed by a colon and a number.
func isSourceFile(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 || strings.Contains(name, "://") {
		return false
	}
	switch name[dot+1:] {
	case "go", "py", "pyx", "java", "kt", "kts", "scala", "groovy", "clj", "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx",
		"vue", "svelte", "rb", "php", "cs", "fs", "vb", "c", "cc", "cpp", "cxx", "h", "hpp", "m", "mm", "rs", "swift", "dart",
		"ex", "exs", "erl", "hs", "lua", "pl", "t", "sh", "bats", "feature", "robot", "zig", "jl", "R":
		return true
	}
	return false
}

func isAbsolute(path string) bool {
	return path != "" && (path[0] == '/' || hasPrefix(path[1:], `:\`, ":/"))
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// endsInPath reports whether end is all of a path, or its last elements.
func endsInPath(path, end string) bool {
	start, ok := strings.CutSuffix(path, strings.TrimPrefix(end, "./"))
	return path == end || ok && end != "" && (start == "" || hasSuffix(start, "/", `\`))
}

// fullPath returns the test's own path where a trace gives only the end of it, or else a copy of file.
func (t test) fullPath(file string) string {
	if endsInPath(t.file, file) {
		return t.file
	}
	return strings.Clone(file)
}

// isTestFile knows how runners name the files that hold tests.
func (t test) isTestFile(file string) bool {
	name := baseName(file)
	stem := name[:max(strings.LastIndexByte(name, '.'), 0)]
	return hasSuffix(stem, "Test", "Tests", "TestCase", "IT", "Spec", "_test", "_spec", ".test", ".spec", ".cy") ||
		hasPrefix(stem, "test_", "Test") || endsInPath(t.file, file) || endsInPath(file, t.file)
}

// isTestCode also knows the helpers of tests.
func (t test) isTestCode(file string) bool {
	name := strings.ToLower(baseName(file))
	// Only the nearest folder counts, since the others may be outside the checkout.
	folder := baseName(strings.TrimRight(file[:len(file)-len(baseName(file))], `/\`))
	return t.isTestFile(file) || contains(name, "test", "assert", "helper") ||
		slices.Contains([]string{"test", "tests", "__tests__", "spec", "e2e", "support", "helpers"}, folder)
}
