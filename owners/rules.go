package owners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hmarr/codeowners"

	"github.com/testdelta/testdelta/internal/lazy"
)

// rules is a CODEOWNERS file. The library reads and matches its lines, in GitHub's syntax.
// This file adds what GitLab has besides: sections, default owners and exclusions.
type rules struct {
	sections []*section
	skipped  []string
}

// section has its own last word on a file. The lines before the first heading are a section too.
type section struct{ owned, excluded codeowners.Ruleset }

var (
	heading = lazy.Regexp(`(?m)^[ \t]*\^?\[([^\]\n]+)\](?:\[\d+\])?([ \t\r].*)?$`)
	pattern = lazy.Regexp(`^(?:\\.|\S)+`)
)

// anyOwner also takes GitLab's nested groups and roles. The library's own check knows only GitHub's names.
var anyOwner = codeowners.WithOwnerMatchers([]codeowners.OwnerMatcher{codeowners.OwnerMatchFunc(func(name string) (codeowners.Owner, error) {
	if !strings.Contains(name, "@") {
		return codeowners.Owner{}, codeowners.ErrNoMatch
	}
	return codeowners.Owner{Value: name}, nil
})})

// parse reads the text of the named file. A file with a section is GitLab's, wherever it is.
func parse(name, text string, gitLab bool) *rules {
	var (
		current  = new(section)
		all      = &rules{sections: []*section{current}}
		named    = map[string]*section{}
		defaults []codeowners.Owner
	)
	gitLab = gitLab || heading().MatchString(text)
	for i, line := range strings.Split(text, "\n") {
		var err error
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		} else if match := heading().FindStringSubmatch(line); match != nil {
			title := strings.ToLower(strings.TrimSpace(match[1]))
			if named[title] == nil {
				named[title] = new(section)
				all.sections = append(all.sections, named[title])
			}
			var rule codeowners.Rule
			rule, err = parseLine("*"+match[2], gitLab)
			current, defaults = named[title], rule.Owners
		} else {
			err = current.add(line, defaults, gitLab)
		}
		if err != nil {
			all.skipped = append(all.skipped, fmt.Sprintf("%s:%d", name, i+1))
		}
	}
	return all
}

func (s *section) add(line string, defaults []codeowners.Owner, gitLab bool) error {
	line, excluded := strings.CutPrefix(line, "!")
	rule, err := parseLine(line, gitLab)
	switch {
	case err != nil:
		return err
	case excluded && !gitLab:
		return codeowners.ErrNoMatch
	case excluded:
		s.excluded = append(s.excluded, rule)
		return nil
	case len(rule.Owners) == 0:
		rule.Owners = defaults
	}
	s.owned = append(s.owned, rule)
	return nil
}

func parseLine(line string, gitLab bool) (codeowners.Rule, error) {
	path := pattern().FindString(line)
	rest := line[len(path):]
	if strings.Trim(path, "/") == "" { // the library would panic on matching it
		return codeowners.Rule{}, codeowners.ErrNoMatch
	}
	if gitLab && path[0] != '/' && !strings.HasPrefix(path, "**/") { // on GitHub, a slash inside ties a path to the top
		path = "**/" + path
	}
	if gitLab {
		rest = strings.ReplaceAll(rest, ",", " ")
	}
	parsed, err := codeowners.ParseFile(strings.NewReader(spell(path, true)+rest), anyOwner)
	if err != nil || len(parsed) == 0 {
		return codeowners.Rule{}, codeowners.ErrNoMatch
	}
	return parsed[0], nil
}

// spell writes a path or a pattern in the few characters that the library allows in a pattern.
// Real paths have others, as in app/[id]/página.tsx. Each of those becomes its number, between @ signs.
func spell(text string, isPattern bool) string {
	var spelled strings.Builder
	escaped := false
	for _, c := range text {
		switch special := isPattern && !escaped; {
		case special && c == '\\':
			escaped = true
			continue
		case special && (c == '*' || c == '?'), 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', strings.ContainsRune("./_-+()", c):
			spelled.WriteRune(c)
		default:
			fmt.Fprintf(&spelled, "@%d@", c)
		}
		escaped = false
	}
	return spelled.String()
}

// ownersOf returns the owners in the last line of each section that matches a path.
func (r *rules) ownersOf(path string) (owners []string) {
	path = spell(path, false)
	for _, s := range r.sections {
		// Match returns no error for a rule that was parsed.
		if excluded, _ := s.excluded.Match(path); excluded != nil {
			continue
		}
		if rule, _ := s.owned.Match(path); rule != nil {
			for _, owner := range rule.Owners {
				if !slices.Contains(owners, owner.Value) {
					owners = append(owners, owner.Value)
				}
			}
		}
	}
	return owners
}

func (r *rules) names() (names []string) {
	for _, s := range r.sections {
		for _, rule := range s.owned {
			for _, owner := range rule.Owners {
				names = append(names, owner.Value)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
