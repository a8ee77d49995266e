"""Names this version of the tool: its code, its grammars and the libraries that it trusts.

It is part of every cache key, and is found without importing any of them.
"""

import os
import sys
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from checker.syntax.grammars import grammar_folder

_PACKAGE = Path(__file__).parent.parent
_UNCACHED = {"__pycache__", "cli", "edits", "lsp", "report", "site"}  # They decide nothing.
_LIBRARIES = {
    "flint": "python_flint",
    "lark": "lark",
    "markdown_it": "markdown_it_py",
    "mpmath": "mpmath",
    "pylatexenc": "pylatexenc",
    "sympy": "sympy",
    "yaml": "pyyaml",
    "z3": "z3_solver",
}


@cache
def fingerprint() -> str:
    total = sha256(repr((sys.version, _installed())).encode())
    for top in (_PACKAGE, grammar_folder()):
        for folder, folders, names in os.walk(top):
            folders[:] = sorted(set(folders) - _UNCACHED)
            for name in sorted(names):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:
                    total.update(os.fsencode(name) + file.read())
    return total.hexdigest()[:20]


def _installed() -> list[str]:
    """The names, such as sympy-1.14.0.dist-info, that stand beside the libraries."""
    specs = filter(None, map(find_spec, _LIBRARIES))
    folders = {Path(spec.origin).parent.parent for spec in specs if spec.origin}
    prefixes = tuple(f"{name}-" for name in _LIBRARIES.values())
    names = (name for folder in folders for name in os.listdir(folder))
    return sorted(name for name in names if name.lower().startswith(prefixes))
