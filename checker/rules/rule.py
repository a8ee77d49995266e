"""What is said of every rule: its name, its weight, why it exists, and an example."""

from typing import Literal, NamedTuple

from checker.rules.sample import SAMPLE

Severity = Literal["error", "warning"]


class Edit(NamedTuple):
    """A slip in one file of the sample library. With no file, the two texts stand alone."""

    file: str
    right: str
    wrong: str


class Rule(NamedTuple):
    name: str
    severity: Severity
    explanation: str
    edits: tuple[Edit, ...]
    opt_in: bool = False

    @property
    def passing(self) -> str:
        return "\n\n".join(_excerpt(edit, edit.right) for edit in self.edits)

    @property
    def failing(self) -> str:
        return "\n\n".join(_excerpt(edit, edit.wrong) for edit in self.edits)


def error(name: str, explanation: str, *edits: Edit, opt_in: bool = False) -> Rule:
    return Rule(name, "error", explanation, edits, opt_in)


def warning(name: str, explanation: str, *edits: Edit, opt_in: bool = False) -> Rule:
    return Rule(name, "warning", explanation, edits, opt_in)


def _excerpt(edit: Edit, text: str) -> str:
    """The lines that the edit touches, under the file's name."""
    if edit.file not in SAMPLE:
        return f"==> {edit.file} <==\n{text}".rstrip() if edit.file else text
    before, _, after = SAMPLE[edit.file].partition(edit.right)
    lines = before.rpartition("\n")[2] + text + after.partition("\n")[0]
    return f"==> {edit.file} <==\n{lines.strip()}"
