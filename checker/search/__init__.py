"""Decides a problem. This part only proposes, and spares the kernel what cannot succeed."""

from checker.search.strategy import decide

__all__ = ["decide"]
