"""precheck: a symbolic proof-step checker.

`check_paths` and `check_text` return what `precheck check --format json` prints.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from checker.api import CannotCheckError, Output, check_paths, check_text

__all__ = ["CannotCheckError", "Output", "check_paths", "check_text"]


def __getattr__(name: str) -> object:
    """Loaded on demand, because every worker and command imports this package."""
    if name not in __all__:
        raise AttributeError(f"module 'checker' has no attribute {name!r}")
    from checker import api

    return getattr(api, name)
