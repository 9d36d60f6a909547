package gatetest

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"
)

// packageDir is where go test starts a test binary. It is taken before any test can leave it.
var packageDir, errPackageDir = os.Getwd()

// uncache keeps go test from reusing the result of this test binary.
func uncache(t testing.TB) {
	t.Helper()
	log := flag.Lookup("test.testlogfile")
	if log == nil || log.Value.String() == "" { // go test asks for the log only if it means to cache
		return
	}
	if err := dependOn(log.Value.String()); err != nil {
		t.Fatalf("cannot rule out a cached result, so run go test with -count=1: %v", err)
	}
}

// dependOn makes go test's own log of opened files an input of the test.
//
// go test reuses a result while the files that the test opened keep their size
// and time, and looks only at paths that begin with the module's. It does not
// clean absolute paths, so one that climbs out of the package with ".." counts.
// The log is then an input too fresh to be cached, and gone by the next run.
func dependOn(log string) error {
	from, errFrom := filepath.EvalSymlinks(packageDir)
	to, errTo := filepath.EvalSymlinks(log)
	if err := errors.Join(errPackageDir, errFrom, errTo); err != nil {
		return err
	}
	climb, err := filepath.Rel(from, to)
	if err != nil {
		return err
	}
	f, err := os.Open(packageDir + string(filepath.Separator) + climb)
	if err != nil {
		return err
	}
	return f.Close()
}
