package main

import "runtime/debug"

// version is set by a release build, with -ldflags "-X main.version=v1.2.3".
var version string

// buildVersion is the release's version, or else the one that Go recorded: the
// module's for "go install", and the commit's for a build in a clone.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
