package origin

import (
	"cmp"
	"slices"
	"strings"
)

// system says in which variables a CI system keeps each fact. A field may list
// several, with spaces between them, and the first that is set counts.
type system struct {
	// mark is set only in this system. NAME=value asks for that value.
	mark string
	// attempt counts from 1. All of env's variables make up the name.
	id, attempt, env string
	// event is what started the build.
	event string
	// previous is the branch's commit before a push, or a range that starts there.
	commit, previous string
	// ref is a whole ref, as in refs/heads/main. trunk is the repository's default branch.
	ref, branch, tag, trunk string
	// request is a pull request's number. Its branches and its own commit count only if there is one.
	request, source, target, head string
	// repository and run are the addresses of the repository and of this run.
	repository, run string

	// variables, if set, adds those that are not in the environment.
	variables func(variables) (variables, error)
	// more, if set, reads what the fields cannot express.
	more func(*job, variables) error
}

// variables looks up a variable.
type variables func(name string) string

// first returns the first value among some variables. Systems write "false" for one that does not apply.
func (get variables) first(names string) string {
	for name := range strings.FieldsSeq(names) {
		if value := get(name); value != "" && value != "false" {
			return value
		}
	}
	return ""
}

func (s system) runsHere(get variables) bool {
	return slices.ContainsFunc(strings.Fields(s.mark), func(mark string) bool {
		if name, want, ok := strings.Cut(mark, "="); ok {
			return get(name) == want
		}
		return !slices.Contains([]string{"", "0", "f", "false", "no", "off"}, strings.ToLower(get(mark)))
	})
}

func detectJob(get variables) (j job, err error) {
	at := slices.IndexFunc(systems, func(s system) bool { return s.runsHere(get) })
	if at < 0 {
		return j, nil
	}
	s := systems[at]
	if s.variables != nil {
		if get, err = s.variables(get); err != nil {
			return j, err
		}
	}
	if j = s.read(get); s.more != nil {
		err = s.more(&j, get)
	}
	if j.request != "" {
		j.base = cmp.Or(branchName(get.first(s.target)), j.base)
	} else if m := queueRef().FindStringSubmatch(j.branch); m != nil {
		j.base = m[1]
	}
	return j, err
}

// read takes in the system's fields, but for the target: more may yet find a pull request.
func (s system) read(get variables) job {
	j := job{
		inCI: true, id: get.first(s.id), attempt: number(get.first(s.attempt)), commit: get.first(s.commit),
		branch: get.first(s.branch), base: branchName(get.first(s.trunk)), request: get.first(s.request),
		head: get.first(s.head), site: site{repository: get.first(s.repository)},
	}
	for name := range strings.FieldsSeq(s.env) {
		j.env = joined(j.env, get(name))
	}
	if prefix, ok := strings.CutSuffix(get.first(s.run), "/"+j.id); ok {
		j.site.runs = prefix + "/"
	}
	if j.readRef(get.first(s.ref)); get.first(s.tag) != "" {
		j.readRef("refs/tags/" + get.first(s.tag))
	}
	source := branchName(get.first(s.source))
	switch event := strings.ReplaceAll(strings.ToLower(get.first(s.event)), "_", ""); {
	case j.request != "" || strings.HasPrefix(event, "pullrequest"):
		j.branch = cmp.Or(source, j.branch)
		j.request = cmp.Or(j.request, j.branch, event)
	case slices.Contains([]string{"", "push", "webhook", "individualci", "batchedci"}, event):
		j.previous, _, _ = strings.Cut(get.first(s.previous), "..")
	default:
		j.unsure = true
	}
	return j
}
