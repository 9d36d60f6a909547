package gitref

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/testdelta/testdelta/history"
)

// draft is a store that starts as a tree, and becomes the next commit.
type draft struct {
	*tree
	added history.Memory

	keeping sync.Mutex
	kept    map[string]string // the tree's blobs that were not deleted
}

func newDraft(t *tree) *draft { return &draft{tree: t, kept: maps.Clone(t.blobs)} }

func (d *draft) keeps(name string) bool {
	d.keeping.Lock()
	defer d.keeping.Unlock()
	return d.kept[name] != ""
}

func (d *draft) List(ctx context.Context) ([]string, error) {
	names, err := d.added.List(ctx)
	d.keeping.Lock()
	defer d.keeping.Unlock()
	return slices.AppendSeq(names, maps.Keys(d.kept)), err
}

func (d *draft) Get(ctx context.Context, name string) ([]byte, error) {
	if d.keeps(name) {
		return d.tree.Get(ctx, name)
	}
	return d.added.Get(ctx, name)
}

func (d *draft) Put(ctx context.Context, name string, data []byte) error {
	if d.keeps(name) {
		return nil
	}
	return d.added.Put(ctx, name, data)
}

func (d *draft) Delete(ctx context.Context, name string) error {
	d.keeping.Lock()
	defer d.keeping.Unlock()
	delete(d.kept, name)
	return d.added.Delete(ctx, name)
}

// commit makes a commit of the draft. It has no parent if afresh is set or a file
// was deleted. If it would change nothing, it returns the tip.
func (d *draft) commit(ctx context.Context, afresh bool) (string, error) {
	t := d.tree
	added, err := d.added.List(ctx)
	if err != nil {
		return "", err
	}
	var summaries []string // they come and go, and are not worth a forced update
	for name := range t.blobs {
		if d.kept[name] == "" && strings.HasSuffix(name, ".summary") {
			summaries = append(summaries, name)
		}
	}
	if afresh = afresh || len(d.kept)+len(summaries) < len(t.blobs); len(added)+len(summaries) == 0 && !afresh {
		return t.tip, nil
	}
	// The random word keeps two processes in one clone from writing the same pack.
	message := "Update the test history\n\n" + rand.Text() + "\n"
	const scratch = "refs/testdelta/draft"
	var script bytes.Buffer
	fmt.Fprintf(&script, "commit %s\nmark :1\ncommitter testdelta <testdelta@localhost> %d +0000\ndata %d\n%s",
		scratch, time.Now().Unix(), len(message), message)
	if afresh { // no parent, or the removed files would stay reachable
		for _, name := range slices.Sorted(maps.Keys(d.kept)) {
			fmt.Fprintf(&script, "M 100644 %s %s\n", d.kept[name], name)
		}
	} else if t.tip != "" {
		fmt.Fprintf(&script, "from %s\n", t.tip)
		for _, name := range summaries {
			fmt.Fprintf(&script, "D %s\n", name)
		}
	}
	for _, name := range slices.Sorted(slices.Values(added)) {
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
