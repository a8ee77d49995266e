"""Reads `precheck.toml` or `[tool.precheck]`. As in ruff, a file obeys the nearest one above it."""

import os
import re
from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from checker.model.claim import Conventions
from checker.model.document import Macro
from checker.model.report import CannotCheckError, Severity

ALWAYS_ERRORS = ("check-failed", "unreadable-file")  # Without them a skipped file would pass.
_KEYS = {
    "version": int,
    "select": list,
    "extend-select": list,
    "ignore": list,
    "exclude": list,
    "strict": bool,
    "severity": dict,
    "per-file-ignores": dict,
    "conventions": dict,
    "macros": dict,
}
_CONVENTIONS = {"naturals-from": int, "functions": list, "embeddings": list, "successor": str}
_SHAPES = {
    int: "a whole number",
    list: "a list of strings",
    bool: "true or false",
    dict: "a table",
    str: "a string",
}


class Settings(NamedTuple):
    folder: str = ""  # Patterns start here.
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    strict: bool = False
    severity: tuple[tuple[str, Severity], ...] = ()
    per_file_ignores: tuple[tuple[str, tuple[str, ...]], ...] = ()
    conventions: Conventions = Conventions()

    def excludes(self, path: str) -> bool:
        return any(self._matches(pattern, path) for pattern in self.exclude)

    def ignored_in(self, path: str) -> list[str]:
        listed = self.per_file_ignores
        return [rule for pattern, rules in listed if self._matches(pattern, path) for rule in rules]

    def _matches(self, pattern: str, path: str) -> bool:
        """A pattern fits a name anywhere, or a path from `folder`; a folder covers its files."""
        parts = path[len(self.folder) :].strip(os.sep).split(os.sep)
        pattern = pattern.removeprefix("./").rstrip("/")
        starts = ["/".join(parts[: end + 1]) for end in range(len(parts))]
        patterns = {pattern, pattern.replace("**/", "")}
        return any(fnmatchcase(name, each) for name in parts + starts for each in patterns)


def settings_in(folder: str) -> Settings | None:
    for name, prefix in (("precheck.toml", ""), ("pyproject.toml", "tool.precheck.")):
        path = Path(folder, name)
        if not os.path.isfile(path) or (prefix and b"precheck" not in path.read_bytes()):
            continue
        import tomllib

        try:
            table = tomllib.loads(path.read_text("utf-8-sig"))
            if prefix:
                table = table.get("tool", {}).get("precheck")
            if table is not None:
                return _settings(folder, table, prefix)
        except ValueError as error:
            raise CannotCheckError(f"{path}: {error}") from None
    return None


def unknown(what: str, name: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    if nearest := get_close_matches(name, known, 1):
        return f"unknown {what} `{name}`; did you mean `{nearest[0]}`?"
    listed = f"the {what}s are {', '.join(known)}" if len(known) < 15 else "see `precheck rule`"
    return f"unknown {what} `{name}`; {listed}"


def rule_names(names: Collection[str], may_weaken: bool = False) -> tuple[str, ...]:
    for name in names:
        from checker.rules.catalog import RULES  # Slow to load, and most runs name no rule.

        if name not in RULES and name != "ALL":
            raise ValueError(unknown("rule", name, RULES))
        if may_weaken and name in ALWAYS_ERRORS:
            raise ValueError(f"`{name}` is always an error; `exclude` leaves a file out")
    return tuple(names)


def _settings(folder: str, table: Any, prefix: str) -> Settings:
    _require(table, dict, prefix.rstrip("."))
    _check_keys(table, _KEYS, prefix)
    if table.get("version", 1) != 1:
        raise ValueError(f"`{prefix}version` is {table['version']}; this precheck reads version 1")

    def entries(key: str, shape: type) -> list[tuple[str, Any]]:
        for name, value in table.get(key, {}).items():
            _require(value, shape, f"{prefix}{key}.{name}")
        return list(table.get(key, {}).items())

    for rule, severity in entries("severity", str):
        rule_names([rule], may_weaken=True)
        if severity not in ("error", "warning"):
            raise ValueError(f'`{prefix}severity.{rule}` must be "error" or "warning"')
    return Settings(
        folder,
        rule_names(table["select"]) if "select" in table else None,
        rule_names(table.get("extend-select", ())),
        rule_names(table.get("ignore", ()), may_weaken=True),
        tuple(table.get("exclude", ())),
        table.get("strict", False),
        tuple(entries("severity", str)),
        tuple((key, rule_names(names, True)) for key, names in entries("per-file-ignores", list)),
        _conventions(table.get("conventions", {}), entries("macros", str), prefix),
    )


def _conventions(table: Mapping[str, Any], macros: list[tuple[str, str]], at: str) -> Conventions:
    _check_keys(table, _CONVENTIONS, f"{at}conventions.")
    if table.get("naturals-from", 0) not in (0, 1):
        raise ValueError(f"`{at}conventions.naturals-from` must be 0 or 1")
    for name, body in macros:
        if not re.fullmatch(r"\\?[A-Za-z]+", name):
            raise ValueError(f"`{at}macros.{name}`: a macro's name is made of letters")
        if re.search("[\b\f\t\r]", body):  # "\frac", "\beta", "\text" and "\rho" are valid TOML.
            raise ValueError(f"`{at}macros.{name}` has lost a backslash; use single quotes")
    return Conventions(
        tuple(
            Macro(name.lstrip("\\"), int(max(re.findall(r"#(\d)", body), default=0)), body)
            for name, body in macros
        ),
        table.get("naturals-from", 0),
        tuple(table.get("functions", ())),
        tuple(table.get("embeddings", ())),
        table.get("successor", ""),
    )


def _check_keys(table: Mapping[str, Any], shapes: Mapping[str, type], prefix: str) -> None:
    for key, value in table.items():
        if key not in shapes:
            raise ValueError(unknown("key", prefix + key, [prefix + known for known in shapes]))
        _require(value, shapes[key], prefix + key)


def _require(value: Any, shape: type, key: str) -> None:
    mixed = isinstance(value, list) and any(type(each) is not str for each in value)
    if mixed or type(value) is not shape:
        raise ValueError(f"`{key}` must be {_SHAPES[shape]}")
