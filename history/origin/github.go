package origin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/envname"
)

// event is the part of a webhook payload that says what is tested. A pull request's
// base.sha is left out on purpose: it can lag behind the test merge.
type event struct {
	Before     string
	Forced     bool
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	}
	PullRequest pullRequest `json:"pull_request"`
	MergeGroup  struct {
		BaseRef string `json:"base_ref"`
		BaseSHA string `json:"base_sha"`
	} `json:"merge_group"`
	WorkflowRun struct {
		Event        string
		HeadSHA      string        `json:"head_sha"`
		HeadBranch   string        `json:"head_branch"`
		PullRequests []pullRequest `json:"pull_requests"`
	} `json:"workflow_run"`
}

type pullRequest struct {
	Number     int
	Head, Base struct{ Ref, SHA string }
}

// github also reads Gitea's and Forgejo's Actions, which set the same variables.
func github(j *job, getenv variables) error {
	get := func(name string) string { return getenv("GITHUB_" + name) }
	e, err := readEvent(get("EVENT_PATH"))
	j.id, j.attempt, j.commit = get("RUN_ID"), number(get("RUN_ATTEMPT")), get("SHA")
	j.env = envname.Qualified(joined(get("JOB"), getenv("RUNNER_OS")), workflowName(getenv))
	j.branch = cmp.Or(get("HEAD_REF"), e.PullRequest.Head.Ref, get("REF_NAME"))
	j.base = cmp.Or(get("BASE_REF"), e.PullRequest.Base.Ref, branchName(e.MergeGroup.BaseRef), e.Repository.DefaultBranch)
	j.head = cmp.Or(e.PullRequest.Head.SHA, e.WorkflowRun.HeadSHA)
	j.readRef(get("REF"))
	j.buildsRef(get("REF"))
	if server, name := get("SERVER_URL"), get("REPOSITORY"); server != "" && name != "" {
		j.site = site{testdelta.GitHub, server + "/" + name, server + "/" + name + "/actions/runs/"}
		if getenv.first("GITEA_ACTIONS FORGEJO_ACTIONS") != "" { // a run's page is not under its id
			j.site.kind, j.site.runs = testdelta.Gitea, ""
		}
	}
	if e.PullRequest.Number != 0 {
		j.request = strconv.Itoa(e.PullRequest.Number)
	}
	switch get("EVENT_NAME") {
	case "push":
		j.previous, j.forced = e.Before, e.Forced
	case "pull_request":
		j.merged, j.ownParents, j.request = true, 1, cmp.Or(j.request, j.branch)
	case "merge_group":
		j.merged, j.ownParents, j.fork = true, 0, e.MergeGroup.BaseSHA
	// In the other events, the variables are the default branch's, under which
	// a pull request's results must not be filed.
	case "pull_request_target":
		j.unrelated, j.request = true, cmp.Or(j.request, j.branch)
	case "workflow_run":
		w := e.WorkflowRun
		j.tested, j.branch = w.HeadSHA, cmp.Or(w.HeadBranch, j.branch)
		if strings.HasPrefix(w.Event, "pull_request") {
			j.request = j.branch // a fork's has no number here
			if len(w.PullRequests) > 0 {
				j.request, j.base = strconv.Itoa(w.PullRequests[0].Number), w.PullRequests[0].Base.Ref
			}
		}
	}
	return err
}

// readEvent takes a missing payload for an empty one, as a container may lack the mount.
func readEvent(path string) (e event, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return e, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &e)
	}
	if err != nil {
		return e, fmt.Errorf("GitHub's event payload %s: %w", path, err)
	}
	return e, nil
}
