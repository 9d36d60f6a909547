package project

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta/history/internal/archive"
)

// project is the runs under one name, or those with no name whose repositories have a mark in common.
type project struct {
	name  string
	named bool
	tags  []string
	// marks are those of its latest parts. Each tag's own mark comes before the others.
	marks []uint64
	parts []archive.Name // in order of recording
}

// projectsOf sorts the parts that have a project tag into projects, oldest project first. It returns the others too.
func projectsOf(ctx context.Context, a *archive.Archive, parts []archive.Name) (all []*project, unmarked []archive.Name, err error) {
	byTag := map[string]*project{}
	for _, name := range parts {
		tag := name.Project()
		if tag == archive.NoProject {
			unmarked = append(unmarked, name)
			continue
		}
		if byTag[tag] == nil {
			byTag[tag] = &project{named: archive.Named(tag), tags: []string{tag}}
			all = append(all, byTag[tag])
		}
		byTag[tag].parts = append(byTag[tag].parts, name)
	}
	var joined []*project
	for _, p := range all {
		if err := p.readMarks(ctx, a); err != nil {
			return nil, nil, err
		}
		joined = append(joined, p)
		for i := len(joined) - 2; i >= 0 && !p.named; i-- {
			if older := joined[i]; !older.named && (older.hasMark(p.marks) || p.hasMark(older.marks)) {
				older.take(p)
				joined = slices.DeleteFunc(joined, func(other *project) bool { return other == p })
				p = older
			}
		}
	}
	return joined, unmarked, nil
}

// readMarks reads the latest part that is whole. Each writer passes on the marks that it found.
func (p *project) readMarks(ctx context.Context, a *archive.Archive) error {
	for _, name := range slices.Backward(p.parts) {
		if latest, err := a.Part(ctx, name); !archive.Lost(err) {
			if err == nil {
				p.name, p.marks = latest.Project, latest.Repository
			}
			return err
		}
	}
	return nil
}

func (p *project) hasMark(marks []uint64) bool {
	return slices.ContainsFunc(marks, func(mark uint64) bool {
		return slices.Contains(p.marks, mark) || slices.Contains(p.tags, archive.MarkTag(mark))
	})
}

func (p *project) take(other *project) {
	p.tags, p.parts = append(p.tags, other.tags...), append(p.parts, other.parts...)
	p.marks = distinct(p.founding(), other.founding(), p.marks, other.marks)
	slices.Sort(p.parts)
}

// founding returns the marks that the project's tags were made from.
func (p *project) founding() []uint64 {
	return slices.DeleteFunc(slices.Clone(p.marks), func(mark uint64) bool { return !slices.Contains(p.tags, archive.MarkTag(mark)) })
}

func distinct(lists ...[]uint64) (marks []uint64) {
	for _, mark := range slices.Concat(lists...) {
		if !slices.Contains(marks, mark) {
			marks = append(marks, mark)
		}
	}
	return marks
}

// hasCommit reports whether one of some commits, by their tags, has a part or is the parent of one that has.
func hasCommit(parts []archive.Name, commits map[string]bool) bool {
	return len(commits) > 0 && slices.ContainsFunc(parts, func(n archive.Name) bool { return commits[n.Commit()] || commits[n.Parent()] })
}

// span is the first and the last of some parts of a base branch. The zero value is none.
type span struct{ first, last archive.Name }

func (s *span) add(parts []archive.Name) {
	for _, n := range parts {
		if n.OnBase() && n.Kind() != archive.Imported {
			if s.last = max(s.last, n); s.first == "" || n < s.first {
				s.first = n
			}
		}
	}
}

func (s span) overlaps(t span) bool {
	return s.first != "" && t.first != "" && s.first < t.last && t.first < s.last
}
