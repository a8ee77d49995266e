"""precheck: a symbolic proof-step checker."""
