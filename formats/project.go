package formats

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// manifests are the files that make a folder a project.
var manifests = []string{
	"package.json", "pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "go.mod", "Cargo.toml",
	"pyproject.toml", "setup.py", "Gemfile", "composer.json", "mix.exs", "pubspec.yaml",
}

// gradleResults is the folder in which Gradle keeps a folder of reports for each task.
const gradleResults = "/build/test-results/"

// projects holds the nearest project around each folder that was asked about.
type projects map[string]string

// of returns the folder of the project, module or Bazel target that a report is of, or "".
// If repeats are retries, a build's folders are no sign of a module: they may be copies of one.
func (p projects) of(r *report, retries bool) string {
	if r.folder == "" || !filepath.IsAbs(r.folder) { // standard input
		return ""
	}
	folder := filepath.ToSlash(r.folder)
	if strings.Contains(folder, "testlogs/") {
		return bazelTarget(folder)
	}
	for _, results := range []string{"/target/surefire-reports/", "/target/failsafe-reports/", gradleResults} {
		if module, _, ok := strings.Cut(folder+"/", results); ok && !retries {
			return module
		}
	}
	return filepath.ToSlash(p.around(r.folder))
}

func (p projects) around(folder string) string {
	project, known := p[folder]
	if known {
		return project
	}
	if slices.ContainsFunc(manifests, func(name string) bool { _, err := os.Lstat(filepath.Join(folder, name)); return err == nil }) {
		project = folder
	} else if parent := filepath.Dir(folder); parent != folder {
		project = p.around(parent)
	}
	p[folder] = project
	return project
}

// bazelTarget returns a target's folder, given that of one of its shards, runs or attempts.
func bazelTarget(folder string) string {
	folder = strings.TrimSuffix(folder, "/test_attempts")
	if name := path.Base(folder); strings.Contains(name, "_of_") && (strings.HasPrefix(name, "shard_") || strings.HasPrefix(name, "run_")) {
		return path.Dir(folder)
	}
	return folder
}

// gradleTask returns the task whose reports a folder holds, or "" if there is none or it reruns another's tests.
func gradleTask(folder string) string {
	_, task, _ := strings.Cut(filepath.ToSlash(folder), gradleResults)
	if lower := strings.ToLower(task); strings.Contains(lower, "retry") || strings.Contains(lower, "rerun") {
		return ""
	}
	return task
}
