package archive

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

const (
	partSuffix      = ".part"
	rosterSuffix    = ".names"
	markerSuffix    = ".pruned"
	verdictsSuffix  = ".verdicts"
	forgottenSuffix = ".forgotten"
	summarySuffix   = ".summary"
	asideSuffix     = ".damaged"

	hashLength = 32
)

// Files is the names in a store that belong to a history, by kind.
type Files struct {
	// Parts are sorted, and without those of forgotten runs.
	Parts []Name

	dead                        []Name // the parts of forgotten runs
	rosters, markers, verdicts  []string
	forgotten                   map[string]bool // by the names of the files
	summaries, aside, temporary []string
}

// Files lists the store.
func (a *Archive) Files(ctx context.Context) (*Files, error) { return filesOf(ctx, a.store) }

func filesOf(ctx context.Context, store Store) (*Files, error) {
	names, err := store.List(ctx)
	if err != nil {
		return nil, fmt.Errorf("history %s: %w", store, err)
	}
	f := &Files{Parts: make([]Name, 0, len(names)), forgotten: map[string]bool{}}
	for _, name := range names {
		switch {
		case isTemporary(name):
			f.temporary = append(f.temporary, name)
		case strings.HasPrefix(name, "."): // hidden files, such as the "._" copies in an archive made on macOS
		case strings.HasSuffix(name, partSuffix):
			if Name(name).valid() {
				f.Parts = append(f.Parts, Name(name))
			} else if mayBeNewerPart(name) {
				return nil, fault(store, name, errForeignName)
			}
		case hashed(name, rosterSuffix):
			f.rosters = append(f.rosters, name)
		case hashed(name, markerSuffix):
			f.markers = append(f.markers, name)
		case isVerdicts(name):
			f.verdicts = append(f.verdicts, name)
		case isSummary(name):
			f.summaries = append(f.summaries, name)
		case isForgotten(name):
			f.forgotten[name] = true
		case isAside(name):
			f.aside = append(f.aside, name)
		}
	}
	slices.Sort(f.Parts)
	slices.Sort(f.verdicts)
	if len(f.forgotten) > 0 {
		f.dead = slices.DeleteFunc(slices.Clone(f.Parts), func(n Name) bool { return !f.forgets(n) })
		f.Parts = slices.DeleteFunc(f.Parts, f.forgets)
	}
	return f, nil
}

// mayBeNewerPart tells a later format's part, which starts with its time, from a user's file such as "NAME (1).part".
func mayBeNewerPart(name string) bool {
	return strings.IndexByte(name, '-') == 13 && strings.Trim(name[:13], "0123456789abcdef") == "" && plain(name)
}

// stored returns the names of the files that travel between stores, in the order in which to copy them.
func (f *Files) stored() [][]string {
	var marks []string
	for name := range f.forgotten {
		marks = append(marks, name)
	}
	return [][]string{append(marks, f.markers...), f.rosters, texts(slices.Concat(f.Parts, f.dead)), f.verdicts, f.summaries}
}

func texts(names []Name) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = string(name)
	}
	return all
}

// setOf returns the set of some items' keys.
func setOf[T any](items []T, key func(T) string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[key(item)] = true
	}
	return set
}

func itself(name string) string { return name }

// hashed reports whether a name is a hash and the given suffix.
func hashed(name, suffix string) bool {
	return len(name) == hashLength+len(suffix) && strings.HasSuffix(name, suffix) && plain(name)
}

// A file of verdicts is named run-env-project-hash.verdicts, with the tags of a part's name.
const verdictsPrefixLength = runEnvLength + 1 + len(NoProject)

func (n Name) verdictsPrefix() string { return n.runEnv() + "-" + n.Project() }

func isVerdicts(name string) bool {
	return len(name) > verdictsPrefixLength && plain(name) && hashed(name[verdictsPrefixLength+1:], verdictsSuffix)
}

// isStored reports whether a name is that of a file that travels between stores.
func isStored(name string) bool {
	return strings.HasSuffix(name, partSuffix) && Name(name).valid() ||
		hashed(name, rosterSuffix) || hashed(name, markerSuffix) || isVerdicts(name) || isForgotten(name) || isSummary(name)
}

// isTemporary reports whether a name is one under which a folder writes a file before
// it renames it: the file's name and a random number of 32 bits.
func isTemporary(name string) bool {
	const fewest, most = 5, 10 // digits; a user's own copy may well end in a short number
	if name == "" || name[len(name)-1]-'0' > 9 {
		return false
	}
	file := strings.TrimRight(name, "0123456789")
	digits := len(name) - len(file)
	return fewest <= digits && digits <= most && (file == ".gitignore" || isStored(file))
}

// plainBytes is 1 for each byte that a name may have. A table is several times quicker than comparing random digits.
var plainBytes = func() (table [256]byte) {
	for _, c := range "0123456789abcdefghijklmnopqrstuvwxyz-." {
		table[c] = 1
	}
	return table
}()

// plain reports whether a name is safe in any store, as one from another machine may not be.
func plain(name string) bool {
	all := byte(1)
	for i := range len(name) {
		all &= plainBytes[name[i]]
	}
	return all == 1
}
