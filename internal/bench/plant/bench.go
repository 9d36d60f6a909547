package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
)

// A bench measures one module, and adds to its tally as it goes.
type bench struct {
	options
	*tally
	m     *module
	log   *log.Logger
	sizes map[string]int // the number of tests in each package
}

// A catch is a bug and the packages that it fails in the full suite.
type catch struct {
	edit
	failed []string
}

// An event is a line of go test -json.
type event struct{ Action, Package, Test string }

func (b *bench) run(ctx context.Context, scratch string) (err error) {
	if b.m, err = copyModule(ctx, b.options, scratch); err != nil {
		return err
	}
	if err := b.count(ctx); err != nil {
		return err
	}
	sources, err := b.m.sources()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(b.seed, 0))
	planted, err := b.m.deal(ctx, bugs(sources, random), b.bugs)
	if err != nil {
		return err
	}
	benign, err := b.m.deal(ctx, harmless(sources, random), b.harmless)
	if err != nil {
		return err
	}
	catches, err := b.truth(ctx, planted)
	if err != nil {
		return err
	}
	if b.cold {
		end, err := b.m.must(ctx, "env", "GOCACHE="+filepath.Join(scratch, "cache"), "go", "test", "./...")
		if err != nil {
			return err
		}
		b.coldBuild = end.took
	}
	if err := b.time(ctx, planted[:min(b.timed, len(planted))]); err != nil {
		return err
	}
	return b.judge(ctx, catches, benign)
}

// count runs the untouched suite, which must pass, and counts its tests.
func (b *bench) count(ctx context.Context) error {
	end, err := b.m.must(ctx, "go", "test", "-json", "./...")
	if err != nil {
		return fmt.Errorf("the suite must pass before any bug is planted: %w", err)
	}
	events, err := decodeAll[event](end.stdout)
	b.sizes = map[string]int{}
	for _, e := range events {
		if e.Action == "run" {
			b.sizes[e.Package]++
			b.tests++
		}
	}
	return err
}

// truth returns the bugs that the full suite catches.
func (b *bench) truth(ctx context.Context, planted []edit) ([]catch, error) {
	var catches []catch
	for _, bug := range planted {
		end, err := b.m.with(ctx, bug, "go", "test", "-json", "./...")
		if err != nil {
			return nil, err
		}
		events, err := decodeAll[event](end.stdout)
		if err != nil {
			return nil, fmt.Errorf("%s: go test: %w", bug.what, err)
		}
		c := catch{edit: bug}
		for _, e := range events {
			if e.Action == "fail" && e.Test == "" {
				c.failed = append(c.failed, e.Package)
			}
		}
		b.planted++
		if end.code != 0 {
			b.caught++
			catches = append(catches, c)
		}
		b.log.Printf("suite %d/%d: %s: fails %v", b.planted, len(planted), bug.what, c.failed)
	}
	return catches, nil
}

func (b *bench) verifyCommand(checks bool) []string {
	return []string{b.testdelta, "verify", "--base", "HEAD", fmt.Sprint("--checks=", checks), "-o", "json", "--all"}
}
