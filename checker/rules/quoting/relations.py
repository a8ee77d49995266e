"""The relations that some blocks state, each with the conditions under which it is stated."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from checker.claims.clauses import Clause, clauses_of
from checker.claims.sentences import Piece, sentences_of
from checker.model.claim import Conventions
from checker.model.document import Block, Document
from checker.model.span import Span
from checker.model.term import COMPARISONS, Term, free_symbols, node, subterms, symbol
from checker.resolve.changes import statement_blocks
from checker.rules.quoting.values import TRIALS, Point, applied_letter, head, value
from checker.syntax.chains import Side, Word
from checker.syntax.layout import UnreadableError
from checker.syntax.lexicon import Lexicon
from checker.syntax.meaning import read_side

_MOST_RELATIONS = 200
_MOST_STATEMENTS = 5000
_TURNED = {">": "<", ">=": "<="}
_CONDITIONAL = ("if", "each", "for", "with", "let", "suppose")
_STANDING = ("let", "suppose")


@dataclass
class Relation:
    sign: str  # One of =, !=, < and <=.
    left: Term
    right: Term
    span: Span
    text: str
    stated: bool  # It is asserted or defines something; otherwise it is a condition, or less.
    conditions: tuple["Relation", ...] = ()

    @cached_property
    def uses(self) -> dict[str, tuple[int, int]]:
        """How often each free letter stands alone, and how often it is applied."""
        whole = node("tuple", self.left, self.right)
        alone = Counter(term.name for term in subterms(whole) if term.op == "symbol")
        applied = Counter(filter(None, map(applied_letter, subterms(whole))))
        return {x: (alone[x], applied[x]) for x in sorted(free_symbols(whole).union(applied))}

    @cached_property
    def letters(self) -> list[str]:
        return list(self.uses)

    def sides(self, point: Point) -> tuple[Fraction, Fraction]:
        return value(self.left, point), value(self.right, point)

    @cached_property
    def trials(self) -> list[tuple[Point, Fraction, Fraction]]:
        points = (dict(zip(self.letters, row, strict=False)) for row in TRIALS)
        return [(point, *self.sides(point)) for point in points]

    @cached_property
    def signature(self) -> list[Fraction]:
        """Its sides when all letters are equal, which no renaming changes."""
        return sorted(self.sides(dict.fromkeys(self.letters, TRIALS[0][0])))

    @cached_property
    def gap(self) -> Fraction:
        return self.signature[1] - self.signature[0]

    @cached_property
    def parts(self) -> Counter[tuple[str, str]]:
        """Its nodes, whatever their order and whatever its letters are called."""
        terms = (*subterms(self.left), *subterms(self.right))
        return Counter((t.op, head(t) + "," * len(t.args) * (t.op == "apply")) for t in terms)

    @cached_property
    def size(self) -> int:
        return self.parts.total()


class RelationReader:
    """Reads a fact and its source with the same habits, so that like text gives like terms."""

    def __init__(self, conventions: Conventions) -> None:
        self.macros = conventions.macros
        self._statements: dict[tuple[str, ...], list[Relation]] = {}
        embeddings = frozenset({"ι", *conventions.embeddings})
        functions = embeddings.union(conventions.functions)
        self.lexicon = Lexicon(functions, frozenset(), frozenset({"π"}), embeddings)

    def statement(self, source: Document) -> list[Relation]:
        """Read once for all who cite it. The spans are those of the first text that had it."""
        blocks = statement_blocks(source.results[0])
        key = tuple(source.text[block.span.start : block.span.end] for block in blocks)
        if key not in self._statements:
            if len(self._statements) > _MOST_STATEMENTS:
                self._statements.clear()
            self._statements[key] = self.relations(source, blocks)
        return self._statements[key]

    def relations(self, document: Document, blocks: Iterable[Block]) -> list[Relation]:
        found: list[Relation] = []
        standing: list[Relation] = []  # What is supposed before anything is asserted.
        opening = True
        for block in blocks:
            for sentence in sentences_of(document.text, block, self.macros):
                clauses = clauses_of(sentence) if sentence.pieces else []
                local: list[Relation] = []
                for clause in clauses:
                    if clause.fresh and found and found[-1].stated:
                        local = []
                    own = list(self._of_clause(document, clause))
                    trailing = [r for c in clause.conditions for r in self._of_clause(document, c)]
                    for relation in own:
                        relation.conditions = (*standing, *local, *trailing) * relation.stated
                    found += trailing + own
                    supposed = [r for r in own if not r.stated]
                    if opening and clause.mood in _STANDING:
                        standing += supposed
                    elif clause.mood in _CONDITIONAL:
                        local += supposed
                    opening &= not (clause.mood == "assert" and own)
        return found[:_MOST_RELATIONS]

    def _of_clause(self, document: Document, clause: Clause) -> Iterator[Relation]:
        for piece in clause.pieces:
            sides, signs, modulus = piece.chain
            for at, sign in enumerate(() if modulus else signs):
                stated = clause.mood in ("assert", "iff") or sign == ":="
                # "It converges, with sum s(x) = 1/x" states as much as "then" would.
                stated |= clause.mood in ("with", "let") and sign == "=" and len(sides[0].words) > 1
                lefts = (sides[at], *(piece.fellows if at == 0 and sign != "=" else ()))
                for left in lefts if sign in COMPARISONS or sign == ":=" else ():
                    yield from self._relation(document, piece, left, sign, sides[at + 1], stated)

    def _relation(
        self, document: Document, piece: Piece, left: Side, sign: str, right: Side, stated: bool
    ) -> Iterator[Relation]:
        first, second = _term(left.words, self.lexicon), _term(right.words, self.lexicon)
        if first and second:
            if sign in _TURNED:
                first, second = second, first
            span = Span(piece.offset + left.start, piece.offset + right.end)
            text = " ".join(document.text[span.start : span.end].split())
            yield Relation(_TURNED.get(sign, sign.strip(":")), first, second, span, text, stated)


@lru_cache(maxsize=1 << 14)
def _term(words: tuple[Word, ...], lexicon: Lexicon) -> Term | None:
    try:
        return _multiplied(read_side(words, lexicon).term)
    except UnreadableError:
        return None


def _multiplied(term: Term) -> Term:
    """With every a(b + c) as a product: which letter is used must not decide how it is read."""
    op, args, name = term
    args = tuple(map(_multiplied, args))
    if op == "apply" and len(name) == len(args) == 1 and args[0].op == "add":
        return node("mul", symbol(name), args[0])
    return Term(op, args, name)
