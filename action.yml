name: precheck
description: Check that a proof's citations resolve and that its calculations hold.
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: The files and folders to check, one a line.
    default: .
  args:
    description: Further options of `precheck check`, such as --strict.
    default: ""
  since:
    description: Check only what changed since this revision, and what it affects.
    default: ""
  shard:
    description: K/N, to check one share of the files in each job of a matrix.
    default: 1/1
  sarif-file:
    description: Also write the findings to this file as SARIF.
    default: ""
  python-version:
    description: The Python that runs precheck.
    default: "3.13"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - name: Install precheck
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/precheck"
        bin=$RUNNER_TEMP/precheck/$([ "$RUNNER_OS" = Windows ] && echo Scripts || echo bin)
        "$bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
        echo "$bin" >> "$GITHUB_PATH"

    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/precheck-cache
        key: precheck-${{ runner.os }}-${{ inputs.shard }}-${{ github.sha }}
        restore-keys: precheck-${{ runner.os }}-${{ inputs.shard }}-

    - name: Check
      shell: bash
      env:
        PRECHECK_CACHE_DIR: ${{ runner.temp }}/precheck-cache
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SINCE: ${{ inputs.since }}
        SHARD: ${{ inputs.shard }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -d '' -a options <<< "$ARGS" || true
        IFS=$'\n' read -r -d '' -a paths <<< "$PATHS" || true
        options+=(--shard "$SHARD" ${SINCE:+"--since=$SINCE"})
        if [ -n "$SARIF_FILE" ]; then
          # The second run is answered from the cache, and gives the status.
          precheck check "${options[@]}" --format sarif -o "$SARIF_FILE" "${paths[@]}" || true
        fi
        precheck check "${options[@]}" --format github --summary "$GITHUB_STEP_SUMMARY" "${paths[@]}"

    # Saved after a failed check too, so that the run after the repair is quick.
    - if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/precheck-cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
