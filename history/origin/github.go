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

func github(getenv func(string) string) (job, error) {
	get := func(name string) string { return getenv("GITHUB_" + name) }
	e, err := readEvent(get("EVENT_PATH"))
	j := job{
		id: get("RUN_ID"), attempt: number(get("RUN_ATTEMPT")), commit: get("SHA"),
		env:    strings.Trim(get("JOB")+"/"+getenv("RUNNER_OS"), "/"),
		branch: cmp.Or(get("HEAD_REF"), e.PullRequest.Head.Ref, get("REF_NAME"), strings.TrimPrefix(get("REF"), "refs/heads/")),
		base: cmp.Or(get("BASE_REF"), e.PullRequest.Base.Ref,
			strings.TrimPrefix(e.MergeGroup.BaseRef, "refs/heads/"), e.Repository.DefaultBranch),
	}
	if rest, ok := strings.CutPrefix(get("REF"), "refs/pull/"); ok {
		j.request, j.merged, j.ownParents = strings.TrimSuffix(rest, "/merge"), strings.HasSuffix(rest, "/merge"), 1
	}
	if e.PullRequest.Number != 0 {
		j.request = strconv.Itoa(e.PullRequest.Number)
	}
	switch get("EVENT_NAME") {
	case "push":
		j.previous = unless(e.Forced || strings.Trim(e.Before, "0") == "", e.Before)
	case "pull_request":
		j.merged, j.ownParents, j.request = true, 1, cmp.Or(j.request, j.branch)
	case "merge_group":
		j.merged, j.fork = true, e.MergeGroup.BaseSHA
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
	return j, err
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
