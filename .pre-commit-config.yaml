# The hook of .pre-commit-hooks.yaml, run from this checkout: `make lint`, then
# `.venv/bin/pre-commit install`.
repos:
  - repo: local
    hooks:
      - id: precheck
        name: precheck
        entry: .venv/bin/precheck hook
        language: system
        files: ^library/.*\.md$
        always_run: true
        require_serial: true
