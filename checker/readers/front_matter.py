"""Reads YAML front matter into plain values, with their places.

The values are built from the parser's events rather than by a loader. That way a repeated key is
seen, `1.10` stays text, no tag constructs anything, and the limits apply before any expansion.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from checker.model.document import FrontPath
from checker.model.span import Offsets, Span

MAX_DEPTH = 32
MAX_ALIASED_VALUES = 10_000

_OPENING = re.compile(r"\s*+---[^\S\n]*+\n")
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[^\S\n]*+(?:\n|\Z)")
_WORDS: dict[str, bool | None] = {"": None, "~": None}
for _word, _value in (("null", None), ("true", True), ("false", False)):
    _WORDS |= dict.fromkeys((_word, _word.title(), _word.upper()), _value)


class FrontMatter(NamedTuple):
    values: dict[str, Any]
    spans: dict[FrontPath, Offsets]
    end: int  # Where the body starts; 0 when there is no front matter.
    fault: tuple[str, Span] | None = None


class _InvalidError(Exception):
    """Its arguments are a message and the offsets of the fault in the YAML."""


def front_matter_span(text: str) -> Span | None:
    """Where the YAML stands between its two `---` lines."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end() - 1)
    return Span(opening.end(), closing.start() + 1) if opening and closing else None


def read_front_matter(text: str) -> FrontMatter:
    r"""
    >>> read_front_matter("---\nversion: 1.10\ndeps: [a]\n---\n").values
    {'version': '1.10', 'deps': ['a']}
    """
    if not (span := front_matter_span(text)):
        if opening := _OPENING.match(text):
            dashes = text.index("-")
            fault = ("the front matter has no closing `---` line", Span(dashes, dashes + 3))
            return FrontMatter({}, {}, opening.end(), fault)
        return FrontMatter({}, {}, 0)
    end = text.find("\n", span.end) + 1 or len(text)
    try:
        return FrontMatter(*_load(text[span.start : span.end], span.start), end)
    except _InvalidError as error:
        message, low, high = error.args
        last = max(span.start, span.end - 1)
        at = Span(min(span.start + low, last), min(span.start + high, last))
        return FrontMatter({}, {}, end, (message, at))


def _load(source: str, offset: int) -> tuple[dict[str, Any], dict[FrontPath, Offsets]]:
    import yaml

    try:
        parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(source)
        builder = _Builder(parser.get_event, offset)
        parser.get_event()  # The stream's start.
        if parser.get_event().__class__ is not yaml.DocumentStartEvent:
            raise _InvalidError("the front matter is empty", 0, 0)
        values = builder.value(parser.get_event(), ())
        parser.get_event()  # The document's end.
        if not isinstance(values, dict) or parser.get_event().__class__ is not yaml.StreamEndEvent:
            raise _InvalidError("the front matter is not one set of `key: value` lines", 0, 1)
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index if error.problem_mark else 0
        if error.context_mark and "flow" in (error.context or ""):
            at = error.context_mark.index  # The bracket that was never closed.
        cause = ", ".join(part for part in (error.context, error.problem) if part)
        raise _InvalidError(f"the front matter is not valid YAML: {cause}", at, at + 1) from None
    except (yaml.YAMLError, UnicodeError):
        raise _InvalidError("the front matter holds a control character", 0, 1) from None
    return values, builder.spans


class _Builder:
    def __init__(self, next_event: Callable[[], Any], offset: int) -> None:
        from yaml import events

        self.events, self.next_event, self.offset = events, next_event, offset
        self.spans: dict[FrontPath, Offsets] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}  # Each value with its expanded size.
        self.size = self.aliased = 0

    def value(self, event: Any, path: FrontPath) -> Any:
        kind, events, size, last = type(event), self.events, self.size, event
        self.size = size + 1
        value: Any
        if kind is events.ScalarEvent:
            value = event.value
            if value in _WORDS and not event.style:
                value = _WORDS[value]
        elif kind is events.AliasEvent:
            value = self.alias(event)
        elif len(path) >= MAX_DEPTH:
            raise _fault(f"the front matter is nested more than {MAX_DEPTH} deep", event)
        elif kind is events.SequenceStartEvent:
            value = []
            while type(last := self.next_event()) is not events.SequenceEndEvent:
                value.append(self.value(last, (*path, len(value))))
        else:
            value, last = self.mapping(path)
        if event.anchor and kind is not events.AliasEvent:
            self.anchors[event.anchor] = value, self.size - size
        if len(path) <= 2:
            at = self.offset
            self.spans[path] = at + event.start_mark.index, at + last.end_mark.index
        return value

    def mapping(self, path: FrontPath) -> tuple[dict[str, Any], Any]:
        values: dict[str, Any] = {}
        next_event, scalar, deep = self.next_event, self.events.ScalarEvent, len(path) >= 2
        while type(key := next_event()) is scalar:
            if (name := key.value) in values:
                raise _fault(f"the front matter repeats the key `{name}`", key)
            event = next_event()
            if deep and type(event) is scalar and not event.anchor and event.value not in _WORDS:
                values[name] = event.value  # Most values; so deep, no place is kept.
                self.size += 1
            else:
                values[name] = self.value(event, (*path, name))
        if type(key) is not self.events.MappingEndEvent:
            raise _fault("a key in the front matter must be plain text", key)
        if "<<" in values and isinstance(values["<<"], dict):
            values = values.pop("<<") | values
        return values, key

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise _fault(f"the front matter has no anchor `{event.anchor}` before this", event)
        value, size = self.anchors[event.anchor]
        self.size += size
        self.aliased += size
        if self.aliased > MAX_ALIASED_VALUES:
            raise _fault(f"YAML aliases expand to more than {MAX_ALIASED_VALUES:,} values", event)
        return value


def _fault(message: str, event: Any) -> _InvalidError:
    return _InvalidError(message, event.start_mark.index, event.end_mark.index)
