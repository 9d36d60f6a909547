// Package testdelta holds the model that the rest of the module shares: a
// [Run] of [Result] values, and the [Past] it is judged against.
//
// testdelta answers one question about a test run: what did this change break?
// Data flows one way, and each stage is a package:
//
//	formats → history → diff, flaky → gate → report
//
// A program may build a Run by hand. A Past comes from [PastOf], from a
// [PastBuilder] or from package history.
package testdelta
