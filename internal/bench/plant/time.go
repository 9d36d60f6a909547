package main

import (
	"context"
	"math/rand/v2"
	"path/filepath"

	"github.com/testdelta/testdelta/verify/affected"
)

// A rival is a command to time.
type rival struct {
	name    string
	command []string
}

// rivals returns the ways to test an edit of a file.
func (b *bench) rivals(ctx context.Context, file string) ([]rival, error) {
	modules, err := affected.Select(ctx, b.m.dir, b.m.dir, []string{filepath.ToSlash(file)})
	selected := []string{"go", "test"}
	for _, m := range modules {
		if m.Dir == b.m.dir && m.All {
			selected = append(selected, "./...")
		} else if m.Dir == b.m.dir {
			selected = append(selected, m.Packages...)
		}
	}
	if len(selected) == 2 {
		selected = []string{"true"}
	}
	return []rival{
		{"go test ./... (warm)", []string{"go", "test", "./..."}},
		{"go test -count=1 ./...", []string{"go", "test", "-count=1", "./..."}},
		{"go test, selected packages", selected},
		{"verify --checks=false", b.verifyCommand(false)},
		{"verify", b.verifyCommand(true)},
	}, err
}

// time runs each rival on each bug. The base is green here, because go test
// never caches a package that fails.
func (b *bench) time(ctx context.Context, sample []edit) error {
	for n, bug := range sample {
		rivals, err := b.rivals(ctx, bug.file)
		if err != nil {
			return err
		}
		if n == 0 {
			if err := b.warm(ctx, rivals); err != nil {
				return err
			}
		}
		for _, i := range rand.Perm(len(rivals)) {
			end, err := b.m.with(ctx, bug.marked(rand.Int64()), rivals[i].command...)
			if err != nil {
				return err
			}
			if end.code > 1 {
				b.except("%s: %s: exit %d: %s", bug.what, rivals[i].name, end.code, end.stderr)
				continue
			}
			b.times[i].seconds = append(b.times[i].seconds, end.took.Seconds())
			b.log.Printf("time: %s: %s: exit %d in %v", bug.what, rivals[i].name, end.code, end.took)
		}
	}
	return nil
}

// warm runs each rival untimed, to fill the caches for the packages that no bug reaches.
func (b *bench) warm(ctx context.Context, rivals []rival) error {
	for _, r := range rivals {
		b.times = append(b.times, timing{name: r.name})
		if _, err := b.m.with(ctx, edit{file: "plant.txt"}, r.command...); err != nil {
			return err
		}
	}
	return nil
}
