"""TeX source as pylatexenc's tokens, with the arguments and definitions that they spell.

We take tokens, not pylatexenc's tree: real papers open an environment in one macro and close it
in another, and one stray brace must not cost the rest of the file.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream

from checker.model.document import Macro
from checker.model.span import Span
from checker.readers.latex_macros import unreadable

# The longest argument that we look for the end of, in characters.
LONGEST_ARGUMENT = 20_000
DEFINERS = (
    "newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator",
    "DeclarePairedDelimiter", "def", "gdef", "edef", "let",
    "NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand",
)  # fmt: skip
_MARKUP = re.compile(r"[\\$%{}\]]|\n[^\S\n]*\n")
_BRACES = {"{": "brace_open", "}": "brace_close"}  # Half of all tokens, and plain to see.
_SPACE = re.compile(r"(?:\s|%[^\n]*)*+")


class Token(NamedTuple):
    kind: str  # pylatexenc's name for it, or "paragraph" for a blank line.
    name: str
    start: int
    end: int


class Tokens:
    """A cursor over the markup of a text, which passes over plain characters."""

    def __init__(self, text: str, position: int = 0) -> None:
        self.text, self.position = text, position
        self._walker = LatexWalker(text)
        self._state = self._walker.make_parsing_state()
        self._unclosed, self._unclosed_until = 0, 0

    def __iter__(self) -> Iterator[Token]:
        while markup := _MARKUP.search(self.text, self.position):
            token = self._token(markup)
            self.position = token.end
            yield token

    def _token(self, markup: re.Match[str]) -> Token:
        start = markup.start()
        if markup[0][0] == "\n":
            return Token("paragraph", "", start, markup.end())
        if markup[0] in _BRACES:
            return Token(_BRACES[markup[0]], markup[0], start, start + 1)
        try:
            token = self._walker.get_token(start, environments=False, parsing_state=self._state)
        except LatexWalkerEndOfStream:
            return Token("char", "\\", start, start + 1)
        return Token(token.tok, token.arg, start, start + token.len - len(token.post_space))

    def take(self, pattern: str) -> str:
        """Passes over the next characters if they match, and gives them."""
        found = re.compile(rf"{_SPACE.pattern}({pattern})").match(self.text, self.position)
        self.position = found.end() if found else self.position
        return found[1] if found else ""

    def argument(self, brackets: str = "{}") -> Span | None:
        """The inside of the group that comes next, if one does."""
        origin = self.position
        if origin >= self._unclosed_until and self.take(re.escape(brackets[0])):
            start, depth = self.position, 0
            for token in self:
                if token.start - start > LONGEST_ARGUMENT:
                    break
                if depth == 0 and self.text[token.start] == brackets[1]:
                    return Span(start, token.start)
                depth += (token.kind == "brace_open") - (token.kind == "brace_close")
            # Searching again from each of many unclosed groups would take quadratic time.
            self._unclosed += 1
            self._unclosed_until = self.position if self._unclosed > 10 else 0
        self.position = origin
        return None

    def string(self, brackets: str = "{}") -> str:
        """The text of the next argument; empty when there is none."""
        span = self.argument(brackets)
        return re.sub(r"(?<!\\)%[^\n]*\s*", "", self.text[slice(*span)]).strip() if span else ""

    def definition(self, definer: str) -> Macro | None:
        """Reads what follows `\\newcommand` or one of its kin."""
        self.take(r"\*")
        name = (self.take(r"\\(?:[A-Za-z@]+|.)") or self.string()).removeprefix("\\")
        arity, plain = 0, True
        if definer == "let":
            self.take("=")
            body = self.take(r"\\(?:[A-Za-z@]+|.)|.")
            plain = body != r"\relax"
            return Macro(name, 0, body) if name and plain else None
        if definer == "DeclareMathOperator":
            body = rf"\operatorname{{{self.string()}}}"
        elif definer == "DeclarePairedDelimiter":
            arity, body = 1, rf"\left{self._delimiter()} #1 \right{self._delimiter()} "
        elif definer.endswith("def"):
            parameters = self.take(r"[^{}\n]*").strip()
            arity, body = parameters.count("#"), self.string()
            plain = bool(re.fullmatch(r"(?:#\d)*", parameters))
        elif definer.endswith("DocumentCommand"):
            parameters = self.string().replace(" ", "")
            arity, body, plain = len(parameters), self.string(), set(parameters) <= {"m"}
        else:
            count = self.string("[]")
            plain = self.argument("[]") is None
            arity = int(count) if re.fullmatch("[0-9]", count) else 0
            body = self._delimiter()
        if not name:
            return None
        return Macro(name, arity, body) if plain else unreadable(name, body)

    def _delimiter(self) -> str:
        return self.take(r"\\(?:[A-Za-z]+|.)") or self.string()
