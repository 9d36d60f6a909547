package verify

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// cacheLife bounds how long the base's results are trusted: tools and services
// change under a commit. The cache is only ever a saving, so its errors are dropped.
const cacheLife = 24 * time.Hour

func (v *verifier) cacheDir() string { return filepath.Join(v.gitDir, "testdelta", "verify") }

// cacheFile is named by the commit, the command, and the program and Go settings that it would use.
func (v *verifier) cacheFile(t *task, unit string) string {
	argv := t.argv
	if unit != "" {
		argv = t.goTest.command([]string{unit})
	}
	key := fmt.Appendf(nil, "2 %s %q %q %q %q %q", v.baseCommit, t.dir, argv, t.Run, t.Setup, t.Report)
	if words := slices.Concat(argv, strings.Fields(t.Run)); len(words) > 0 && filepath.Base(words[0]) == words[0] {
		if program, err := exec.LookPath(words[0]); err == nil {
			if info, err := os.Stat(program); err == nil {
				key = fmt.Appendf(key, " %q %d", program, info.ModTime().UnixNano())
			}
		}
	}
	for _, name := range []string{"GOFLAGS", "GOOS", "GOARCH", "GOTOOLCHAIN", "GOEXPERIMENT", "CGO_ENABLED"} {
		key = fmt.Appendf(key, " %q", os.Getenv(name))
	}
	return filepath.Join(v.cacheDir(), hash(append(key, t.Name...))+".json")
}

func hash(key []byte) string { return fmt.Sprintf("%x", sha256.Sum256(key)) }

// kept is the content of a cache file.
type kept struct {
	Code    int
	Results []testdelta.Result
}

// cached returns what a unit of a task gave at the base before. A failure that is
// not the one seen now may have been a passing trouble, and would hide it, so the base is asked again.
func (v *verifier) cached(t *task, unit string) (results []testdelta.Result, ok bool) {
	file := v.cacheFile(t, unit)
	if info, err := os.Stat(file); v.NoCache || err != nil || time.Since(info.ModTime()) > cacheLife {
		return nil, false
	}
	var k kept
	if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &k) != nil {
		return nil, false
	}
	results, t.baseCode = k.Results, k.Code
	was := map[testdelta.ID][]uint64{}
	for _, r := range results {
		if isRed(r) && !r.Ownerless {
			was[r.ID] = append(was[r.ID], fingerprint.OfResult(&r).Cause())
		}
	}
	for _, r := range t.results {
		if isRed(r) && was[r.ID] != nil && !slices.Contains(was[r.ID], fingerprint.OfResult(&r).Cause()) {
			return nil, false
		}
	}
	return results, true
}

// cache keeps what units of a task gave at the base, and forgets what is too old.
func (v *verifier) cache(t *task, units []string, results []testdelta.Result) {
	mute := func(r testdelta.Result) bool { return r.Ownerless && r.Message == "" } // a time-out, or nothing to compare with
	if slices.ContainsFunc(results, mute) || os.MkdirAll(v.cacheDir(), 0o777) != nil {
		return
	}
	entries, _ := os.ReadDir(v.cacheDir())
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(v.cacheDir(), entry.Name()))
		}
	}
	byUnit := map[string][]testdelta.Result{"": results}
	for _, r := range results {
		if r.Suite != "" {
			byUnit[r.Suite] = append(byUnit[r.Suite], r)
		}
	}
	for _, unit := range units {
		if data, err := json.Marshal(kept{t.baseCode, byUnit[unit]}); err == nil {
			_ = atomic.WriteFile(v.cacheFile(t, unit), bytes.NewReader(data))
		}
	}
}
