package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/readtext"
)

// listed is a result, and where it is listed.
type listed struct {
	*testdelta.Result
	report *report
	group  *readtext.Group
}

// separator tells namesakes apart.
type separator struct {
	retries  bool // repeats are retries
	projects projects
	stable   map[string]string // what [readtext.Stable] has returned
}

// separateNamesakes adds to the scope of each test that has a namesake what tells the two apart.
// Other tests stay as they are, since the name of a suite or a folder is less stable than a test's.
func separateNamesakes(reports []report, retries bool) {
	s := separator{retries, projects{}, map[string]string{}}
	for _, tests := range findNamesakes(reports) {
		if slices.ContainsFunc(tests, func(t listed) bool { return t.group != tests[0].group }) {
			s.separate(tests)
		}
	}
}

func (s *separator) separate(tests []listed) {
	folders := s.differences(tests, func(t listed) string { return t.report.lostFolder })
	projects := s.differences(tests, func(t listed) string { return s.projects.of(t.report, s.retries) })
	tasks := s.differences(tests, func(t listed) string { return gradleTask(t.report.folder) })
	suites := s.differences(tests, func(t listed) string { return t.group.Suite })
	outers := s.differences(tests, func(t listed) string { return t.group.Outer })
	if s.retries && !differInOneReport(tests, outers) { // a rerun of a few tests may have other suites around them
		clear(outers)
	}
	idsDiffer := differ(column(tests, func(t listed) string { return t.group.ID }))
	for i, t := range tests {
		if t.Scope != "" && t.ScopeFile() == t.Scope && folders[i] != "" && folders[i] != "." {
			t.Scope = folders[i] + "/" + t.Scope
		}
		parts := slices.DeleteFunc([]string{projects[i], tasks[i], outers[i], suites[i]}, func(part string) bool { return part == "" })
		scope := readtext.Scope(readtext.SuiteScope, strings.Join(parts, " > "))
		if idsDiffer && t.group.ID != "" {
			scope = readtext.Scope(readtext.IDScope, strings.Join(append(parts, t.group.ID), " > "))
		}
		if scope != "" {
			t.Scope = strings.TrimSuffix(scope+"/"+t.Scope, "/")
		}
	}
}

// noteListings sets ListedUnder in the fingerprints of red results.
func noteListings(reports []report, retries bool) {
	s := separator{retries, projects{}, map[string]string{}}
	for i := range reports {
		r := &reports[i]
		var (
			groups = r.groups
			names  []string // of the first of those
		)
		for _, k := range r.failed {
			for len(groups) > 0 && groups[0].To <= k {
				groups, names = groups[1:], nil
			}
			if result := &r.run.Results[k]; len(groups) > 0 && result.Status.Red() && result.Fingerprint != nil {
				if names == nil {
					names = s.listing(r, &groups[0])
				}
				result.Fingerprint.ListedUnder = names
			}
		}
	}
}

func (s *separator) listing(r *report, g *readtext.Group) []string {
	names := []string{g.ID}
	for _, name := range []string{s.projects.of(r, s.retries), gradleTask(r.folder), g.Outer, g.Suite} {
		names = append(names, strings.Split(s.stableName(name), " > ")...)
	}
	return names
}

func (s *separator) stableName(raw string) string {
	stable, ok := s.stable[raw]
	if !ok {
		stable = readtext.Stable(strings.ReplaceAll(raw, `\`, "/"))
		s.stable[raw] = stable
	}
	return stable
}

// differences returns the stable part of a name for each test. All are empty unless two differ.
func (s *separator) differences(tests []listed, name func(listed) string) []string {
	names := column(tests, func(t listed) string { return s.stableName(name(t)) })
	if !differ(names) {
		clear(names)
	}
	shortenPaths(names)
	return names
}

func column(tests []listed, name func(listed) string) []string {
	names := make([]string, len(tests))
	for i, t := range tests {
		names[i] = name(t)
	}
	return names
}

// differ reports whether two names that are not empty differ.
func differ(names []string) bool {
	first := cmp.Or(names...)
	return slices.ContainsFunc(names, func(name string) bool { return name != "" && name != first })
}

func differInOneReport(tests []listed, names []string) bool {
	for i := 1; i < len(tests); i++ {
		if tests[i].report == tests[i-1].report && names[i] != names[i-1] {
			return true
		}
	}
	return false
}

// maxPathEnd is the most elements that are kept of a path.
const maxPathEnd = 16

// shortenPaths leaves of each absolute path among names only as much of its end as tells it from
// the others, so that the checkout's path plays no part. A folder around all the others becomes ".".
func shortenPaths(names []string) {
	var paths []*string
	for i := range names {
		if jsonreport.IsAbsolute(names[i]) {
			names[i] = strings.TrimSuffix(names[i], "/") + "/"
			paths = append(paths, &names[i])
		}
	}
	if len(paths) == 0 {
		return
	}
	shared, elements := sharedFolder(paths), make([][]string, len(paths))
	for i, path := range paths {
		elements[i] = strings.Split(cmp.Or(strings.Trim((*path)[len(shared):], "/"), "."), "/")
	}
	cut := func(n int) (distinct int) {
		ends := map[string]bool{}
		for i, path := range paths {
			*path = strings.Join(elements[i][max(len(elements[i])-n, 0):], "/")
			ends[*path] = true
		}
		return len(ends)
	}
	for all, n := cut(maxPathEnd), 1; cut(n) < all; {
		n++
	}
}
