package rerun

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/natefinch/atomic"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/lazy"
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

var (
	// ofTheShell matches the variables that differ from one call to the next, and that no test depends on.
	ofTheShell = lazy.Regexp(`^(_|PWD|OLDPWD|SHLVL|COLUMNS|LINES|TESTDELTA_RUN|GIT_\w+|PRE_COMMIT\w*)=`)
	// outage matches a failure that may end with no commit: a service is down, or something is not installed.
	outage = lazy.Regexp(`(?i)connect|refused|reset by peer|unreachable|unavailable|timed? ?out|deadline|no such|not found|cannot find|no module named` +
		`|not installed|denied|no space|in use|certificate|rate limit|\bE(NOENT|CONN\w+|ADDR\w+|NOTFOUND)\b|[ (=](429|50[0234])([ ),]|$)`)
)

func (b *Base) cacheFolder() string { return filepath.Join(b.Repo.GitDir, "testdelta", "base") }

// cacheFile is named by the commit, the request, the failures that it is about, and the
// program, environment and .env files that it would use. Each try has a file of its own.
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
	fmt.Fprintf(key, " %q", slices.DeleteFunc(slices.Sorted(slices.Values(os.Environ())), ofTheShell().MatchString))
	for _, dir := range []string{s.Base.Repo.Top, c.Dir} {
		names, _ := fs.Glob(os.DirFS(dir), ".env*")
		for _, name := range names {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			fmt.Fprintf(key, " %q %q", name, text)
		}
	}
	return filepath.Join(s.Base.cacheFolder(), fmt.Sprintf("%x.json", key.Sum(nil)))
}

func readCached(file string) (c cached, ok bool) {
	if info, err := os.Stat(file); err != nil || time.Since(info.ModTime()) > cacheLife {
		return c, false
	}
	data, err := os.ReadFile(file)
	ok = err == nil && json.Unmarshal(data, &c) == nil
	return c, ok
}

// fromCache returns what this very try gave before, or nil.
func (s *Session) fromCache(req runner.Request) *runner.Outcome {
	if !s.Base.Cache {
		return nil
	}
	c, ok := readCached(s.cacheFile(req))
	if !ok {
		return nil
	}
	return &runner.Outcome{Run: &testdelta.Run{Results: c.Results}, CommandID: s.First.CommandID, Extent: c.Extent, Traits: s.First.Traits}
}

// keepInCache keeps a try in which every case failed at the base, in a way that is likely to last.
// A pass there is never kept, as it would blame the change for an outage that began since.
func (s *Session) keepInCache(req runner.Request, o *runner.Outcome, cases []*open) {
	mayChange := func(c *open) bool {
		if c.NoBase != "" || len(c.Tries) == 0 {
			return true
		}
		f := &c.Tries[len(c.Tries)-1].Failure
		return !f.Status.Red() || f.Ownerless && f.Message == "" || outage().MatchString(fingerprint.FullText(f))
	}
	if !s.Base.Cache || s.Base.tree == nil || slices.ContainsFunc(cases, mayChange) {
		return
	}
	file := s.cacheFile(req)
	_, statErr := os.Stat(file) // one that was read from the cache keeps its age
	if data, err := json.Marshal(cached{o.Extent, o.Results}); statErr != nil && err == nil && os.MkdirAll(filepath.Dir(file), 0o777) == nil {
		_ = atomic.WriteFile(file, bytes.NewReader(data))
	}
}

// pruneCache removes the tries that are too old, and those with a failure that the
// first run no longer has: its cause may have been outside the code, and may be gone.
// If the base is to be asked afresh, all go, so that no older answer comes back later.
func (s *Session) pruneCache() {
	if s.Base.Repo == nil {
		return
	}
	entries, _ := os.ReadDir(s.Base.cacheFolder())
	if len(entries) == 0 {
		return
	}
	here := resultsByName(s.First, s.Base.Names)
	isOver := func(r testdelta.Result) bool {
		passed := func(r *testdelta.Result) bool { return r.Status == testdelta.Passed }
		mayBeOurs := r.ID == s.First.CommandID || here.ran[r.Suite] && r.Suite != s.First.CommandID.Suite
		return r.Status.Red() && (slices.ContainsFunc(here.of(r.ID), passed) || s.First.ExitCode == 0 && r.Ownerless && mayBeOurs)
	}
	for _, entry := range entries {
		file := filepath.Join(s.Base.cacheFolder(), entry.Name())
		if c, ok := readCached(file); !ok || !s.Base.Cache || slices.ContainsFunc(c.Results, isOver) {
			_ = os.Remove(file)
		}
	}
}
