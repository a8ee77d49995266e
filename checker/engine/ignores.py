"""`<!-- precheck: ignore[rule, rule] reason -->` silences rules in one step, fact or paragraph.

A comment covers the paragraph that it stands in. Alone on its line, it covers what follows.
"""

import re
from collections.abc import Iterator

from checker.engine.jobs import Ignore
from checker.engine.settings import rule_names
from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.span import Place, Span

_COMMENT = re.compile(r"(?:<!--|%)\s*+precheck\s*+:(.*)", re.DOTALL)
_ORDER = re.compile(r"\s*+ignore\s*+\[([^][]++)\]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\Z")
_NEXT_TEXT = re.compile(r"(?:\s|<!--(?s:.*?)-->|%[^\n]*+)*+")
_FORM = "<!-- precheck: ignore[rule] reason -->"


def find_ignores(document: Document) -> Iterator[Ignore | Finding]:
    """Each rule that a comment silences, and a finding for each comment that is malformed."""
    for span in document.comments:
        if not (comment := _COMMENT.match(document.text[span.start : span.end].rstrip())):
            continue
        span = Span(span.start, span.start + comment.end())
        place = document.lines.place(span)
        try:
            rules = _rules(comment[1])
        except ValueError as error:
            yield Finding("invalid-ignore", str(error), place, f"write {_FORM}")
            continue
        covered = document.lines.place(_covered(document, span, place))
        yield from (Ignore(rule, place, covered.line, covered.end_line) for rule in rules)


def _rules(order: str) -> tuple[str, ...]:
    found = _ORDER.match(order)
    names = dict.fromkeys(found[1].replace(",", " ").split() if found else ())
    if not names or "ALL" in names:
        raise ValueError("this comment names no rule to ignore")
    return rule_names(names, may_weaken=True)


def _covered(document: Document, comment: Span, place: Place) -> Span:
    text, at = document.text, comment.start
    line = Span(at - place.column + 1, _end(re.compile(r"\n|\Z"), text, comment.end))
    blocks = [block.span for result in document.results for block in result.blocks]
    if before := text[line.start : at].rstrip():
        at = line.start + len(before) - 1
    elif not any(span.start < at < span.end for span in blocks):
        if _end(_BLANK_LINE, text, comment.end) == line.end and _follows_text(text, line.start):
            at = len(text[: line.start].rstrip()) - 1  # It closes a paragraph.
        else:
            at = _NEXT_TEXT.match(text, at).end()  # type: ignore[union-attr]
            line = Span(at, _end(_BLANK_LINE, text, at))
    return next((span for span in blocks if span.start <= at < span.end), line)


def _follows_text(text: str, line_start: int) -> bool:
    above = text[text.rfind("\n", 0, max(0, line_start - 1)) + 1 : line_start].strip()
    return bool(above) and not above.startswith(("#", "<!--", "%"))


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    return next(pattern.finditer(text, start)).start()
