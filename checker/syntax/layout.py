"""Parses one side with grammar/latex.lark into a tree of its layout, before any meaning is given.

The tree reuses `Term`. Leaves have the kind of their token as `op`; the other nodes are named
after the grammar's rules, and a `fenced` node carries its two delimiters as its name.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import starmap
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from checker.model.span import record
from checker.model.term import Term
from checker.syntax.chains import CLOSERS, OPENERS, Word
from checker.syntax.tables import lalr_parser
from checker.syntax.tokens import TABLES

if TYPE_CHECKING:
    from lark import Lark

MAX_TOKENS = 5_000
MAX_DEPTH = 100
_RULES = (
    *("relation", "sum", "product", "signed", "run", "sup", "sub", "prime", "bang", "percent"),
    *(
        "group",
        "fenced",
        "frac",
        "binom",
        "sqrt",
        "root",
        "accent",
        "integral",
        "table",
        "row",
        "cell",
    ),
)
_LEAVES = frozenset({"NUMBER", "LETTER", "NAME", "THING"})


class UnreadableError(Exception):
    """A side that we cannot read whole. `notation` is the part at fault, for counting."""

    def __init__(self, notation: str, reason: str = "") -> None:
        super().__init__(reason or f"cannot read the notation {notation}")
        self.notation = notation


def parse_layout(words: tuple[Word, ...]) -> Term:
    tree = _parse(words)
    if isinstance(tree, Term):
        return tree
    raise UnreadableError(*tree)


@lru_cache(maxsize=1 << 16)
def _parse(words: tuple[Word, ...]) -> Term | list[str]:
    if len(words) == 1 and words[0][0] in _LEAVES:
        return Term(words[0][0], (), words[0][1])
    if not words:
        return ["missing side", "a side of the relation is missing"]
    if len(words) > MAX_TOKENS:
        return ["long formula", f"a side is longer than {MAX_TOKENS:,} symbols"]
    terminals = _terminals(list(words))
    for kind, text in terminals:
        if kind in ("UNKNOWN", "DOTS", "WORDS", "NOT", "PMOD"):
            return [text]
    from lark import UnexpectedToken

    try:
        tree: Any = _parser().parse(terminals)
    except UnexpectedToken as error:
        text = str(error.token)
        return [text] if text else ["unfinished", "a bracket or an operator is left open"]
    if len(words) > MAX_DEPTH and _depth(tree) > MAX_DEPTH:
        return ["deep nesting", f"a side is nested more than {MAX_DEPTH} deep"]
    return tree  # type: ignore[no-any-return]


def _depth(tree: Term) -> int:
    level, depth = [tree], 0
    while level:
        level, depth = [arg for term in level for arg in term.args], depth + 1
    return depth


def _closing(words: list[Word], at: int) -> Iterator[tuple[int, Word]]:
    """The words after `at` that stand in the same brackets, up to the one that closes them."""
    depth = 0
    for position in range(at + 1, len(words)):
        word = words[position]
        if not depth:
            yield position, word
        depth += (word[0] in OPENERS) - (word[0] in CLOSERS)
        if depth < 0:
            return


def _terminals(words: list[Word]) -> list[Word]:
    """Find what the grammar cannot: an integral's differential, and set-builders kept whole."""
    for at in reversed(range(len(words))):
        kind, text = words[at]
        if text == "∫":
            _mark_integral(words, at)
        elif (kind, text) == ("OPEN", "\\{"):
            inside = list(_closing(words, at))
            if inside and any(w[1] in (":", "∣", "…") or w[0] == "WORDS" for _, w in inside):
                whole = words[at : inside[-1][0] + 1]
                words[at : at + len(whole)] = _kept_whole(whole)
        elif kind == "BEGIN" and text in TABLES:
            end = max((position for position, _ in _closing(words, at)), default=at + 1)
            words[at:end] = _cells(words[at:end])
    return words


def _kept_whole(words: list[Word]) -> list[Word]:
    """A set, as its description followed by the letters on which it may depend."""
    letters = dict.fromkeys(word for word in words if word[0] == "LETTER")
    listed = [word for letter in letters for word in (("_COMMA", ","), letter)]
    text = "".join(text for _, text in words[1:-1])
    return [("OPEN", "\\{"), ("THING", text), *listed, ("CLOSE", ":")]


def _mark_integral(words: list[Word], at: int) -> None:
    level = list(_closing(words, at))
    if [word[0] for _, word in level[:4:2]] != ["_SUB", "_SUP"] or len(level) < 5:
        return
    for position, word in level[4:-1]:
        if (
            word[0] == "_FRAC"
            and words[position + 2 : position + 3] == [("LETTER", "d")]
            and words[position + 4 : position + 5] == [("_RBRACE", "}")]
        ):
            end = max((n for n, _ in _closing(words, position + 5)), default=position + 5) + 1
            words.insert(end, ("DIFFERENTIAL", words[position + 3][1]))
            words[position + 2 : position + 4] = [("NUMBER", "1")]
            words[at] = ("_INTEGRAL", "∫")
            return
        if word == ("LETTER", "d") and words[position + 1][0] == "LETTER":
            if words[position + 2 : position + 3] in ([("OPEN", "(")], [("_SUB", "_")]):
                return
            one = [("NUMBER", "1")] * (position == level[4][0])
            words[position : position + 2] = [*one, ("DIFFERENTIAL", words[position + 1][1])]
            words[at] = ("_INTEGRAL", "∫")
            return


def _cells(words: list[Word]) -> list[Word]:
    """A table without its punctuation, and with the words of `cases` made terminals."""
    cells: list[Word] = []
    for kind, text in [*words, ("_ROW", "")]:
        if kind in ("_AMP", "_ROW"):
            while cells[-1][0] == "_COMMA" or cells[-1] in (("WORDS", "."), ("WORDS", ";")):
                cells.pop()
        if kind in ("WORDS", "THING") and text.rstrip(" .,") in ("otherwise", "else"):
            cells.append(("THING", "otherwise"))
        elif text not in ("if", "for", "when") and (kind, cells[-1:]) != (
            "_ROW",
            [("_ROW", "\\\\")],
        ):
            cells.append((kind, text))
    return cells[:-1] if cells[-1][0] == "_ROW" else cells


@cache
def _parser() -> "Lark":
    from lark import Token
    from lark.lexer import Lexer

    token = lru_cache(maxsize=1 << 12)(Token)

    class Terminals(Lexer):
        def __init__(self, _: object) -> None:
            pass

        def lex(self, words: list[Word]) -> Iterator[Token]:  # type: ignore[override]
            return starmap(token, words)

    builder = SimpleNamespace(leaf=_leaf, **{rule: partial(_node, rule) for rule in _RULES})
    return lalr_parser("latex", lexer=Terminals, transformer=builder)


def _leaf(children: list[Any]) -> Term:
    return record(Term, (children[0].type, (), children[0].value))


def _node(rule: str, children: list[Any]) -> Term:
    args = [c if type(c) is Term else record(Term, (c.type, (), c.value)) for c in children]
    match rule:
        case "fenced":
            inner = Term(rule, tuple(args[1:-1]), args[0].name + args[-1].name)
            doubled = inner.name == "()" == args[1].name and len(inner.args) == 1
            return args[1] if doubled else inner
        case "sum" | "product" if args[0].op == rule:
            return Term(rule, (*args[0].args, *args[1:]))
        case "accent" | "table":
            return Term(rule, tuple(args[1:]), args[0].name)
    return record(Term, (rule, tuple(args), ""))
