package rerun

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/natefinch/atomic"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/runner"
)

// cacheLife bounds how long the base's results are trusted: tools and services
// change under a commit. The cache is only ever a saving, so its errors are dropped.
const cacheLife = 24 * time.Hour

// cached is the content of a cache file.
type cached struct {
	Extent  testdelta.Extent
	Results []testdelta.Result
}

// cacheFile is named by the commit, the request, the failures that it is about, and the
// program and Go settings that it would use. Each try has a file of its own.
func (s *Session) cacheFile(req runner.Request) string {
	c, key := s.Command, sha256.New()
	fmt.Fprintf(key, "%s %d %q %q %q %q %q %v %d", s.Base.Commit, s.baseCalls, c.Dir, c.Argv, c.Shell, c.Env, s.Setup, s.Runner, req.Extent)
	found := resultsByName(s.First, testdelta.Names{})
	for _, t := range req.Tests {
		for _, r := range found.of(t.ID) {
			if fmt.Fprintf(key, " %q", r.ID); !r.Ownerless { // a failure that has changed asks the base again
				fmt.Fprint(key, fingerprint.OfResult(r).Cause())
			}
		}
	}
	if words := c.Words(); len(words) > 0 && filepath.Base(words[0]) == words[0] {
		if program, err := exec.LookPath(words[0]); err == nil {
			if info, err := os.Stat(program); err == nil {
				fmt.Fprintf(key, " %q %d", program, info.ModTime().UnixNano())
			}
		}
	}
	for _, name := range []string{"GOFLAGS", "GOOS", "GOARCH", "GOTOOLCHAIN", "GOEXPERIMENT", "CGO_ENABLED"} {
		fmt.Fprintf(key, " %q", c.Getenv(name))
	}
	return filepath.Join(s.Base.Repo.GitDir, "testdelta", "base", fmt.Sprintf("%x.json", key.Sum(nil)))
}

// fromCache returns what this very try gave before, or nil.
func (s *Session) fromCache(req runner.Request) *runner.Outcome {
	if !s.Base.Cache {
		return nil
	}
	file := s.cacheFile(req)
	var c cached
	if info, err := os.Stat(file); err != nil || time.Since(info.ModTime()) > cacheLife {
		return nil
	}
	if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &c) != nil {
		return nil
	}
	return &runner.Outcome{Run: &testdelta.Run{Results: c.Results}, CommandID: s.First.CommandID, Extent: c.Extent, Traits: s.First.Traits}
}

// keepInCache keeps a try in which every case failed at the base. A pass there is
// never kept, as it would blame the change for an outage that began since.
func (s *Session) keepInCache(req runner.Request, o *runner.Outcome, cases []*open) {
	passed := func(c *open) bool {
		n := len(c.Tries)
		return c.NoBase != "" || n == 0 || !c.Tries[n-1].Status.Red() || c.Tries[n-1].Ownerless && c.Tries[n-1].Message == ""
	}
	if !s.Base.Cache || s.Base.tree == nil || slices.ContainsFunc(cases, passed) {
		return
	}
	file := s.cacheFile(req)
	entries, _ := os.ReadDir(filepath.Dir(file))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(filepath.Dir(file), entry.Name()))
		}
	}
	_, statErr := os.Stat(file) // one that was read from the cache keeps its age
	if data, err := json.Marshal(cached{o.Extent, o.Results}); statErr != nil && err == nil && os.MkdirAll(filepath.Dir(file), 0o777) == nil {
		_ = atomic.WriteFile(file, bytes.NewReader(data))
	}
}
