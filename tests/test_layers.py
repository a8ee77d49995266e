"""Imports point down the layers, and each heavy library stays where it belongs."""

import ast
import sys
from pathlib import Path

import checker

PACKAGE = Path(checker.__file__).parent
LAYERS = [
    *("__init__", "__main__", "cli", "lsp", "api", "engine", "site", "report", "rules", "edits"),
    *("search", "claims", "resolve", "readers", "syntax", "kernel", "model"),
]
ALGEBRA = ("sympy", "mpmath", "z3", "flint")
HOMES = dict.fromkeys(ALGEBRA, ("kernel", "search")) | {"lark": ("syntax",), "rich": ("report",)}


def imports():
    """Each import anywhere in a module: the file, its layer, and the parts of the name."""
    for path in sorted(PACKAGE.rglob("*.py")):
        file = path.relative_to(PACKAGE)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{file} has a relative import"
                start = node.module.split(".") if isinstance(node, ast.ImportFrom) else []
                for alias in node.names:
                    yield str(file), Path(file.parts[0]).stem, start + alias.name.split(".")


IMPORTS = list(imports())


def test_imports_point_down():
    ours = [(file, layer, name[1]) for file, layer, name in IMPORTS if name[0] == "checker"]
    assert len(ours) > 100
    assert [each for each in ours if LAYERS.index(each[2]) < LAYERS.index(each[1])] == []


def test_heavy_libraries_stay_at_home():
    strays = [(f, name) for f, layer, name in IMPORTS if layer not in HOMES.get(name[0], LAYERS)]
    assert strays == []


def test_the_model_and_the_kernel_import_little():
    allowed = {"model": {"checker"}, "kernel": {"checker", *ALGEBRA}}
    outside = [
        (file, name)
        for file, layer, name in IMPORTS
        if layer in allowed and name[0] not in allowed[layer] | sys.stdlib_module_names
    ]
    assert outside == []
