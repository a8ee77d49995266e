"""Immutable data shared by every pass. Named tuples: quick to import, build, hash and store."""
