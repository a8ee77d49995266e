"""Loads a grammar from the installed package, or from the checkout when run in place."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


@cache
def grammar_folder() -> Path:
    installed = _PACKAGE / "grammar"
    return installed if installed.is_dir() else _PACKAGE.parent / "grammar"


def grammar_text(name: str) -> str:
    return (grammar_folder() / f"{name}.lark").read_text("utf-8")
