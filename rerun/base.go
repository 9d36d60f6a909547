package rerun

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/source"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/worktree"
)

// Base is the commit that a change is measured against. It is checked out when it is
// first needed; Close removes it. With no Commit, Why says why the base cannot answer.
type Base struct {
	worktree.Base
	Repo *worktree.Repo
	// Names matches the base's tests with the change's.
	Names testdelta.Names
	// Cache keeps the failures of the base for a day, in the git directory.
	Cache bool

	tree      *worktree.Tree
	sides     map[*Session]*side
	ready     map[string]bool // the setups that have run, by folder and command
	changes   *fileChanges
	usedCache bool
}

// Close removes the base's work tree, if one was made.
func (b *Base) Close() error { return b.tree.Remove() }

func (b *Base) name() string { return words.Commit(b.Commit) }

func (b *Base) top() string {
	if b.Repo == nil {
		return ""
	}
	return b.Repo.Top
}

func (b *Base) doubt(f *testdelta.Failure) string {
	if b.tree == nil { // it came from the cache, which holds no doubtful failure
		return ""
	}
	return b.tree.Doubt(f)
}

// cannotRun says why the base has no results.
type cannotRun string

func (c cannotRun) Error() string { return string(c) }

// RunAtBase runs all tests at the base, since only its results show which were deleted or
// switched off. Call it after [Session.Settle]; it has a budget of its own. See [Session.WholeBase].
// If the base cannot run, the first run gets a note.
func (s *Session) RunAtBase(ctx context.Context) error {
	hasTests := slices.ContainsFunc(s.First.Results, func(r testdelta.Result) bool { return r.ID != s.First.CommandID })
	if s.wholeBase != nil || !hasTests && s.First.Opaque {
		return nil
	}
	s.logf("Running %s at the base, %s, as the change may take out tests", s.First.CommandID.Name, s.Base.name())
	ctx, cancel := context.WithTimeoutCause(ctx, s.Budget, errOutOfTime)
	defer cancel()
	_, err := s.runAtBase(ctx, runner.Request{})
	if _, cannot := errors.AsType[cannotRun](err); cannot || errors.Is(err, errOutOfTime) {
		s.First.Notes = append(s.First.Notes, "tests that were removed or skipped may not be listed, as "+err.Error())
		return nil
	}
	return err
}

func (s *Session) runAtBase(ctx context.Context, req runner.Request) (*runner.Outcome, error) {
	if s.Base.Commit == "" {
		return nil, cannotRun(s.Base.Why)
	}
	s.baseCalls++
	o := s.fromCache(req)
	if s.Base.usedCache = s.Base.usedCache || o != nil; o == nil {
		d, err := s.Base.sideOf(ctx, s)
		switch {
		case err == nil && d == nil: // all in the command's folder is new
			o = &runner.Outcome{Run: new(testdelta.Run)}
		case err == nil:
			o, err = d.runPastCrashes(ctx, s, req, req.Extent == testdelta.WithAll)
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		} else if err != nil {
			if doubt := s.Base.doubt(&testdelta.Failure{Message: err.Error()}); doubt != "" {
				err = fmt.Errorf("%s; %w", doubt, err)
			}
			return nil, cannotRun("the base cannot run: " + strings.Join(strings.Fields(failtext.Excerpt(err.Error())), " "))
		}
	}
	if o.Extent == testdelta.WithAll && o.Counts().Ran() > 0 {
		s.wholeBase = o.Run
	}
	return o, nil
}

// sideOf prepares the base for a session's command. It returns nil if the base lacks the command's folder.
func (b *Base) sideOf(ctx context.Context, s *Session) (_ *side, err error) {
	if d, ok := b.sides[s]; ok {
		return d, nil
	}
	if b.tree == nil {
		if b.tree, err = b.Repo.Checkout(ctx, b.Commit); err != nil {
			return nil, err
		}
		b.sides, b.ready = map[*Session]*side{}, map[string]bool{}
	}
	if dir, err := filepath.Rel(b.Repo.Top, s.Command.Dir); err != nil {
		return nil, err
	} else if _, err := os.Stat(filepath.Join(b.tree.Top, dir)); errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	key, setup := s.Command.Dir+"\x00"+s.Setup, s.Setup
	if b.ready[key] {
		setup = ""
	}
	command, err := Prepare(ctx, b.tree, s.Command, setup)
	if err != nil {
		return nil, err
	}
	b.ready[key] = true
	b.sides[s] = &side{command, source.Open(ctx, command.Dir), toCheckout(b.tree, b.Repo), b.renamesFrom(ctx, s.Command.Dir)}
	return b.sides[s], nil
}

// fileChanges is the files that the change renamed or deleted, from the top folder.
type fileChanges struct {
	renames [][2]string
	deletes bool
}

func (b *Base) fileChanges(ctx context.Context) *fileChanges {
	if b.changes == nil {
		b.changes = new(fileChanges)
		// If git cannot tell, a moved test or file counts as new, which blocks.
		out, _ := git.Repo(b.Repo.Top).Run(ctx, "diff-index", "-M", "--diff-filter=RD", "--name-status", "-z", b.Commit)
		for fields := strings.Split(out, "\x00"); len(fields) > 2; {
			if fields[0] == "D" {
				b.changes.deletes, fields = true, fields[2:]
			} else {
				b.changes.renames, fields = append(b.changes.renames, [2]string{fields[1], fields[2]}), fields[3:]
			}
		}
	}
	return b.changes
}

// hasMoves reports whether the change may have moved tests to another suite or file.
func (b *Base) hasMoves(ctx context.Context) bool {
	changes := b.fileChanges(ctx)
	return changes.deletes || len(changes.renames) > 0 || len(b.Names.Renames) > 0
}

// renamesFrom returns what gives files their present names, in paths from a folder or from the top.
func (b *Base) renamesFrom(ctx context.Context, dir string) *strings.Replacer {
	var pairs []string
	prefix, _ := filepath.Rel(b.Repo.Top, dir)
	prefix = filepath.ToSlash(prefix) + "/"
	for _, rename := range b.fileChanges(ctx).renames {
		pairs = append(pairs, rename[0], rename[1])
		if !slices.ContainsFunc(rename[:], func(path string) bool { return !strings.HasPrefix(path, prefix) }) {
			pairs = append(pairs, rename[0][len(prefix):], rename[1][len(prefix):])
		}
	}
	return strings.NewReplacer(pairs...)
}
