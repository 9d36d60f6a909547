package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// An answer is what verify said of one edit.
type answer struct {
	code       int
	selected   map[string]bool // the suites that ran
	introduced bool            // a package has a failure that blocks as introduced
	blamed     []string        // standing failures that block
	text       string          // for a person who looks into an exception
}

// judge gives every tested package a failing test at the base, and then asks
// verify about each caught bug and each harmless change.
func (b *bench) judge(ctx context.Context, catches []catch, benign []edit) error {
	var standing []edit
	for _, p := range b.m.packages {
		if p.tested() {
			standing = append(standing, newTest(p.Dir, p.Name, "Standing", `t.Error("fails at the base")`))
		}
	}
	if err := b.m.commit(ctx, standing...); err != nil {
		return err
	}
	for _, e := range benign {
		a, err := b.ask(ctx, e, true)
		if err != nil {
			return err
		}
		b.benign++
		if a.code != 0 {
			b.blocked++
			b.except("harmless but blocked: %s: %s", e.what, a.text)
		}
	}
	for _, c := range catches {
		if err := b.judgeBug(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) judgeBug(ctx context.Context, c catch) error {
	// Without the checks, go vet cannot make up for a verdict that was wrong.
	a, err := b.ask(ctx, c.edit, false)
	if err != nil {
		return err
	}
	b.judged++
	selected := 0
	for suite := range a.selected {
		selected += b.sizes[suite]
	}
	b.shares = append(b.shares, float64(selected)/float64(b.tests))
	if slices.ContainsFunc(c.failed, func(p string) bool { return !a.selected[p] }) {
		b.except("not selected: %s fails %v: %s", c.what, c.failed, a.text)
	} else {
		b.kept++
	}
	if len(a.blamed) > 0 {
		b.except("a standing failure blocks in %v: %s: %s", a.blamed, c.what, a.text)
	}
	if a.code == 1 && a.introduced {
		b.introduced++
		return nil
	}
	const tries = 5
	fails := 0
	for range tries {
		end, err := b.m.with(ctx, c.edit, append([]string{"go", "test", "-count=1", "-skip=" + standingTest}, c.failed...)...)
		if err != nil {
			return err
		}
		fails += min(end.code, 1)
	}
	b.except("not introduced: %s, which fails %d of %d more runs: %s", c.what, fails, tries, a.text)
	return nil
}

const standingTest = "TestPlantStanding"

func (b *bench) ask(ctx context.Context, e edit, checks bool) (answer, error) {
	end, err := b.m.with(ctx, e, b.verifyCommand(checks)...)
	if err != nil {
		return answer{}, err
	}
	b.log.Printf("verify: %s: exit %d in %v", e.what, end.code, end.took)
	a := answer{code: end.code, selected: map[string]bool{}, text: fmt.Sprint("exit ", end.code)}
	var doc struct {
		Tests []struct {
			Suite, Name, Verdict, Reason string
			Blocking                     bool
		}
		Violations []struct{ Message string }
	}
	if end.code > 1 || json.Unmarshal(end.stdout, &doc) != nil {
		a.text += ": " + strings.TrimSpace(string(end.stderr))
		return a, nil
	}
	for _, t := range doc.Tests {
		a.selected[t.Suite] = true
		switch {
		case t.Name == standingTest && t.Blocking:
			a.blamed = append(a.blamed, t.Suite)
		case t.Name != standingTest && t.Verdict != "":
			a.introduced = a.introduced || t.Blocking && t.Verdict == "introduced"
			a.text += fmt.Sprintf("; %s %s is %s (%s)", t.Suite, t.Name, t.Verdict, t.Reason)
		}
	}
	for _, v := range doc.Violations {
		a.text += "; " + v.Message
	}
	return a, nil
}
