"""`make bench`: times whole processes against the targets of docs/speed.md. It is not a test."""
