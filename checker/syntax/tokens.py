"""Turns TeX into the terminals of grammar/latex.lark: one spelling each, with no layout left."""

import re
import string
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from checker.model.document import Macro
from checker.model.span import record
from checker.syntax import symbols
from checker.syntax.lexemes import Lexeme, argument, expand, split


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


TABLES = frozenset({"matrix", "pmatrix", "bmatrix", "vmatrix", "smallmatrix", "cases", "dcases"})
_LAYOUTS = re.compile(r"(align|aligned|gather|gathered|split|equation|eqnarray|multline|flalign)")
_ARGUMENTS = {"_SUP": 1, "_SUB": 1, "_FRAC": 2, "_BINOM": 2, "_SQRT": 1, "ACCENT": 1}
_MARKS = frozenset({"PLUS", "MINUS", "TIMES", "OPERATOR", "_PRIME", "UNKNOWN"})
_THOUSANDS = re.compile(r"(?:\{,\}|,\\!|\\,|(,))\s*?(?(1)(?<=,))([0-9]{3}(?:\.[0-9]+)?)(?![0-9])")
_SPACED_DOT = re.compile(r"[0-9] \. [0-9]")  # A product, not a full stop.
_MAX_NESTING = 100
_LETTERS = frozenset(string.ascii_letters)


def tokenize(tex: str, macros: Sequence[Macro] = ()) -> list[Token]:
    lexemes = split(tex)
    scanner = _Scanner(tex)
    scanner.scan(expand(lexemes, macros) if macros else lexemes)
    return scanner.tokens


class _Scanner:
    def __init__(self, tex: str) -> None:
        self.tex = tex
        self.tokens: list[Token] = []
        self.nesting = 0
        self.brackets = 0

    def add(self, kind: str, text: str, start: int, end: int) -> None:
        self.tokens.append(record(Token, (kind, text, start, end)))

    def scan(self, lexemes: list[Lexeme]) -> None:
        if self.nesting > _MAX_NESTING and lexemes:
            self.add("UNKNOWN", "deep nesting", lexemes[0][1], lexemes[-1][2])
            return
        self.nesting += 1
        at = 0
        while at < len(lexemes):
            text, start, end = lexemes[at]
            at += 1
            if known := symbols.SYMBOLS.get(text):
                self.add(*known, start, end)
                self.brackets += (known[0] == "OPEN") - (known[0] == "CLOSE")
                if known[0] in _ARGUMENTS:
                    at = self.arguments(known[0], lexemes, at)
            elif text in _LETTERS:
                self.add("LETTER", text, start, end)
            elif text[0] == "\\":
                at = self.command(lexemes, at)
            elif text[-1] in "0123456789" and text[0] != "#":
                at = self.number(lexemes, at)
            else:
                at = self.characters(lexemes, at)
        self.nesting -= 1

    def arguments(self, kind: str, lexemes: list[Lexeme], at: int) -> int:
        if kind == "_SQRT" and at < len(lexemes) and lexemes[at][0] == "[":
            close = next((n for n in range(at, len(lexemes)) if lexemes[n][0] == "]"), at)
            self.scan(lexemes[at : close + 1])
            at = close + 1
        for _ in range(_ARGUMENTS[kind]):
            inside, after = argument(lexemes, at)
            if inside and lexemes[at][0] != "{":
                # A bare command brings its own arguments along: x^\frac12, x^\mathsf T.
                for _ in range(_arity(inside[0][0])):
                    after = argument(lexemes, after)[1]
                inside = lexemes[at:after]
            if after > at:
                self.group(kind, inside, lexemes[at][1], lexemes[after - 1][2])
            at = after
        return at

    def group(self, kind: str, inside: list[Lexeme], start: int, end: int) -> None:
        first = len(self.tokens)
        self.add("_LBRACE", "{", start, start)
        self.scan(inside)
        content = self.tokens[first + 1 :]
        if kind not in ("_SUP", "_SUB") or not content:
            self.add("_RBRACE", "}", end, end)
        elif all(token.kind == "_PRIME" for token in content):
            self.tokens[first - 1 :] = [token._replace(end=end) for token in content]
        elif content[0].text == "∘" and len(content) == 1:
            self.tokens[first - 1 :] = [Token("UNIT", "°", start, end)]
        elif content[0].text in ("\\pm", "\\mp", "±"):
            self.add("_RBRACE", "}", end, end)  # Two formulas in one, which will not parse.
        elif content[0].kind in ("RELATION", "TEXT") or all(t.kind in _MARKS for t in content):
            self.tokens[first:] = [Token("MARK", "".join(t.text for t in content), start, end)]
        else:
            self.add("_RBRACE", "}", end, end)

    def number(self, lexemes: list[Lexeme], at: int) -> int:
        text, start, end = lexemes[at - 1]
        grouped = len(text) <= 3 and "." not in text and text[0] != "0"
        while grouped and (more := _THOUSANDS.match(self.tex, end)):
            # In brackets a bare comma parts the entries of a list: gcd(84,126).
            if more[1] and self.brackets > 0 and more[2][0] != "0":
                break
            text, end, grouped = text + more[2], more.end(), "." not in more[2]
            while at < len(lexemes) and lexemes[at][1] < end:
                at += 1
        self.add("NUMBER", "0" + text if text[0] == "." else text, start, end)
        return at

    def characters(self, lexemes: list[Lexeme], at: int) -> int:
        text, start, end = lexemes[at - 1]
        if text in symbols.PLAIN_NAMES:
            self.add("NAME", text, start, end)
        elif text.isascii() and text.isalpha():
            # A long run is a word that lost its \text or its backslash, not a product.
            if len(text) > 3 and re.search("[aeiou].*[aeiou]|[aeiou][l-w]{2}|qrt|rac", text):
                self.add("UNKNOWN", text, start, end)
            else:
                whole = end - start != len(text)  # From a macro, whose span all its parts share.
                for offset, letter in enumerate(text, start):
                    self.add("LETTER", letter, *((start, end) if whole else (offset, offset + 1)))
        elif text[0] in "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ₀₁₂₃₄₅₆₇₈₉":
            kind = "_SUB" if "₀" <= text[0] <= "₉" else "_SUP"
            self.add(kind, "^" if kind == "_SUP" else "_", start, start)
            plain = unicodedata.normalize("NFKC", text).replace("−", "-")
            self.group(kind, [(part, start, end) for part, _, _ in split(plain)], start, end)
        elif text in "√∛":
            self.add("NAME", text, start, end)
        elif text == "%":
            return self.percent(lexemes, at)
        elif text == ".":
            ends = not self.tex[end : end + 1].strip() or self.tex.startswith(("\\q", "\\\\"), end)
            ends = ends or self.tex.startswith(("\\end", "}", "\\ ", "\\tag", "\\label"), end)
            ends = ends and not _SPACED_DOT.match(self.tex, max(0, start - 2))
            self.add("WORDS" if ends else "UNKNOWN", text, start, end)
        elif text[0].isalpha():
            letter = unicodedata.normalize("NFC", text)
            self.add("THING" if letter in symbols.NUMBER_SETS else "LETTER", letter, start, end)
        elif text not in symbols.IGNORED:
            self.add("UNKNOWN", text, start, end)
        return at

    def percent(self, lexemes: list[Lexeme], at: int) -> int:
        """TeX's comment sign, unless it is typed straight after a number, as Markdown allows."""
        _, start, end = lexemes[at - 1]
        if self.tex[:start][-1:].isdigit():
            self.add("_PERCENT", "%", start, end)
            return at
        line_end = self.tex.find("\n", end) % (len(self.tex) + 1)
        return next((n for n in range(at, len(lexemes)) if lexemes[n][1] > line_end), len(lexemes))

    def command(self, lexemes: list[Lexeme], at: int) -> int:
        text, start, end = lexemes[at - 1]
        if text in symbols.IGNORED or text[1:].isspace():
            return at
        if text.startswith(("\\begin", "\\end")) and text[-1] == "}":
            self.environment(text, start, end)
        elif text.startswith("\\\\"):
            self.add("_ROW", "\\\\", start, end)
        elif text in symbols.SIZES:
            return self.sized(lexemes, at)
        elif handler := _WITH_ARGUMENT.get(text):
            at += at < len(lexemes) and lexemes[at][0] == "*"
            inside, at = argument(lexemes, at)
            handler(self, text, inside, start, lexemes[at - 1][2])
        else:
            self.add("UNKNOWN", text, start, end)
        return at

    def environment(self, text: str, start: int, end: int) -> None:
        name = text[text.index("{") + 1 : -1].rstrip("*")
        if not _LAYOUTS.fullmatch(name):
            self.add("BEGIN" if text.startswith("\\begin") else "_END", name, start, end)

    def sized(self, lexemes: list[Lexeme], at: int) -> int:
        size, start, _ = lexemes[at - 1]
        if at == len(lexemes) or lexemes[at][0] == ".":
            return at + (at < len(lexemes))
        text, _, end = lexemes[at]
        kind, text = symbols.SYMBOLS.get(text, ("UNKNOWN", text))
        if kind == "BAR":
            if size == "\\middle" or size.endswith("m"):
                kind, text = "RELATION", "∣"
            elif size == "\\left" or size.endswith("l"):
                kind = "OPEN"
            elif size == "\\right" or size.endswith("r"):
                kind = "CLOSE"
            else:
                text += size  # Bars of one size pair with each other.
        self.brackets += (kind == "OPEN") - (kind == "CLOSE")
        self.add(kind, text, start, end)
        return at + 1

    def text(self, _: str, inside: list[Lexeme], start: int, end: int) -> None:
        words = " ".join(text for text, _, _ in inside if text not in symbols.IGNORED)
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", words):
            self.add("NUMBER", words, start, end)
        elif words == "mod":
            self.add("MOD", words, start, end)
        elif words in symbols.PLAIN_NAMES:
            self.add("NAME", words, start, end)
        elif words:
            self.add("TEXT", words, start, end)

    def font(self, command: str, inside: list[Lexeme], start: int, end: int) -> None:
        text = "".join(
            symbols.SYMBOLS.get(text, ("", text))[1]
            for text, _, _ in inside
            if text not in symbols.IGNORED and text.strip() != "\\"
        )
        font = symbols.FONTS[command]
        if len(text) == 1 and (text.isalpha() or (text == "1" and font)):
            letter = symbols.styled(font, text) if font else text
            self.add("THING" if letter in symbols.NUMBER_SETS else "LETTER", letter, start, end)
        elif text == "mod":
            self.add("MOD", text, start, end)
        elif text[:1].isalpha() and text.replace("-", "").isalnum():
            self.add("NAME", text, start, end)
        elif text.isdigit() and font:
            self.add("THING", f"𝐛{text}", start, end)
        else:
            self.unwrapped(command, inside, start, end)

    def unwrapped(self, _: str, inside: list[Lexeme], start: int, end: int) -> None:
        first = len(self.tokens)
        self.scan(inside)
        content = self.tokens[first:]
        if len(content) > 1 and not any(token.kind == "RELATION" for token in content):
            self.tokens.insert(first, Token("_LBRACE", "{", start, start))
            self.add("_RBRACE", "}", end, end)
        elif len(content) == 1:
            self.tokens[first] = content[0]._replace(start=start, end=end)


def _arity(command: str) -> int:
    if command in _WITH_ARGUMENT:
        return 1
    return _ARGUMENTS.get(symbols.SYMBOLS.get(command, ("", ""))[0], 0) if command[0] == "\\" else 0


_WITH_ARGUMENT: dict[str, Callable[[_Scanner, str, list[Lexeme], int, int], None]] = {
    **dict.fromkeys(symbols.TEXTS, _Scanner.text),
    **dict.fromkeys(symbols.FONTS, _Scanner.font),
    **dict.fromkeys(symbols.TRANSPARENT, _Scanner.unwrapped),
    **dict.fromkeys(symbols.IGNORED_WITH_ARGUMENT, lambda *_: None),
}
