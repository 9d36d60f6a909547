// Package gradle holds what the JUnit reader and the loader both know of Gradle's reports.
package gradle

// IsClassFailure reports whether a test's name is one under which Gradle lists
// a failure of a class's set-up or teardown.
func IsClassFailure(name string) bool {
	return name == "initializationError" || name == "classMethod" || name == "executionError"
}
