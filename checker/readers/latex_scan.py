"""One pass over a LaTeX file: its formulas, what is not prose, and where its parts lie."""

import re
from typing import Literal, NamedTuple

from checker.model.document import Formula, Macro
from checker.model.span import Span
from checker.readers.latex_tokens import DEFINERS, Token, Tokens
from checker.readers.notes_math import DISPLAYS, trimmed

SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_MATH = re.compile(rf"{DISPLAYS}|math|IEEEeqnarray\*?")
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_VERBATIM = re.compile(r"(?:[Vv]erbatim|lstlisting|minted|comment|alltt|filecontents|asy)\*?")
# Their dollars hold assignments and the labels of pictures, not claims.
_FIGURES = re.compile(r"(?:algorithm\w*|tikzpicture|tikzcd|picture|thebibliography)\*?")
_UNSAID = ("label", "index", "todo", "sout", "st", "hspace", "vspace", "color", "includegraphics")
_STYLES = re.compile(r"text(?:bf|it|rm|sc|sf|sl|up|normal)?|emph|em|bf|it|underline|mbox|noindent")
_ENVIRONMENT_DEFINERS = ("newenvironment", "renewenvironment", "NewDocumentEnvironment")
_ALIAS = re.compile(r"\\(begin|end)\s*\{([\w*]+)\}")


class Boundary(NamedTuple):
    kind: Literal["section", "begin", "end"]
    name: str
    span: Span
    title: Span | None = None


class Scan:
    """What a text holds. Each list is in the order of the text."""

    def __init__(self, text: str) -> None:
        self.text, self._tokens = text, Tokens(text)
        self.formulas: list[Formula] = []
        self.boundaries: list[Boundary] = []
        self.comments: list[Span] = []
        self.inert: list[Span] = []  # Code and definitions: a `\label` there labels nothing.
        self.markup: list[Span] = []  # Not prose, though TeX reads it.
        self.unclosed: list[Span] = []
        self.macros: list[Macro] = []
        self.theorems: dict[str, str] = {}  # Declared environments, with their printed names.
        self._meanings: dict[str, Macro] = {}
        for token in self._tokens:
            if token.kind == "comment":
                self.comments.append(Span(token.start, token.end))
            elif token.kind.startswith("brace"):
                self.markup.append(Span(token.start, token.end))
            elif token.kind.startswith("mathmode") and token.name in _CLOSERS:
                self._formula(token.start, _CLOSERS[token.name])
            elif token.kind == "macro":
                self._command(token)

    def _since(self, start: int) -> Span:
        return Span(start, self._tokens.position)

    def _environment(self, token: Token) -> tuple[str, str]:
        """("begin", "align") for `\\begin{align}`, and for a macro that stands for it."""
        if token.kind == "macro" and token.name in ("begin", "end"):
            return token.name, self._tokens.string()
        macro = self._meanings.get(token.name) if token.kind == "macro" else None
        alias = macro and _ALIAS.fullmatch(macro.body)
        return (alias[1], alias[2]) if alias else ("", "")

    def _command(self, token: Token) -> None:
        tokens, name = self._tokens, token.name
        edge, environment = self._environment(token)
        if edge == "begin":
            self._begin(token.start, environment)
        elif edge:
            self.boundaries.append(Boundary("end", environment, self._since(token.start)))
        elif name in SECTIONS:
            tokens.take(r"\*")
            tokens.argument("[]")
            title = tokens.argument()
            self.boundaries.append(Boundary("section", name, self._since(token.start), title))
        elif name in _UNSAID or self._discards(name):
            tokens.take(r"\*")
            tokens.argument("[]")
            tokens.argument()
            (self.markup if name in _UNSAID else self.inert).append(self._since(token.start))
        elif _STYLES.fullmatch(name):
            self.markup.append(self._since(token.start))
        elif self._passes_over(name):
            self.inert.append(self._since(token.start))

    def _discards(self, name: str) -> bool:
        macro = self._meanings.get(name)
        return bool(macro and macro.arity == 1 and not macro.body)

    def _passes_over(self, name: str) -> bool:
        """Reads a definition or a piece of code, if this command starts one."""
        tokens = self._tokens
        if name in DEFINERS:
            if macro := tokens.definition(name):
                self.macros.append(macro)
                self._meanings[macro.name] = macro
        elif name == "newtheorem":
            tokens.take(r"\*")
            environment = tokens.string()
            tokens.argument("[]")
            self.theorems[environment] = tokens.string()
        elif name in _ENVIRONMENT_DEFINERS:
            for brackets in ("{}", "[]", "[]", "{}", "{}"):
                tokens.argument(brackets)
        elif name in ("verb", "lstinline"):
            tokens.take(r"\*?(?:\[[^]\n]*\])?(?:\{[^}\n]*\}|(?P<mark>\S)[^\n]*?(?P=mark))")
        elif name in ("url", "href", "path"):
            tokens.take(r"\{[^{}\n]*\}")
        elif name == "iffalse":
            self._false_branch()
        elif name == "endinput" and self.text[: tokens.position].endswith("\n\\endinput"):
            tokens.position = len(self.text)
        else:
            return False
        return True

    def _false_branch(self) -> None:
        depth = 1
        for token in self._tokens:
            name = token.name if token.kind == "macro" else ""
            depth += (name.startswith("if") and name not in ("iff", "ifthenelse")) - (name == "fi")
            if depth == 0 or (depth == 1 and name == "else"):
                return

    def _begin(self, start: int, name: str) -> None:
        tokens = self._tokens
        if _MATH.fullmatch(name):
            if name.startswith(("alignat", "IEEE")):
                tokens.argument()
            self._formula(start, name)
        elif _VERBATIM.fullmatch(name) or _FIGURES.fullmatch(name):
            end = re.compile(rf"\\end\s*\{{{re.escape(name)}\}}|\Z").search(self.text, start)
            assert end
            tokens.position = end.end()
            (self.inert if _VERBATIM.fullmatch(name) else self.markup).append(self._since(start))
        else:
            title = tokens.argument("[]")
            if name.startswith(("tabular", "minipage")):
                tokens.argument()
            elif name == "restatable":
                name = tokens.string()
                tokens.argument()
            self.boundaries.append(Boundary("begin", name, self._since(start), title))

    def _formula(self, start: int, closer: str) -> None:
        """Reads up to a closing delimiter, or to the end of the environment of that name."""
        tokens, inside, braces, environments = self._tokens, self._tokens.position, 0, 0
        delimited = closer in _CLOSERS.values()
        for token in tokens:
            edge, name = self._environment(token)
            braces += (token.kind == "brace_open") - (token.kind == "brace_close")
            environments += (edge == "begin") - (edge == "end")
            if token.kind == "comment":
                self.comments.append(Span(token.start, token.end))
            elif (
                token.kind.startswith("mathmode") and braces <= 0 and token.name.startswith(closer)
            ):
                tokens.position = token.start + len(closer)
                break
            elif (edge, name) == ("end", closer):
                break
            elif environments < 0 or (delimited and token.kind == "paragraph"):
                tokens.position = token.start
                return self.unclosed.append(Span(start, inside))
        else:
            return self.unclosed.append(Span(start, inside))
        span, display = trimmed(self.text, inside, token.start), closer not in ("$", r"\)", "math")
        return self.formulas.append(Formula(span, self._since(start), display))
