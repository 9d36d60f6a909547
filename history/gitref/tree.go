package gitref

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
)

const maxFileBytes = 1 << 30

// tree is the files of one commit, as a store that can only be read.
type tree struct {
	ref   Ref
	tip   string            // empty if the ref does not exist
	blobs map[string]string // ids by file name
	where string
	close func()

	mu      sync.Mutex // one git cat-file serves all reads
	ask     io.Writer
	answers *bufio.Reader
}

// open reads a commit that the local repository has.
func (r Ref) open(ctx context.Context, tip string) (*tree, error) {
	t := &tree{ref: r, tip: tip, where: r.String(), blobs: map[string]string{}, close: func() {}}
	if tip == "" {
		return t, nil
	}
	listing, err := r.git(ctx, nil, "ls-tree", "-z", "--full-tree", tip)
	if err != nil {
		return nil, err
	}
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		// Anyone who can push chooses these names, and they become paths in a folder.
		if _, id, ok := strings.Cut(about, " blob "); ok && strings.Trim(name, "0123456789abcdefghijklmnopqrstuvwxyz-.") == "" {
			t.blobs[name] = id
		}
	}
	return t, t.start(ctx)
}

func (t *tree) start(ctx context.Context) error {
	cmd := t.ref.command(ctx, "cat-file", "--batch")
	ask, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	t.ask, t.answers = ask, bufio.NewReader(answers)
	t.close = func() { _, _, _ = ask.Close(), answers.Close(), cmd.Wait() } // Get has reported any failure
	return cmd.Start()
}

func (t *tree) List(context.Context) ([]string, error) {
	return slices.Collect(maps.Keys(t.blobs)), nil
}

func (t *tree) Get(_ context.Context, name string) ([]byte, error) {
	id, ok := t.blobs[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	data, err := t.read(id)
	if err != nil {
		return nil, fmt.Errorf("git cat-file: reading object %s: %w", id, err)
	}
	return data, nil
}

func (t *tree) read(id string) ([]byte, error) {
	if _, err := fmt.Fprintln(t.ask, id); err != nil {
		return nil, err
	}
	header, err := t.answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	var size uint
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return nil, fmt.Errorf("got %q", header)
	}
	if size > maxFileBytes {
		t.close() // its answers are out of step from here on
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	data := make([]byte, size+1) // a line end follows
	_, err = io.ReadFull(t.answers, data)
	return data[:size], err
}

func (*tree) Put(context.Context, string, []byte) error { return errors.ErrUnsupported }
func (*tree) Delete(context.Context, string) error      { return errors.ErrUnsupported }
func (t *tree) String() string                          { return t.where }
