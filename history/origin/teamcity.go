package origin

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/magiconair/properties"
)

// teamCityRef starts the name of the parameter with the ref that is built. A VCS root's id ends it.
const teamCityRef = "teamcity.build.vcs.branch."

// teamCityParameters adds a build's parameters, which TeamCity keeps in two files.
// The first names the second. A container may lack both.
func teamCityParameters(getenv variables) (variables, error) {
	all, path := map[string]string{}, getenv("TEAMCITY_BUILD_PROPERTIES_FILE")
	for range 2 {
		file, err := (&properties.Loader{Encoding: properties.ISO_8859_1, DisableExpansion: true}).LoadFile(path)
		if path == "" || errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("TeamCity's parameters in %s: %w", path, err)
		}
		for name, value := range file.Map() {
			all[name] = value
		}
		path = all["teamcity.configuration.properties.file"]
	}
	var refs []string
	for name, ref := range all {
		if strings.HasPrefix(name, teamCityRef) {
			refs = append(refs, ref)
		}
	}
	if len(refs) == 1 { // of several roots, any may be this checkout
		all[teamCityRef] = refs[0]
	}
	return func(name string) string { return cmp.Or(all[name], getenv(name)) }, nil
}

func teamCity(j *job, get variables) error {
	j.buildsRef(get(teamCityRef))
	// Without a branch specification there is no label, and the root's branch is whichever is built.
	if label := get("teamcity.build.branch"); label != "" {
		if j.base = branchName(get("vcsroot.branch")); get("teamcity.build.branch.is_default") == "true" {
			label = j.base
		}
		j.branch = cmp.Or(j.branch, branchName(label))
	}
	j.unsure, j.patched = true, get("BUILD_IS_PERSONAL") == "true"
	if server := get("teamcity.serverUrl"); server != "" && get("teamcity.build.id") != "" {
		j.site.runs = strings.TrimSuffix(server, "/") + "/viewLog.html?buildId="
	}
	return nil
}
