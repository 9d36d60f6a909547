package gitref

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/lazy"
)

var (
	// Git hides a URL's credentials in only some of its messages.
	userinfo = lazy.Regexp(`(\w+://)?[^\s']\S*@`)
	query    = lazy.Regexp(`(://[^\s?]*)\?[^\s']*`)

	raced  = lazy.Regexp(`stale info|cannot lock ref|failed to (lock|update ref)|incorrect old value|reference already exists`)
	denied = lazy.Regexp(`(?i)permission denied|hook declined|read-only file system`)
)

func redact(s string) string {
	return query().ReplaceAllString(userinfo().ReplaceAllString(s, "$1***@"), "$1")
}

func (r Ref) command(ctx context.Context, args ...string) *exec.Cmd {
	quiet := []string{
		"-c", "core.hooksPath=" + os.DevNull,
		"-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c", "fetch.writeCommitGraph=false",
	}
	return git.Repo(r.Dir).Command(ctx, append(quiet, args...)...)
}

// git runs a command and returns its output, trimmed. An error holds no credential.
func (r Ref) git(ctx context.Context, stdin io.Reader, args ...string) (string, error) {
	cmd := r.command(ctx, args...)
	cmd.Stdin = stdin
	out, err := git.Output(cmd)
	if err != nil && ctx.Err() != nil {
		return "", ctx.Err()
	}
	if failure, ok := errors.AsType[*git.Error](err); ok {
		failure.Verb, failure.Said = args[0], redact(failure.Said)
	}
	return strings.TrimSpace(string(out)), err
}

// tip returns the commit of the remote's ref, or nothing if there is no such ref.
func (r Ref) tip(ctx context.Context) (string, error) {
	out, err := r.git(ctx, nil, "ls-remote", "--", r.Remote, r.Name)
	for line := range strings.Lines(out) {
		if id, name, _ := strings.Cut(strings.TrimSpace(line), "\t"); name == r.Name {
			return id, err
		}
	}
	return "", err
}

// fetch brings the objects of a tip. The fetch itself writes no ref, so
// processes in one clone have no lock to fight over.
func (r Ref) fetch(ctx context.Context, tip string) error {
	if seen, err := r.git(ctx, nil, "rev-parse", "--quiet", "--verify", r.private()); err == nil && seen == tip {
		return nil
	}
	_, err := r.git(ctx, nil, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules",
		"--no-prune", "--no-filter", "--refmap=", "--", r.Remote, r.Name)
	if err != nil {
		if now, tipErr := r.tip(ctx); tipErr != nil || now == tip {
			return err
		}
	} else {
		_, err = r.git(ctx, nil, "cat-file", "-e", tip) // gone if the ref started afresh meanwhile
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errRace, err)
	}
	r.remember(ctx, tip)
	return nil
}

// publish moves the remote's ref to a commit, provided that it is still at tip.
func (r Ref) publish(ctx context.Context, tip, commit string) error {
	_, err := r.git(ctx, nil, "push", "--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no",
		"--force-with-lease="+r.Name+":"+tip, "--", r.Remote, commit+":"+r.Name)
	switch {
	case err == nil:
		r.remember(ctx, commit)
	case raced().MatchString(err.Error()) && !denied().MatchString(err.Error()):
		return fmt.Errorf("%w: %w", errRace, err)
	}
	return err
}
