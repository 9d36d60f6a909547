package rerun

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/source"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/worktree"
)

// side is a place where tests are run: the user's checkout, or the base's work tree.
type side struct {
	command runner.Command
	sources *source.Tree
	// rewrite gives the side's paths the checkout's top folder, and renames gives files their present names.
	rewrite, renames *strings.Replacer
}

func (s *Session) prepareHere(ctx context.Context) (err error) {
	s.here = &side{command: s.Command, rewrite: strings.NewReplacer(), renames: strings.NewReplacer()}
	if s.Here != nil {
		if s.here.command, err = s.Here.Adapt(ctx, s.Command); err != nil {
			return err
		}
		s.here.rewrite = toCheckout(s.Here, s.Base.Repo)
	}
	s.here.sources = source.Open(ctx, s.here.command.Dir)
	if s.First.Counts().Red() > 0 {
		s.here.normalize(s.First, s.Base.top())
		s.written = s.listWritten(ctx)
	}
	return nil
}

func toCheckout(tree *worktree.Tree, repo *worktree.Repo) *strings.Replacer {
	return strings.NewReplacer(tree.Top, repo.Top, filepath.ToSlash(tree.Top), filepath.ToSlash(repo.Top))
}

// Prepare returns a command as it is to run in a work tree, after running a setup there, if there is one.
func Prepare(ctx context.Context, tree *worktree.Tree, c runner.Command, setup string) (runner.Command, error) {
	c, err := tree.Adapt(ctx, c)
	if err != nil || setup == "" {
		return c, err
	}
	line := c.With()
	line.Shell = c.Redirect(setup)
	if _, err := runner.Output(ctx, line); err != nil {
		return c, fmt.Errorf("its setup failed: %w", err)
	}
	return c, nil
}

func (s *Session) runHere(ctx context.Context, req runner.Request) (*runner.Outcome, error) {
	completes := s.cutShort && req.Extent == testdelta.WithAll
	o, err := s.here.runPastCrashes(ctx, s, req, completes)
	if err == nil && s.cutShort && o.Extent == testdelta.WithAll && (completes || o.Complete || !hasCrash(o)) {
		s.addMissing(o)
	}
	return o, err
}

func hasCrash(o *runner.Outcome) bool {
	return slices.ContainsFunc(o.Results, func(r testdelta.Result) bool { return r.Ownerless })
}

// maxCrashes is how many crashes in a row are stepped over.
const maxCrashes = 20

// runPastCrashes runs a request. If a test crashes the runner before it gets to the
// wanted ones, or to all if those are asked for, it runs the rest without that test.
func (d *side) runPastCrashes(ctx context.Context, s *Session, req runner.Request, all bool) (*runner.Outcome, error) {
	req.First = s.First
	o, err := d.run(ctx, s, req)
	for last := o; err == nil && o.CanSkip && !last.Complete; {
		var crashed []runner.Test
		for i := range last.Results {
			if r := &last.Results[i]; r.Ownerless && r.ID != last.CommandID && !strings.HasPrefix(r.Name, "(") {
				crashed = append(crashed, runner.TestOf(r))
			}
		}
		found := resultsByName(o, testdelta.Names{})
		behind := func(t runner.Test) bool { return len(found.of(t.ID)) == 0 && found.crashes[t.Suite] != nil }
		if len(crashed) == 0 || !all && !slices.ContainsFunc(req.Tests, behind) {
			break
		}
		if req.Skip = append(req.Skip, crashed...); len(req.Skip) > maxCrashes {
			o.Results = append(o.Results, testdelta.Result{
				ID: o.CommandID, Status: testdelta.Broken, Ownerless: true, Trace: "too many tests crash for the others to be run",
			})
			break
		}
		rest := req
		if o.Isolated {
			rest.Extent, rest.Tests = testdelta.WithGroup, crashed
		}
		if last, err = d.run(ctx, s, rest); err == nil {
			o.Results = append(o.Results, slices.DeleteFunc(slices.Clone(last.Results), func(r testdelta.Result) bool { return len(found.of(r.ID)) > 0 })...)
		}
	}
	return o, err
}

func (d *side) run(ctx context.Context, s *Session, req runner.Request) (*runner.Outcome, error) {
	o, err := runner.Run(ctx, s.Runner, d.command, req)
	if err != nil {
		return nil, err
	}
	for i := range o.Results {
		if r := &o.Results[i]; r.ID == o.CommandID { // the base's command may have other paths in it
			r.ID = s.First.CommandID
		}
	}
	o.CommandID = s.First.CommandID
	d.sources.HashLines(o.Run)
	d.normalize(o, s.Base.top())
	return o, nil
}

var climbing = lazy.Regexp(`\B(?:\.\./)+[\w.@+/-]+`)

// normalize makes the texts of an outcome the same on both sides. In a failure that no
// test owns, paths are given from the checkout's top folder, or else whole.
func (d *side) normalize(o *runner.Outcome, top string) {
	fromTop := strings.NewReplacer(top+string(filepath.Separator), "", filepath.ToSlash(top)+"/", "", top, ".")
	withPaths := func(text string) string {
		text = climbing().ReplaceAllStringFunc(text, func(path string) string { return filepath.Join(d.command.Dir, path) })
		return d.renames.Replace(fromTop.Replace(d.rewrite.Replace(text)))
	}
	for i := range o.Results {
		r, edit := &o.Results[i], d.rewrite.Replace
		if r.ID != o.CommandID {
			r.Suite, r.Name = edit(r.Suite), edit(r.Name)
		}
		if r.Ownerless && top != "" {
			edit = withPaths
		}
		if r.Message = edit(r.Message); r.Fingerprint != nil {
			r.Fingerprint.Lines = edit(r.Fingerprint.Lines)
		}
	}
}
