"""Gathers the files of a LaTeX paper by following `\\input`, never out of the paper's folder."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from checker.model.finding import Finding
from checker.model.sketch import Inclusion, Sketch

INPUT = re.compile(
    r"\\(?:(?P<command>input|include|subfile|usepackage|RequirePackage)\s*(?:\[[^][]*\]\s*)?"
    r"|(?P<sub>sub)?import\*?\{(?P<folder>[^{}]*)\})\{(?P<name>[^{}]+)\}"
    r"|\\input\s+(?P<bare>[\w./-]+)"
)
ROOT = re.compile(r"\\documentclass\s*(?:\[[^][]*\])?\s*\{(?!subfiles|standalone)")
# How many folders above a chapter we look for the file that includes it.
_LEVELS_UP = 2
_BY_MACRO = "its name is made by a macro"


class Paper(NamedTuple):
    files: dict[Path, Sketch]  # The root first.
    inputs: dict[Path, list[Path]]
    faults: dict[Path, list[Finding]]
    whole: bool  # Every file that could hold a label was read.

    def reached_from(self, path: Path) -> list[Path]:
        reached = {path: None}
        for file in (pending := [path]):
            pending += (target for target in self.inputs[file] if target not in reached)
            reached |= dict.fromkeys(self.inputs[file])
        return list(reached)


class Papers:
    """Finds the paper that a file is part of. Both callables give None for an unreadable file."""

    def __init__(
        self, load: Callable[[Path], str | None], sketch: Callable[[Path], Sketch | None]
    ) -> None:
        self._load, self._file = load, cache(sketch)
        self._paper = cache(self._gather)
        self._includers = cache(self._find_includers)

    def around(self, path: Path) -> Paper | None:
        """The paper of the nearest root that includes this file; else the file is the root."""
        if not (file := self._file(path)):
            return None
        if not file.is_root:
            for folder in path.parents[: _LEVELS_UP + 1]:
                for root in self._includers(folder):
                    if root != path and path in (paper := self._paper(root)).files:
                        return paper
                if (folder / ".git").exists():
                    break
        return self._paper(path)

    def _find_includers(self, folder: Path) -> list[Path]:
        """The files here that may include others, those with a `\\documentclass` first."""
        texts = {
            path: self._load(path) or "" for path in sorted(folder.glob("*.tex")) if path.is_file()
        }
        includers = [path for path, text in texts.items() if INPUT.search(text)]
        return sorted(includers, key=lambda path: not ROOT.search(texts[path]))

    def _gather(self, root: Path) -> Paper:
        paper, whole = Paper({}, {}, {}, True), True
        # The files being read, each with its commands still to come and whether a preamble has it.
        trail: dict[Path, tuple[Iterator[Inclusion], bool]] = {}

        def enter(path: Path, in_preamble: bool) -> None:
            file = self._file(path)
            assert file
            paper.files[path], paper.inputs[path], paper.faults[path] = file, [], []
            trail[path] = iter(file.inclusions), in_preamble

        enter(root, False)
        while trail:
            path, (commands, all_preamble) = next(reversed(trail.items()))
            if not (command := next(commands, None)):
                del trail[path]
                continue
            in_preamble, place = all_preamble or command.in_preamble, command.place
            for target, fault in self._targets(command, path, root):
                if fault:
                    whole &= in_preamble
                    # A preamble often inputs what comes with TeX, or macros that papers share.
                    excused = in_preamble or fault == _BY_MACRO
                    rule = "input-skipped" if excused else "input-unread"
                    paper.faults[path].append(Finding(rule, f"not included: {fault}", place))
                elif target not in trail:
                    paper.inputs[path].append(target)
                    if target not in paper.files:
                        enter(target, in_preamble)
                elif target.suffix != ".sty":
                    loop = [file.name for file in list(trail)[list(trail).index(target) :]]
                    message = f"not included: it includes itself: {' → '.join([*loop, loop[0]])}"
                    paper.faults[path].append(Finding("input-unread", message, place))
        return paper._replace(whole=whole)

    def _targets(self, command: Inclusion, path: Path, root: Path) -> list[tuple[Path, str]]:
        """The files that a command names, each with the reason why it cannot be read, if any."""
        name = command.name
        if command.package:
            found = [self._find(f"{part.strip()}.sty", path, root) for part in name.split(",")]
            return [target for target in found if not target[1]]  # The others come with TeX.
        if re.search(r"[\\#]", name):
            return [(root.parent, _BY_MACRO)]
        return [self._find(str(Path(command.folder, name)), path, root)]

    def _find(self, name: str, path: Path, root: Path) -> tuple[Path, str]:
        fault, home = f"there is no file {name}", root.parent.resolve()
        for folder in (root.parent, path.parent):
            for spelling in (f"{name}.tex", name):
                try:
                    real = (folder / spelling).resolve()
                    if not real.is_relative_to(home):
                        fault = f"{name} is outside the paper's folder"
                    elif real.is_file():
                        target = root.parent / real.relative_to(home)
                        return target, "" if self._file(target) else f"{name} cannot be read"
                except (OSError, RuntimeError, ValueError):  # Too long, or a loop of links.
                    fault = f"{name} is not a usable path"
        return root.parent, fault
