package gitref_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/gitref"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/history/jsonl"
	"github.com/testdelta/testdelta/internal/git"
)

// shard is one of the two pieces of a run.
type shard struct {
	run   string
	index int
}

// place is a clone's store or the shared ref, and what it should hold.
type place struct {
	store       history.Store
	ref         *gitref.Ref
	has, pruned map[shard]bool
	forgotten   map[string]bool
}

func newPlace() *place {
	return &place{store: &history.Memory{}, has: map[shard]bool{}, pruned: map[shard]bool{}, forgotten: map[string]bool{}}
}

// take is the model of every transfer. In a merge or an import, a prune spares what is here.
func (p *place) take(from *place, spare bool) {
	maps.Copy(p.forgotten, from.forgotten)
	for s := range from.pruned {
		if !spare || !p.has[s] {
			p.pruned[s] = true
		}
	}
	maps.Copy(p.has, from.has)
	maps.DeleteFunc(p.has, func(s shard, _ bool) bool { return p.pruned[s] || p.forgotten[s.run] })
}

func check(t *rapid.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shards reads every part in a store.
func shards(t *rapid.T, store history.Store) map[shard]bool {
	found := map[shard]bool{}
	check(t, history.New(store).Parts(context.Background(), func(run *testdelta.Run) error {
		s := shard{run.ID, run.Shard.Index}
		if found[s] = true; !slices.ContainsFunc(run.Results, func(r testdelta.Result) bool { return r.Name == s.ownTest() }) || len(run.Results) != 40 {
			return fmt.Errorf("%v has other tests than it was recorded with: %v", s, run.Results)
		}
		return nil
	}))
	return found
}

func (s shard) ownTest() string { return fmt.Sprintf("only-in-%s-%d", s.run, s.index) }

// unpacked returns bytes followed by the content of each Zstandard frame in them.
func unpacked(data []byte) []byte {
	const magic = "\x28\xb5\x2f\xfd"
	all := slices.Clone(data)
	for _, rest := range bytes.Split(data, []byte(magic))[1:] {
		frame, _ := zstd.NewReader(bytes.NewReader(append([]byte(magic), rest...)), zstd.WithDecoderConcurrency(1))
		content, _ := io.ReadAll(frame) // other bytes follow the frame
		all = append(all, content...)
	}
	return all
}

// reachable returns every object that some refs of a repository reach, unpacked.
func reachable(t rapid.TB, dir string, refs string) []byte {
	objects, err := git.Repo(dir).Run(context.Background(), "rev-list", "--objects", "--no-object-names", "--glob="+refs)
	cmd := git.Repo(dir).Command(context.Background(), "cat-file", "--batch")
	cmd.Stdin = strings.NewReader(objects)
	data, catErr := git.Output(cmd)
	if err != nil || catErr != nil {
		t.Fatal(err, catErr)
	}
	return unpacked(data)
}

// team is three clones and the ref that they share. Without git, a store stands for the ref.
type team struct {
	clones     []*place
	shared     *place
	remote     string
	unfinished []string // runs that lack their second shard
	runs       int
	everPruned map[string]bool
}

func (m *team) clone(t *rapid.T) *place { return m.clones[rapid.IntRange(0, 2).Draw(t, "clone")] }

func (m *team) record(t *rapid.T) {
	p, s := m.clone(t), shard{fmt.Sprint("r", m.runs), 1}
	if len(m.unfinished) > 0 && rapid.Bool().Draw(t, "late shard") {
		s, m.unfinished = shard{m.unfinished[0], 2}, m.unfinished[1:]
	} else {
		m.runs, m.unfinished = m.runs+1, append(m.unfinished, s.run)
	}
	run := &testdelta.Run{Info: testdelta.Info{ID: s.run, Shard: testdelta.Shard{Index: s.index, Total: 2}, Repository: []uint64{7}}}
	for i := range 40 { // enough for a list of names, which later runs share
		run.Results = append(run.Results, testdelta.Result{ID: testdelta.ID{Name: fmt.Sprint("test ", s.index, i)}, Status: testdelta.Passed})
	}
	run.Results[0].Name, run.Results[0].Status = s.ownTest(), testdelta.Failed
	_, err := history.New(p.store).Record(context.Background(), run)
	if check(t, err); !p.forgotten[s.run] {
		p.has[s] = true
	}
}

func (m *team) prune(t *rapid.T) {
	p, keep := m.clone(t), rapid.IntRange(1, 3).Draw(t, "keep")
	before, err := history.New(p.store).Runs(context.Background())
	check(t, err)
	_, err = history.New(p.store).Prune(context.Background(), history.Keep{Runs: keep})
	check(t, err)
	left := shards(t, p.store)
	for s := range p.has {
		if !left[s] {
			if slices.ContainsFunc(before[max(len(before)-keep, 0):], func(r testdelta.Summary) bool { return r.ID == s.run }) {
				t.Fatalf("keeping %d runs removed %v", keep, s)
			}
			p.pruned[s], m.everPruned[s.run] = true, true
			delete(p.has, s)
		}
	}
}

func (m *team) forget(t *rapid.T) {
	p := m.clone(t)
	var ids []string
	for _, known := range []map[shard]bool{p.has, p.pruned} {
		for s := range known {
			ids = append(ids, s.run)
		}
	}
	if slices.Sort(ids); len(p.has) == 0 { // with no checkout, only a run tells the project
		t.Skip("nothing to forget")
	}
	id := rapid.SampledFrom(ids).Draw(t, "run")
	check(t, history.New(p.store).Forget(context.Background(), id))
	p.forgotten[id] = true
	p.take(p, false)
}

// move merges one clone's history into another's, or exports and imports it.
func (m *team) move(t *rapid.T) {
	into, from := m.clone(t), m.clone(t)
	if len(from.has) == 0 && len(from.forgotten) == 0 {
		t.Skip("nothing to move")
	}
	var err error
	if rapid.Bool().Draw(t, "merge") {
		_, err = history.New(into.store).Merge(context.Background(), from.store)
	} else {
		var export bytes.Buffer
		check(t, jsonl.Export(context.Background(), &export, history.New(from.store)))
		_, err = jsonl.Import(context.Background(), history.New(into.store), &export, jsonl.Options{})
	}
	check(t, err)
	into.take(from, true)
}

func (m *team) push(t *rapid.T, p *place) {
	var err error
	if p.ref != nil {
		_, err = p.ref.Push(context.Background(), p.store)
	} else {
		_, err = history.Sync(context.Background(), m.shared.store, p.store)
	}
	check(t, err)
	m.shared.take(p, false)
}

func (m *team) pull(t *rapid.T, p *place) {
	var err error
	if p.ref != nil {
		_, err = p.ref.Pull(context.Background(), p.store)
	} else {
		_, err = history.Sync(context.Background(), p.store, m.shared.store)
	}
	check(t, err)
	p.take(m.shared, false)
}

func (m *team) holdsWhatItShould(t *rapid.T) {
	for i, p := range m.clones {
		if got := shards(t, p.store); !maps.Equal(got, p.has) {
			t.Fatalf("clone %d has %v, want %v", i, got, p.has)
		}
	}
}

// converges has every clone push and then pull, and looks for what is left of the forgotten runs.
func (m *team) converges(t *rapid.T) {
	// The runs agree after one round. A pull may mark one more list of names as forgotten, so the files take two.
	for range 2 {
		for _, step := range []func(*rapid.T, *place){m.push, m.pull} {
			for _, p := range m.clones {
				step(t, p)
			}
		}
		m.holdsWhatItShould(t)
	}
	var (
		everything []byte
		first      []string
	)
	for i, p := range m.clones {
		names, err := p.store.List(context.Background())
		check(t, err)
		if slices.Sort(names); i == 0 {
			first = names
		} else if !slices.Equal(names, first) {
			t.Fatalf("clone %d has other files than clone 0: %s", i, cmp.Diff(first, names))
		}
		if p.ref != nil {
			everything = slices.Concat(everything, reachable(t, p.ref.Dir, "refs/testdelta"), reachable(t, m.remote, "refs/testdelta"))
		}
	}
	for _, name := range first {
		data, err := m.clones[0].store.Get(context.Background(), name)
		check(t, err)
		everything = append(everything, unpacked(data)...)
	}
	for s := range m.shared.has {
		if !bytes.Contains(everything, []byte(s.ownTest())) {
			t.Fatalf("the search misses even the name %s", s.ownTest())
		}
	}
	for id := range m.shared.forgotten {
		// After a prune, only the clone that forgets searches its lists of names, and another may have more.
		if !m.everPruned[id] && bytes.Contains(everything, []byte("only-in-"+id+"-")) {
			t.Fatalf("a name that only %s held is still stored", id)
		}
	}
}

func TestThreeClonesConverge(outer *testing.T) {
	defer func(usual int) { archive.SummaryRuns = usual }(archive.SummaryRuns)
	archive.SummaryRuns = 2 // so that summaries travel too
	remote := newRemote(outer)
	refs := []gitref.Ref{clone(outer, remote), clone(outer, remote, "--depth=1"), clone(outer, remote)}
	property := func(useGit bool) func(*rapid.T) {
		return func(t *rapid.T) {
			m := &team{shared: newPlace(), remote: remote, everPruned: map[string]bool{}}
			for _, ref := range refs {
				p := newPlace()
				if m.clones = append(m.clones, p); useGit {
					p.ref = &ref
					check(t, gitref.DropSeen(context.Background(), ref.Dir))
					run(outer, remote, "update-ref", "-d", name)
				}
			}
			t.Repeat(map[string]func(*rapid.T){
				"record": m.record, "record more": m.record, "prune": m.prune, "forget": m.forget, "move": m.move,
				"push": func(t *rapid.T) { m.push(t, m.clone(t)) }, "pull": func(t *rapid.T) { m.pull(t, m.clone(t)) },
				"": m.holdsWhatItShould,
			})
			m.converges(t)
		}
	}
	outer.Run("in memory", rapid.MakeCheck(property(false)))
	checks := flag.Lookup("rapid.checks").Value
	usual := checks.String()
	defer func() { must(outer, checks.Set(usual)) }()
	n, err := strconv.Atoi(usual)
	must(outer, errors.Join(err, checks.Set(strconv.Itoa(max(n/10, 1))))) // each case starts git some hundreds of times
	outer.Run("through git", rapid.MakeCheck(property(true)))
}
