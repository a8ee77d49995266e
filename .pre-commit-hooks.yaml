- id: precheck
  name: precheck
  description: Check that a proof's citations resolve and that its calculations hold.
  entry: precheck hook
  language: python
  files: (?i)\.(md|tex|txt)$
  # pre-commit passes no file for a deletion, and precheck uses every core by itself.
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
