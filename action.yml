name: testdelta
description: Block on the test failures that a change introduced, not on those it inherited.
branding:
  icon: git-pull-request
  color: green

inputs:
  run:
    description: The test command. Each test that fails is run again, here and at the base commit.
  reports:
    description: Test reports, one file, folder or glob a line. With run, only a test runner that testdelta does not know needs them. Without it, run:ID works too.
  exit-code:
    description: Without run, the test runner's exit status. If its red tests do not explain it, that is a failure.
  env:
    description: The environment, which has its own baselines. By default the job, its system and the workflow.
  shard:
    description: The piece of the run that this is, such as 2/8.
  base-branch:
    description: The branch that changes are measured against. By default the event's.
  partial:
    description: Whether only some tests were run, true or false.
    default: "false"
  record:
    description: Whether to record the run and push the history. auto does on pushes and in merge queues. A fork's pull request never does.
    default: auto
  record-to:
    description: Without run, only record the reports into this folder, for a later job to merge. Nothing is pulled, judged or pushed.
  merge:
    description: Folders that record-to wrote, one a line, to add to the history before judging.
  args:
    description: Further arguments, one a line, such as --output=html=report.html or --setup=npm run build.
  working-directory:
    description: Where to run. Other paths are relative to it.
    default: .
  binary:
    description: A testdelta command to use, instead of building one.

outputs:
  status:
    description: The exit status. 0 nothing blocks, 1 something blocks, 2 cannot judge.
    value: ${{ steps.gate.outputs.status || '2' }}

runs:
  using: composite
  steps:
    # setup-go would change the Go of the job's later steps. Any Go since 1.21
    # fetches the version that go.mod asks for, and leaves PATH alone.
    - name: Build testdelta
      id: build
      if: inputs.binary == ''
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        for cached in "$RUNNER_TOOL_CACHE"/go/*/*/bin; do PATH=$PATH:$cached; done
        if ! command -v go >/dev/null; then
          echo '::error title=testdelta::Building needs Go 1.21 or later. Set it up first, or give the input binary.'
          exit 2
        fi
        export GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-buildvcs=false CGO_ENABLED=0 GOOS='' GOARCH=''
        binary=$RUNNER_TEMP/testdelta$(go env GOEXE)
        go build -o "$binary" ./cmd/testdelta || exit 2
        echo "binary=$binary" >>"$GITHUB_OUTPUT"

    # Inputs reach the script as variables, so that none but run is read as code.
    - name: Gate
      id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BINARY: ${{ inputs.binary || steps.build.outputs.binary }}
        INPUT_RUN: ${{ inputs.run }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_EXIT_CODE: ${{ inputs.exit-code }}
        INPUT_ENV: ${{ inputs.env }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_BASE_BRANCH: ${{ inputs.base-branch }}
        INPUT_PARTIAL: ${{ inputs.partial }}
        INPUT_RECORD: ${{ inputs.record }}
        INPUT_RECORD_TO: ${{ inputs.record-to }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_ARGS: ${{ inputs.args }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        REQUEST: ${{ github.event.pull_request.number || github.event.workflow_run.id }}
        REQUEST_FROM: ${{ github.event.pull_request.head.repo.full_name || github.event.workflow_run.head_repository.full_name }}
      run: |
        trap 'echo "status=$?" >>"$GITHUB_OUTPUT"' EXIT
        refuse() {
          echo "::error title=testdelta::$1"
          exit 2
        }
        # split puts the lines of its argument in the array lines, trimmed, and without the empty ones.
        split() {
          lines=()
          while read -r line; do
            if [[ $line ]]; then lines+=("$line"); fi
          done <<<"${1//$'\r'/}"
        }

        case $INPUT_RECORD:$GITHUB_EVENT_NAME in
          true:* | auto:push | auto:merge_group) record=true ;;
          false:* | auto:*) record=false ;;
          *) refuse 'The input record must be auto, true or false.' ;;
        esac
        if [[ $REQUEST && $REQUEST_FROM != "$GITHUB_REPOSITORY" ]]; then record=false; fi

        split "$INPUT_ARGS"
        args=(
          ${INPUT_EXIT_CODE:+"--exit-code=$INPUT_EXIT_CODE"}
          ${INPUT_ENV:+"--env=$INPUT_ENV"}
          ${INPUT_SHARD:+"--shard=$INPUT_SHARD"}
          ${INPUT_BASE_BRANCH:+"--base-branch=$INPUT_BASE_BRANCH"}
          ${INPUT_PARTIAL:+"--partial=$INPUT_PARTIAL"}
          "${lines[@]}"
        )
        split "$INPUT_REPORTS"
        reports=("${lines[@]}")
        read -r -d '' run <<<"${INPUT_RUN//$'\r'/}" || true # which trims it
        if [[ $run ]]; then
          [[ -z $INPUT_EXIT_CODE$INPUT_RECORD_TO ]] || refuse 'The inputs exit-code and record-to cannot be used with run.'
          # One plain command is passed as words, so that its test runner is recognised.
          plain=$'^([^|&;<>()`#\n\'"\\]|\\\\.|\'[^\']*\'|"[^"`(]*")*$'
          command=(bash --noprofile --norc -eo pipefail -c "$run")
          if [[ $run =~ $plain ]]; then
            eval "command=($run)"
            if [[ ${command[0]} == *=* ]]; then command=(env "${command[@]}"); fi
          fi
          judge=(run "${reports[@]/#/--report=}")
          operands=("${command[@]}")
        else
          ((${#reports[@]})) || refuse 'Give the input run or the input reports.'
          judge=(gate)
          operands=("${reports[@]}")
        fi

        if [[ $INPUT_RECORD_TO ]]; then
          "$BINARY" record "--history=$INPUT_RECORD_TO" "${args[@]}" -- "${reports[@]}"
          exit
        fi

        "$BINARY" history pull || refuse 'The history could not be pulled, so nothing was judged.'
        split "$INPUT_MERGE"
        if ((${#lines[@]})); then
          "$BINARY" history merge -- "${lines[@]}" || refuse 'The folders could not be merged, so nothing was judged.'
        fi

        # A checkout of depth 1 lacks the base commit, which shows what the change edits.
        if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
          base=${QUEUE_BASE:-$(git cat-file commit HEAD | sed -n '2s/^parent //p')}
          if [[ $base ]] && ! git cat-file -e "$base" 2>/dev/null &&
            ! git fetch --quiet --depth=1 --no-tags --no-recurse-submodules origin "$base"; then
            echo '::warning title=testdelta::The base commit could not be fetched, so more may block. Give actions/checkout "fetch-depth: 0".'
          fi
        fi

        if $record; then args+=(--record); fi
        export -n BINARY QUEUE_BASE REQUEST REQUEST_FROM "${!INPUT_@}" # they are not for the tests
        status=0
        "$BINARY" "${judge[@]}" "${args[@]}" -- "${operands[@]}" || status=$?
        if $record && ! "$BINARY" history push; then
          echo '::warning title=testdelta::The history could not be pushed, so later runs will not see this one. Does the job have "contents: write"?'
        fi
        exit "$status"
