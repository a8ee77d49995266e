"""Runs the passes: finds files, reads settings, keeps the cache and minds the workers.

    with Session(Options(strict=True)) as session:
        report = session.check(["library"])

This module imports nothing, since every worker loads it. Start at `session`.
"""
