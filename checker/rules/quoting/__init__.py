"""Compares what a fact quotes with what its source says. `rules.quotations` reports the result."""
