"""A file's bytes as a Document."""

from checker.engine.jobs import WHOLE_FILE, Role
from checker.engine.sources import Source
from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.report import CannotCheckError
from checker.model.span import Lines, Span
from checker.readers import read


class UnreadableError(CannotCheckError):
    def __init__(self, path: str, finding: Finding) -> None:
        super().__init__(f"{path}: {finding.message}")
        self.finding = finding


def text_of(source: Source) -> str:
    if source.fault:
        raise UnreadableError(source.path, Finding("unreadable-file", source.fault, WHOLE_FILE))
    try:
        return source.data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode()
        place = Lines(before + " ").place(Span(len(before), len(before) + 1))
        message = f"the file is not UTF-8: byte 0x{error.object[error.start]:02x} is out of place"
        finding = Finding("unreadable-file", message, place, "save it as UTF-8")
        raise UnreadableError(source.path, finding) from None


def document_of(source: Source, role: Role) -> Document:
    return read(source.path, text_of(source), role if role in ("item", "page") else None)
