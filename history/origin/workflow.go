package origin

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// workflowName returns the name that sets a GitHub workflow's jobs apart from those of others.
// A workflow for pull requests alone has none, since its baselines must come from another.
func workflowName(get variables) string {
	file, _, _ := strings.Cut(get("GITHUB_WORKFLOW_REF"), "@") // owner/repository/.github/workflows/unit.yml@ref
	if file == "" {
		return get("GITHUB_WORKFLOW")
	}
	name := path.Base(file)
	events := workflowEvents(filepath.Join(get("GITHUB_WORKSPACE"), ".github", "workflows", name))
	has := func(names ...string) bool {
		return slices.ContainsFunc(events, func(event string) bool { return slices.Contains(names, event) })
	}
	if has("pull_request", "pull_request_target") && !has("push", "schedule", "merge_group") {
		return ""
	}
	return cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name)
}

// workflowEvents lists the events that start a workflow, or none if its file cannot be read.
func workflowEvents(file string) []string {
	var workflow struct{ On yaml.Node }
	if yaml.Unmarshal([]byte(readFile(file)), &workflow) != nil {
		return nil
	}
	events := []string{workflow.On.Value} // it is one name, a list of them or a mapping
	for _, node := range workflow.On.Content {
		events = append(events, node.Value)
	}
	return events
}
