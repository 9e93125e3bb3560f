name: guardagent review
description: Find misplaced negations in Python code, and hold the code to a policy.
branding:
  icon: shield
  color: blue

inputs:
  paths:
    description: Files or folders to review, one a line, from the repository's root.
    default: .
  policy:
    description: A .guard file, if pyproject.toml names none.
    default: ""
  comment:
    description: "Whether to comment on the pull request, which needs `pull-requests: write`."
    default: "true"
  token:
    description: The token to comment with.
    default: ${{ github.token }}
  python-version:
    description: The Python that parses the code. It must know the code's syntax.
    default: "3.x"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - name: Install guardagent
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # -I keeps the checked-out code off the import path.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/guardagent"
        [ "$RUNNER_OS" = Windows ] && bin=Scripts || bin=bin
        "$RUNNER_TEMP/guardagent/$bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Review
      shell: bash
      env:
        BASE: ${{ github.event.pull_request.base.sha }}
        HEAD: ${{ github.event.pull_request.head.sha }}
        PATHS: ${{ inputs.paths }}
        POLICY: ${{ inputs.policy }}
        COMMENT: ${{ inputs.comment }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        options=(--format github)
        [ -z "$POLICY" ] || options+=(--policy "$POLICY")
        if [ -n "$BASE" ]; then
          # A shallow checkout lacks the merge base: fetch more history until it is there.
          for depth in 50 500 2147483647; do
            git merge-base "$BASE" "$HEAD" >/dev/null 2>&1 || git fetch --quiet --no-tags --depth="$depth" origin "$BASE" "$HEAD"
          done
          # The checkout is a trial merge, but comments and annotations go by the head's line numbers.
          tree=$(mktemp -d "$RUNNER_TEMP/head.XXXXXX")
          git worktree add --quiet --detach "$tree" "$HEAD"
          cd "$tree"
          options+=(--diff "$BASE")
          [ "$COMMENT" != true ] || options+=(--comment)
        fi
        paths=()
        while read -r path; do [ -z "$path" ] || paths+=("$path"); done <<< "$PATHS"
        [ "$RUNNER_OS" = Windows ] && bin=Scripts || bin=bin
        "$RUNNER_TEMP/guardagent/$bin/guardagent" review "${options[@]}" -- "${paths[@]}"
