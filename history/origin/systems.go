package origin

// systems are tried in order. One may run on another's machines, or copy its variables.
var systems = []system{
	{mark: "GITHUB_ACTIONS", more: github},
	{
		mark: "GITLAB_CI", id: "CI_PIPELINE_ID", env: "CI_JOB_NAME", commit: "CI_COMMIT_SHA", previous: "CI_COMMIT_BEFORE_SHA",
		branch: "CI_COMMIT_REF_NAME", tag: "CI_COMMIT_TAG", trunk: "CI_DEFAULT_BRANCH",
		request:    "CI_MERGE_REQUEST_IID CI_EXTERNAL_PULL_REQUEST_IID",
		source:     "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_NAME",
		target:     "CI_MERGE_REQUEST_TARGET_BRANCH_NAME CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME",
		repository: "CI_PROJECT_URL", run: "CI_PIPELINE_URL", more: gitlab,
	},
	{
		mark: "BUILDKITE", id: "BUILDKITE_BUILD_ID", event: "BUILDKITE_SOURCE", commit: "BUILDKITE_COMMIT",
		branch: "BUILDKITE_BRANCH", tag: "BUILDKITE_TAG", trunk: "BUILDKITE_MERGE_QUEUE_BASE_BRANCH BUILDKITE_PIPELINE_DEFAULT_BRANCH",
		request: "BUILDKITE_PULL_REQUEST", target: "BUILDKITE_PULL_REQUEST_BASE_BRANCH", head: "BUILDKITE_COMMIT",
		repository: "BUILDKITE_REPO", more: buildkite,
	},
	{
		mark: "CIRCLECI", id: "CIRCLE_WORKFLOW_ID", env: "CIRCLE_JOB", commit: "CIRCLE_SHA1", branch: "CIRCLE_BRANCH", tag: "CIRCLE_TAG",
		request:    "CIRCLE_PR_NUMBER", // a fork's; the others are built as their branches
		repository: "CIRCLE_REPOSITORY_URL", more: circleCI,
	},
	{
		mark: "TF_BUILD", id: "BUILD_BUILDID", attempt: "SYSTEM_JOBATTEMPT", event: "BUILD_REASON",
		commit: "BUILD_SOURCEVERSION", ref: "BUILD_SOURCEBRANCH",
		request: "SYSTEM_PULLREQUEST_PULLREQUESTNUMBER SYSTEM_PULLREQUEST_PULLREQUESTID",
		source:  "SYSTEM_PULLREQUEST_SOURCEBRANCH", target: "SYSTEM_PULLREQUEST_TARGETBRANCH",
		repository: "BUILD_REPOSITORY_URI", more: azure,
	},
	{
		mark: "CI=woodpecker CI_SYSTEM_NAME=woodpecker", id: "CI_PIPELINE_NUMBER", env: "CI_WORKFLOW_NAME", event: "CI_PIPELINE_EVENT",
		commit: "CI_COMMIT_SHA", ref: "CI_COMMIT_REF", branch: "CI_COMMIT_BRANCH", tag: "CI_COMMIT_TAG", trunk: "CI_REPO_DEFAULT_BRANCH",
		request: "CI_COMMIT_PULL_REQUEST", source: "CI_COMMIT_SOURCE_BRANCH", target: "CI_COMMIT_TARGET_BRANCH CI_COMMIT_BRANCH",
		repository: "CI_REPO_URL", run: "CI_PIPELINE_URL", more: woodpecker,
	},
	{
		mark: "DRONE", id: "DRONE_BUILD_NUMBER", env: "DRONE_STAGE_NAME", event: "DRONE_BUILD_EVENT",
		commit: "DRONE_COMMIT_SHA DRONE_COMMIT", previous: "DRONE_COMMIT_BEFORE",
		ref: "DRONE_COMMIT_REF", branch: "DRONE_BRANCH DRONE_COMMIT_BRANCH", tag: "DRONE_TAG", trunk: "DRONE_REPO_BRANCH",
		request: "DRONE_PULL_REQUEST", source: "DRONE_SOURCE_BRANCH", target: "DRONE_TARGET_BRANCH DRONE_BRANCH",
		head: "DRONE_COMMIT_SHA DRONE_COMMIT", repository: "DRONE_REPO_LINK DRONE_GIT_HTTP_URL", run: "DRONE_BUILD_LINK",
	},
	{
		mark: "BITBUCKET_BUILD_NUMBER", id: "BITBUCKET_BUILD_NUMBER", attempt: "BITBUCKET_STEP_RUN_NUMBER",
		commit: "BITBUCKET_COMMIT", branch: "BITBUCKET_BRANCH", tag: "BITBUCKET_TAG",
		request: "BITBUCKET_PR_ID", target: "BITBUCKET_PR_DESTINATION_BRANCH", head: "BITBUCKET_COMMIT", more: bitbucket,
	},
	{
		mark: "TRAVIS", id: "TRAVIS_BUILD_ID", event: "TRAVIS_EVENT_TYPE", commit: "TRAVIS_COMMIT", previous: "TRAVIS_COMMIT_RANGE",
		branch: "TRAVIS_BRANCH", tag: "TRAVIS_TAG",
		request: "TRAVIS_PULL_REQUEST", source: "TRAVIS_PULL_REQUEST_BRANCH", target: "TRAVIS_BRANCH",
		head: "TRAVIS_PULL_REQUEST_SHA", run: "TRAVIS_BUILD_WEB_URL", more: travis,
	},
	{
		mark: "TEAMCITY_VERSION", id: "teamcity.build.id BUILD_NUMBER", env: "TEAMCITY_PROJECT_NAME TEAMCITY_BUILDCONF_NAME",
		commit: "BUILD_VCS_NUMBER build.vcs.number", ref: teamCityRef,
		request: "teamcity.pullRequest.number", source: "teamcity.pullRequest.source.branch", target: "teamcity.pullRequest.target.branch",
		variables: teamCityParameters, more: teamCity,
	},
	{
		// The lower-case names are those of the GitHub and GitLab plugins.
		mark: "JENKINS_URL JENKINS_HOME", id: "BUILD_TAG", env: "STAGE_NAME", commit: "GIT_COMMIT", previous: "GIT_PREVIOUS_COMMIT",
		ref: "GERRIT_REFSPEC", branch: "BRANCH_NAME",
		request:    "CHANGE_ID ghprbPullId gitlabMergeRequestIid",
		source:     "CHANGE_BRANCH ghprbSourceBranch gitlabSourceBranch",
		target:     "CHANGE_TARGET ghprbTargetBranch gitlabTargetBranch GERRIT_BRANCH",
		repository: "GIT_URL", more: jenkins,
	},
	{
		mark: "CODEBUILD_BUILD_ID", id: "CODEBUILD_BUILD_ID", event: "CODEBUILD_WEBHOOK_EVENT",
		commit: "CODEBUILD_RESOLVED_SOURCE_VERSION", previous: "CODEBUILD_WEBHOOK_PREV_COMMIT",
		ref: "CODEBUILD_WEBHOOK_HEAD_REF CODEBUILD_SOURCE_VERSION", target: "CODEBUILD_WEBHOOK_BASE_REF",
		head: "CODEBUILD_RESOLVED_SOURCE_VERSION", repository: "CODEBUILD_SOURCE_REPO_URL", more: codeBuild,
	},
	{mark: "CI CONTINUOUS_INTEGRATION bamboo_buildKey"}, // any other
}
