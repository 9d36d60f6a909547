package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// sources parses the non-test files of each package. It leaves out commands
// without tests, since no test can import them.
func (m *module) sources() ([][]*source, error) {
	var all [][]*source
	for _, p := range m.packages {
		if len(p.GoFiles) == 0 || p.Name == "main" && !p.tested() {
			continue
		}
		var files []*source
		for _, name := range p.GoFiles {
			name = filepath.Join(p.Dir, name)
			text, err := os.ReadFile(filepath.Join(m.dir, name))
			if err != nil {
				return nil, err
			}
			src, err := parse(name, string(text))
			if err != nil {
				return nil, err
			}
			files = append(files, src)
		}
		all = append(all, files)
	}
	return all, nil
}

// bugs returns a pile of one-line bugs for each package.
func bugs(packages [][]*source, random *rand.Rand) [][]func() edit {
	piles := make([][]func() edit, len(packages))
	for i, files := range packages {
		for _, src := range files {
			for _, s := range src.sites() {
				piles[i] = append(piles[i], s.edit)
			}
		}
		shuffle(random, piles[i])
	}
	shuffle(random, piles)
	return piles
}

// harmless returns a pile of changes of each kind that alters no behaviour.
func harmless(packages [][]*source, random *rand.Rand) [][]func() edit {
	piles := make([][]func() edit, 5)
	add := func(kind int, e edit) { piles[kind] = append(piles[kind], func() edit { return e }) }
	for _, files := range packages {
		for _, src := range files {
			add(0, src.shifted("\n\n// A remark.", "a comment"))
			add(1, src.shifted("\n\n\n\n", "blank lines"))
			if e, ok := src.renamed(); ok {
				add(2, e)
			}
		}
		dir := filepath.Dir(files[0].name)
		add(3, newTest(dir, files[0].tree.Name.Name, "Passing", `t.Log("passes")`))
		readme := filepath.Join(dir, "README.md")
		add(4, edit{readme, "# A new title\n", readme + ": new text"})
	}
	for _, pile := range piles {
		shuffle(random, pile)
	}
	return piles
}

func newTest(dir, packageName, name, body string) edit {
	file := filepath.Join(dir, "plant"+name+"_test.go")
	text := fmt.Sprintf("package %s\n\nimport \"testing\"\n\nfunc TestPlant%s(t *testing.T) { %s }\n", packageName, name, body)
	return edit{file, text, file + ": a new test"}
}

func shuffle[T any](random *rand.Rand, s []T) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

// deal takes from each pile in turn until it has n edits that compile, or the
// piles are empty.
func (m *module) deal(ctx context.Context, piles [][]func() edit, n int) ([]edit, error) {
	var edits []edit
	for depth, more := 0, true; more; depth++ {
		more = false
		for _, pile := range piles {
			if depth >= len(pile) || len(edits) == n {
				continue
			}
			more = true
			e := pile[depth]()
			if filepath.Ext(e.file) == ".go" {
				end, err := m.with(ctx, e, "go", "build", "-o", os.DevNull, "./"+filepath.Dir(e.file))
				if err != nil {
					return nil, err
				}
				if end.code != 0 {
					continue
				}
			}
			edits = append(edits, e)
		}
	}
	return edits, nil
}
