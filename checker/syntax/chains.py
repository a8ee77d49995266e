"""Splits a formula into chains of relations and the words between them.

This needs no grammar, so every link is found whether or not its sides parse.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from checker.model.document import Macro
from checker.model.span import record
from checker.syntax.symbols import NEGATED
from checker.syntax.tokens import Token, tokenize

Word = tuple[str, str]  # A token's kind and text.


class Side(NamedTuple):
    start: int
    end: int
    words: tuple[Word, ...]  # Empty where a chain starts or ends with a relation.


class Chain(NamedTuple):
    """`a = b < c`, or a lone term when it has no signs."""

    sides: tuple[Side, ...]
    signs: tuple[str, ...]
    modulus: Side | None = None


OPENERS = frozenset({"OPEN", "_LBRACE", "BEGIN"})
CLOSERS = frozenset({"CLOSE", "_RBRACE", "_END"})
ENDS_OPERAND = CLOSERS | frozenset(
    {"NUMBER", "LETTER", "THING", "MARK", "UNIT", "DOTS", "_PRIME", "_BANG", "_PERCENT"}
)
_INFIX = frozenset({"RELATION", "PLUS", "MINUS", "TIMES", "SLASH", "OPERATOR"})
_SPOKEN = frozenset("→↦∀∃∼")
_CONNECTIVE = re.compile(
    r"\b(for|if|and|or|when|whenever|where|with|since|so|because|by|as|is|are|then|thus|hence"
    r"|such|that|all|every|some|otherwise|on|at|in|not|but|which|iff|remainder|R|r)\b|^[.,;(]"
)


@lru_cache(maxsize=1 << 16)
def split_formula(tex: str, macros: tuple[Macro, ...] = ()) -> tuple[Chain | str, ...]:
    r"""The chains of a formula in order, and as strings the words and marks that part them.

    >>> chain, words, _ = split_formula(r"a = b \le c \text{ if } c > 0")
    >>> chain.signs, words
    (('=', '<='), 'if')
    """
    pieces: list[Chain | str] = []
    run: list[Token] = []
    for token, depth in _depths(_pair_bars(_tidy(tokenize(tex, macros)))):
        if depth or token.kind not in ("WORDS", "_COMMA"):
            run.append(token)
            continue
        pieces += [*_chains(run), token.text]
        run = []
    return (*pieces, *_chains(run))


def _depths(tokens: list[Token]) -> Iterator[tuple[Token, int]]:
    depth = 0
    for token in tokens:
        if token.kind in CLOSERS:
            yield token, depth
            depth = max(depth - 1, 0)
        else:
            depth += token.kind in OPENERS
            yield token, depth


def _tidy(tokens: list[Token]) -> list[Token]:
    """Settle the tokens whose part depends on their neighbours."""
    tidy: list[Token] = []
    tables = skip = 0
    spoken = not _SPOKEN.isdisjoint([token.text for token in tokens])
    for at, token in enumerate(tokens):
        if at < skip:
            continue
        kind = token.kind
        before = tidy[-1].kind if tidy else ""
        if kind in ("LETTER", "NUMBER", "_LBRACE", "_RBRACE") and before != "NOT":
            pass  # Most tokens.
        elif kind in ("BEGIN", "_END"):
            tables += 1 if kind == "BEGIN" else -1
        elif _is_spacing(token) and not tables:
            if before in _INFIX or _continues(tokens, at):
                continue
            token = token._replace(kind="WORDS", text="\n" if kind == "_ROW" else ",")
        elif before == "RELATION" and kind in ("_SUB", "_SUP", "_PRIME") and tidy[-1].text != "∣":
            tidy[-1] = tidy[-1]._replace(text=tidy[-1].text + "*")  # Some other order, as in <_P.
            skip = at + 1 if kind == "_PRIME" else _group_end(tokens, at + 1)
            continue
        elif before == "NOT":
            token = Token("RELATION", NEGATED.get(token.text, "≁"), tidy.pop().start, token.end)
        elif kind == "TEXT":
            token = token._replace(kind=_text_kind(token.text, before, _next_kind(tokens, at)))
        elif token.text == ":" and not spoken:
            token = token._replace(
                kind="OPERATOR"
            )  # A ratio, or a label: never read as a relation.
        tidy.append(token)
    return tidy


def _group_end(tokens: list[Token], start: int) -> int:
    ends = (
        n
        for n, (token, depth) in enumerate(_depths(tokens[start:]))
        if not depth or (depth == 1 and token.kind in CLOSERS)
    )
    return start + 1 + next(ends, 0)


def _is_spacing(token: Token) -> bool:
    return token.kind in ("_AMP", "_ROW") or token[:2] == ("WORDS", ",")


def _next_kind(tokens: list[Token], at: int) -> str:
    later = (tokens[n] for n in range(at + 1, len(tokens)))
    return next((token.kind for token in later if not _is_spacing(token)), "")


def _continues(tokens: list[Token], at: int) -> bool:
    """Does what follows a break carry on the formula? A minus sign may also start a new one."""
    after = _next_kind(tokens, at)
    if after != "MINUS":
        return after in _INFIX
    rest = dropwhile(_is_spacing, (tokens[n] for n in range(at, len(tokens))))
    return not any(t.kind == "RELATION" for t in takewhile(lambda t: t.kind != "_ROW", rest))


def _text_kind(text: str, before: str, after: str) -> str:
    """Text in a formula is a quantity's name, a unit, or prose."""
    if before in ENDS_OPERAND:
        return "WORDS" if _CONNECTIVE.search(text) or len(text.split()) > 3 else "UNIT"
    if after in _INFIX - {"MINUS"} or after in ("_SUB", "_SUP") or before in _INFIX | OPENERS:
        return "THING"
    return "THING" if after in CLOSERS else "WORDS"


def _pair_bars(tokens: list[Token]) -> list[Token]:
    """Make each bar an opening, a closing, or the relation "divides"."""
    if "BAR" not in [token.kind for token in tokens]:
        return tokens
    levels: list[list[int]] = [[]]

    def settle(unpaired: list[int]) -> None:
        for at in unpaired:
            alone = len(unpaired) == 1 and at and tokens[at].text == "|"
            between = alone and tokens[at - 1].kind in ENDS_OPERAND and at + 1 < len(tokens)
            divides = between and tokens[at + 1].kind != "_SUB"
            tokens[at] = Token(
                *(("RELATION", "∣") if divides else ("UNKNOWN", "|")), *tokens[at][2:]
            )

    for at, token in enumerate(tokens):
        waiting = levels[-1]
        if token.kind in OPENERS:
            levels.append([])
        elif token.kind in CLOSERS and len(levels) > 1:
            settle(levels.pop())
        elif token.kind == "RELATION":
            settle(waiting)
            waiting.clear()
        elif token.kind == "BAR":
            closes = waiting and tokens[waiting[-1]].text == token.text
            if closes and tokens[at - 1].kind in ENDS_OPERAND | {"NAME", "UNKNOWN"}:
                opening = waiting.pop()
                kind = "UNKNOWN" if _nests_otherwise(tokens, opening) else "OPEN"
                tokens[opening] = tokens[opening]._replace(kind=kind, text=token.text[0])
                tokens[at] = token._replace(kind="CLOSE", text=token.text[0])
            else:
                waiting.append(at)
    for level in levels:
        settle(level)
    return tokens


def _nests_otherwise(tokens: list[Token], opening: int) -> bool:
    """In `|2|x|-1|` the third bar could close as well as open."""
    if tokens[opening + 1].kind not in ("PLUS", "MINUS") or not opening:
        return False
    for token in reversed(tokens[: opening - 1]):
        if token.kind == "RELATION" or token[:2] == ("CLOSE", "|"):
            return token.kind == "CLOSE" and tokens[opening - 1].kind in ("LETTER", "_RBRACE")
    return False


def _chains(run: list[Token]) -> list[Chain]:
    run, modulus = _without_modulus(run)
    if not run:
        return []
    sides, signs, first = [], [], 0
    for at, (token, depth) in enumerate(_depths(run)):
        if token.kind == "RELATION" and not depth:
            sides.append(_side(run[first:at], token.start))
            signs.append(token.text)
            first = at + 1
    sides.append(_side(run[first:], run[-1].end))
    return [Chain(tuple(sides), tuple(signs), modulus)]


def _without_modulus(run: list[Token]) -> tuple[list[Token], Side | None]:
    for at, token in enumerate(run):
        if token.kind not in ("PMOD", "MOD") or at + 1 == len(run):
            continue
        rest = run[at + 1 :]
        if any(later.kind == "RELATION" for later in rest):
            continue
        if at and run[at - 1].text == "(" and rest[-1].text == ")":
            return run[: at - 1], _side(rest[:-1], run[-1].end)._replace(end=run[-1].end)
        if token.kind == "PMOD" or any(earlier.text in "≡≢" for earlier in run[:at]):
            return run[:at], _side(rest, run[-1].end)
    return run, None


def _side(tokens: list[Token], otherwise: int) -> Side:
    if not tokens:
        return Side(otherwise, otherwise, ())
    words = tuple([_word(token[:2]) for token in tokens])
    return record(Side, (tokens[0].start, tokens[-1].end, words))


@lru_cache(maxsize=1 << 12)
def _word(word: Word) -> Word:
    """One object for all equal words, which saves memory and makes them quick to compare."""
    return word
