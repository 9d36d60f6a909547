// Package actiontest tests action.yml and the recipes of docs/ci.md, by running
// their steps as GitHub's runner would, against a local repository.
package actiontest
