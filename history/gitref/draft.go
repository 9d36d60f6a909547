package gitref

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/testdelta/testdelta/history"
)

// draft is a store of a tree's files and those that a push adds to them.
type draft struct {
	*tree
	added history.Memory
}

func (d *draft) List(ctx context.Context) ([]string, error) {
	names, err := d.added.List(ctx)
	return slices.AppendSeq(names, maps.Keys(d.blobs)), err
}

func (d *draft) Get(ctx context.Context, name string) ([]byte, error) {
	if d.blobs[name] != "" {
		return d.tree.Get(ctx, name)
	}
	return d.added.Get(ctx, name)
}

func (d *draft) Put(ctx context.Context, name string, data []byte) error {
	if d.blobs[name] != "" {
		return nil
	}
	return d.added.Put(ctx, name, data)
}

// commit makes a commit of the added files and the tree's live ones. If that
// would change nothing, it returns the tip.
func (d *draft) commit(ctx context.Context, live []string) (string, error) {
	t := d.tree
	added, err := d.added.List(ctx)
	if err != nil {
		return "", err
	}
	kept := slices.DeleteFunc(slices.Clone(live), func(name string) bool { return t.blobs[name] == "" })
	shrinks := len(kept) < len(t.blobs)
	if len(added) == 0 && !shrinks {
		return t.tip, nil
	}
	// The random word keeps two processes in one clone from writing the same pack.
	message := "Update the test history\n\n" + rand.Text() + "\n"
	const scratch = "refs/testdelta/draft"
	var script bytes.Buffer
	fmt.Fprintf(&script, "commit %s\nmark :1\ncommitter testdelta <testdelta@localhost> %d +0000\ndata %d\n%s",
		scratch, time.Now().Unix(), len(message), message)
	if shrinks { // no parent, or the pruned files would stay reachable
		for _, name := range kept {
			fmt.Fprintf(&script, "M 100644 %s %s\n", t.blobs[name], name)
		}
	} else if t.tip != "" {
		fmt.Fprintf(&script, "from %s\n", t.tip)
	}
	for _, name := range added {
		data, err := d.added.Get(ctx, name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&script, "M 100644 inline %s\ndata %d\n%s\n", name, len(data), data)
	}
	// A ref that is reset to nothing is never written.
	fmt.Fprintf(&script, "\nget-mark :1\nreset %s\n\ndone\n", scratch)
	return t.ref.git(ctx, &script, "fast-import", "--quiet", "--done")
}
