package source

import (
	"path"
	"slices"
	"strings"
)

// Find returns the path from the root, with slashes, of the file that a report
// names. The name may be absolute, in this checkout or another, or relative to
// any folder of the tree, or bare.
//
// Hints choose among files that fit equally well, and the first that tells
// counts. A hint is a Go import path, a dotted name such as "shop.CartTest.pay",
// or the absolute path of a folder near the file, such as the report's. A name
// that stays ambiguous is not found.
func (t *Tree) Find(file string, hints ...string) (pathFromRoot string, ok bool) {
	if file == "" {
		return "", false
	}
	x, name := t.files(), slashed(file)
	if p, ok := x.inside(name); ok && x.has(p) {
		return p, true
	} else if ok {
		return "", false // an ignored file is not its namesake elsewhere
	}
	end, found := x.longestEnd(name)
	for _, hint := range hints {
		if len(found) > 1 {
			end, found = x.narrow(end, found, slashed(hint))
		}
	}
	if len(found) == 1 {
		return found[0], true
	}
	// A bare name is no path from the folder, but an absolute path may end in one from the root.
	if p := path.Join(x.dir, name); strings.Contains(file, "/") && !absolute(name) && x.has(p) {
		return p, true
	}
	if absolute(name) && len(found) > 0 && x.has(end) {
		return end, true
	}
	return "", false
}

func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func absolute(name string) bool { return name[0] == '/' || strings.HasPrefix(name[1:], ":/") }

// inside returns an absolute path as one from the root, if it is in the tree.
func (x *index) inside(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name+"/", strings.TrimSuffix(slashed(x.root), "/")+"/")
	return path.Clean(rest), ok
}

func (x *index) has(p string) bool {
	_, ok := slices.BinarySearch(x.byName[path.Base(p)], p)
	return ok
}

// ending returns the sorted paths whose last elements are end.
func (x *index) ending(end string) []string {
	if name := path.Base(end); x.byEnd[name] == nil {
		for _, p := range x.byName[name] {
			for rest, more := p, true; more; _, rest, more = strings.Cut(rest, "/") {
				x.byEnd[rest] = append(x.byEnd[rest], p)
			}
		}
	}
	return x.byEnd[end]
}

// longestEnd returns the most last elements of name that files have, and those files.
// The last element alone is too little, unless it is all of the name or of the file's path.
func (x *index) longestEnd(name string) (end string, found []string) {
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	for end, more := name, true; more; _, end, more = strings.Cut(end, "/") {
		switch found = x.ending(end); {
		case found == nil:
		case end == name || strings.Contains(end, "/"):
			return end, found
		case x.has(end):
			return end, []string{end}
		}
	}
	return "", nil
}

// narrow returns those of found, the files that have an end, that a hint points to. It never returns none.
func (x *index) narrow(end string, found []string, hint string) (string, []string) {
	if folder, ok := x.inside(hint); ok {
		for ; folder != "."; folder = path.Dir(folder) {
			from, _ := slices.BinarySearch(found, folder+"/")
			to, _ := slices.BinarySearch(found, folder+"0") // '0' follows '/'
			if from < to {
				return end, found[from:to]
			}
		}
		return end, found
	}
	for module := hint; module != "." && module != "/"; module = path.Dir(module) {
		if folder, ok := x.modules[module]; ok {
			if p := path.Join(folder, hint[len(module):], end); x.has(p) {
				return p, []string{p}
			}
		}
	}
	for folder := strings.ReplaceAll(hint, ".", "/"); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if fewer := x.ending(folder + "/" + end); fewer != nil {
			return folder + "/" + end, fewer
		}
	}
	return end, found
}
