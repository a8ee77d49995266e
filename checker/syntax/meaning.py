"""Gives a layout tree its meaning as a term, using what the text has shown about its letters.

Where two readings stay possible, as in `a/bc`, both are returned, and a verdict must hold under
both. Where a bracket may be an argument or a factor it is read as an argument, since whatever
follows for every function follows for a product; such a reading is `guessed`, and refutes nothing.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from checker.model.term import (
    IMAGINARY,
    INFINITY,
    ONE,
    PI,
    TWO,
    E,
    Term,
    function,
    is_numeral,
    node,
    number,
    subterms,
    symbol,
)
from checker.syntax import operators
from checker.syntax.chains import Word
from checker.syntax.conditions import piecewise
from checker.syntax.layout import UnreadableError, parse_layout
from checker.syntax.lexicon import Lexicon
from checker.syntax.opaque import opaque, opaque_text
from checker.syntax.shapes import (
    Head,
    flat,
    groups,
    has_numeral,
    head,
    is_differential,
    is_fenced,
    is_lone,
    is_proper,
    items,
    letters_in,
    peel,
    unbraced,
)

_CONSTANTS = {"e": E, "π": PI, "i": IMAGINARY}
_FENCES = {"||": "abs", "‖‖": "norm", "⌊⌋": "floor", "⌈⌉": "ceil"}
_TRANSPOSES = ("𝖳", "⊤")
_VECTOR = re.compile("[\u20d7𝐚-𝐳]")  # With an arrow, or in bold.
_D = Term("LETTER", (), "d")
_JOINERS = ("TIMES", "SLASH", "MOD")


class Reading(NamedTuple):
    term: Term
    other: Term  # The second reading, or the same term.
    guessed: bool


def read_side(words: tuple[Word, ...], lexicon: Lexicon) -> Reading:
    tree = parse_layout(words)
    reader = Reader(lexicon)
    term = reader.side(tree)
    other = Reader(lexicon, second=True).side(tree) if reader.ambiguous else term
    return Reading(term, other, reader.guessed)


def product_of(factors: Sequence[Term]) -> Term:
    return factors[0] if len(factors) == 1 else Term("mul", tuple(factors))


class Reader:
    def __init__(self, lexicon: Lexicon, second: bool = False) -> None:
        self.lexicon = lexicon
        self.second = second
        self.ambiguous = False
        self.guessed = False
        self.bound: list[str] = []

    def prefers_second(self) -> bool:
        """Note that the notation has two readings, and say which one this pass takes."""
        self.ambiguous = True
        return self.second

    def side(self, tree: Term) -> Term:
        # Brackets round a whole side are not there to group: a class, an ideal, a cycle.
        if is_fenced(tree, "[]") or (is_fenced(tree, "()") and tree.args[0].op == "NUMBER"):
            return opaque(tree) if len(tree.args) == 1 else self.term(tree)
        if self.lexicon.cycles and is_fenced(tree, "()") and len(tree.args) == 1:
            return opaque(tree)
        self.guessed |= is_fenced(tree, "()") and [arg.op for arg in tree.args] == ["frac"]
        return self.term(tree)

    def terms(self, trees: Sequence[Term]) -> tuple[Term, ...]:
        return tuple([self.term(tree) for tree in trees])

    def term(self, tree: Term) -> Term:
        if tree.op == "NUMBER":
            return number(tree.name)
        if tree.op == "relation":
            return opaque(tree)
        parts = tree.args if tree.op == "sum" else (tree,)
        if any(arg.op == "OPERATOR" for p in parts if p.op == "product" for arg in p.args):
            return opaque(tree)
        last = flat(parts[-1]) if parts[1:] else []
        cut = next((at for at, part in enumerate(last) if part.op == "MOD"), 0)
        # -7 mod 3 is of -7, and a + b mod n may be of the sum.
        if cut and (len(parts) == 2 or not self.prefers_second()):
            self.guessed |= len(parts) == 2  # In some programming languages it is negative.
            whole = Term("sum", (*parts[:-1], Term("run", tuple(last[:cut]))))
            return self.product([Term("group", (whole,)), *last[cut:]])
        # A price "plus 25%" is raised by a quarter of itself.
        self.guessed |= [part.op for part in (parts[0], *last)] == ["NUMBER", "percent"]
        summands, negative = [], False
        for part in parts:
            if part.op in ("PLUS", "MINUS"):
                negative = part.op == "MINUS"
                continue
            summand = self.product(flat(part))
            summands.append(node("neg", summand) if negative else summand)
        if len(summands) == 1:
            return summands[0]
        operators.check_reach(summands)
        # In notes, ∑ 2k - 1 may be the sum of odd numbers.
        self.guessed |= self.lexicon.notes and summands[0].op == "sum" and is_numeral(summands[1])
        # Pairs may have an addition of their own, as fractions do.
        pairs = [term for term in summands if term.op == "tuple"]
        self.guessed |= len(pairs) > 1 and not self.lexicon.notes
        return Term("add", tuple(summands))

    def product(self, row: Sequence[Term]) -> Term:
        """Factors and the operators between them, left to right."""
        factors, at = self.run(row, 0)
        if at == len(row):
            return product_of(factors)
        slashes = sum(part.name == "/" for part in row)
        vectors = [place for place, part in enumerate(row) if self.has_vector(part)]
        while at < len(row):
            joiner, left = row[at], product_of(factors)
            right, after = self.run(row, at + 1)
            if joiner.name == "÷" and after < len(row) and row[after].name == "/":
                below, after = self.run(row, after + 1)
                right, self.guessed = [node("div", product_of(right), product_of(below))], True
            if joiner.op == "MOD":
                # 3⁻¹ mod 7 is an inverse among residues.
                self.guessed |= any(map(_is_reciprocal, subterms(left)))
                factors = [node("mod", left, product_of(right))]
            elif joiner.op == "SLASH":
                if is_differential(row, 0) and is_differential(row, at + 1):
                    return opaque(*row)
                self.guessed |= slashes > 2  # As in 3/4 / 1/2.
                cut = 1 if len(right) > 1 and self.prefers_second() else len(right)
                factors = [node("div", left, product_of(right[:cut])), *right[cut:]]
            elif self.multiplies(row, at, vectors):
                factors += right
            else:
                return opaque(*row)
            at = after
        return product_of(factors)

    def multiplies(self, row: Sequence[Term], at: int, vectors: Sequence[int]) -> bool:
        """It may instead be a dot or cross product, a convolution or a product of sets."""
        lexicon, sign = self.lexicon, row[at].name
        if sign in lexicon.redefined or (vectors and vectors[0] < at < vectors[-1]):
            return False
        return sign == "·" or lexicon.notes or has_numeral(row)

    def has_vector(self, tree: Term) -> bool:
        if name := head(tree):
            return name.key in self.lexicon.vectors or bool(_VECTOR.search(name.name))
        return not is_fenced(tree, *_FENCES, "⟨⟩") and any(map(self.has_vector, tree.args))

    def run(self, row: Sequence[Term], at: int) -> tuple[list[Term], int]:
        factors: list[Term] = []
        if row[at].op in ("PLUS", "MINUS"):
            factors, after = self.run(row, at + 1)
            return [node("neg", product_of(factors))] if row[at].op == "MINUS" else factors, after
        while at < len(row) and row[at].op not in _JOINERS:
            if factors and row[at - 1].op == "NUMBER":
                if peel(row[at])[0].op == "NUMBER" or (row[at].op == "accent" and has_numeral(row)):
                    raise UnreadableError("adjacent numerals", "two numerals stand side by side")
                part = row[at].args[0] if row[at].op == "percent" else row[at]
                if is_proper(part) and (self.lexicon.notes or self.prefers_second()):
                    mixed = node("add", factors[-1], self.term(part))
                    factors[-1] = self.with_scripts(mixed, peel(row[at])[1])
                    at += 1
                    continue
            factor, at = self.factor(row, at)
            factors.append(factor)
        return factors, at

    def factor(self, row: Sequence[Term], at: int) -> tuple[Term, int]:
        """The factor that starts at `at`, with any arguments, and the position after it."""
        if found := operators.read_operator(self, row, at):
            return found
        tree = row[at]
        name = head(tree, self.lexicon.conjugates)
        if name is None:
            term, after = self.scripted(tree), at + 1
        else:
            term, after = self.named(name, row, at)
        while after < len(row) and self.is_applied_again(row[at:after], row[after]):
            term, after = opaque(*row[at : after + 1]), after + 1
        return term, after

    def is_applied_again(self, before: Sequence[Term], tree: Term) -> bool:
        """As in (f+g)(x) or T(v)(x), where what is applied is not a single letter."""
        bracket = peel(tree)[0]
        if not is_fenced(bracket, "()") or not (letters := letters_in(Term("run", tuple(before)))):
            return False
        if len(before) == 1 and head(before[0]):
            return False
        if len(bracket.args) == 1 and is_lone(bracket.args[0]):
            return not self.lexicon.notes or bool(letters & self.lexicon.functions)
        return len(before) == 1 and letters <= self.lexicon.functions - self.lexicon.numbers

    def named(self, name: Head, row: Sequence[Term], at: int) -> tuple[Term, int]:
        following = row[at + 1] if at + 1 < len(row) else ONE
        partner = head(following)
        if partner and row[at] == _D and self.lexicon.differentials:
            return opaque(row[at], following), at + 2
        if partner and row[at].op == "LETTER" and self.joins(name, partner):
            letter = name.letter + partner.letter
            joined = partner._replace(name=name.name + partner.name)
            return self.named(
                joined._replace(letter=letter) if self.lexicon.notes else joined, row, at + 1
            )
        bracket, scripts = peel(following)
        # a_n(x-c)^n is a coefficient times a power, unless a_n is known as a function.
        series = name.indices and scripts and name.key not in self.lexicon.functions
        if is_fenced(bracket, "()") and not series and self.is_applied(name, bracket):
            if name.outer or any(script.op in ("sub", "prime") for script in scripts):
                return opaque(row[at], following), at + 2
            return self.with_scripts(self.application(name, bracket), scripts), at + 2
        if is_fenced(bracket, "[]") and not groups(bracket):
            return opaque(row[at], following), at + 2
        if name.indices:
            term = Term("apply", self.terms(name.indices), name.name + "_" * len(name.indices))
        else:
            term = self.letter(name.name, peel(row[at])[0].op)
        return self.with_scripts(term, name.outer), at + 1

    def joins(self, first: Head, second: Head) -> bool:
        """Two letters that make one name: the derivative Df, or a segment AB in notes."""
        if self.lexicon.notes:
            capitals = (first.letter + second.letter).isupper() and second.letter.isascii()
            return capitals and self.lexicon.segments
        functions = self.lexicon.functions - self.lexicon.numbers
        return first.letter == "D" and second.key in functions and "D" not in second.letter

    def letter(self, name: str, kind: str) -> Term:
        self.guessed |= name in self.lexicon.doubtful
        if name in self.lexicon.constants and name not in self.bound:
            return _CONSTANTS[name]
        if kind != "THING":
            return symbol(name)
        if name == "°":
            return node("div", PI, number(180))
        return INFINITY if name == "∞" else Term("opaque", (), name)

    def is_applied(self, name: Head, bracket: Term) -> bool:
        lexicon = self.lexicon
        applied = name.key in lexicon.functions
        if name.name in lexicon.constants and not name.indices and not applied:
            return False
        multiplied = name.key in lexicon.numbers or name.name in self.bound
        if name.letter in ("o", "O") and not (name.indices or multiplied):
            raise UnreadableError("O(…)", "an order symbol makes this no ordinary relation")
        if applied != multiplied:
            return applied
        if applied and (len(bracket.args) > 1 or is_lone(bracket.args[0])):
            return True
        if name.outer and not applied:
            return False
        self.guessed = True
        return True

    def application(self, name: Head, bracket: Term) -> Term:
        args = self.terms(bracket.args)
        below = "".join(sorted(letters_in(Term("run", name.indices))))
        if len(args) > 1 and below and not below.strip("xyz") and name.letter in "fghuvFG":
            return Term(
                "apply", args, f"∂{name.name}/∂{opaque_text(*name.indices)}"
            )  # A partial derivative.
        if len(args) == 1 and not name.indices:
            if name.name in self.lexicon.embeddings:
                return args[0]
            if name.name == self.lexicon.successor:
                self.guessed |= self.lexicon.presumed
                return node("add", args[0], ONE)
        return Term("apply", self.terms(name.indices) + args, name.name + "_" * len(name.indices))

    def scripted(self, tree: Term) -> Term:
        base, scripts = peel(tree)
        below = [script for script in scripts if script.op == "sub"]
        if is_fenced(base, "‖‖") and len(below) == 1 == len(base.args):
            kind = unbraced(below[0].args[1])
            norm = function("norm", self.term(base.args[0]), opaque(kind))
            if kind.op == "NUMBER":
                norm = function("norm", norm.args[0], number(kind.name))
            return self.with_scripts(norm, [s for s in scripts if s.op != "sub"])
        if below or any(script.op == "prime" for script in scripts):
            return opaque(tree)
        # [A]² is a set of pairs and (fg)⁽ⁿ⁾ a derivative.
        order = (
            scripts
            and is_fenced(unbraced(scripts[0].args[-1]), "()")
            and letters_in(base) & self.lexicon.functions
        )
        if order or (scripts and is_fenced(base, "[]") and not groups(base)):
            return opaque(tree)
        return self.with_scripts(self.atom(base), scripts)

    def with_scripts(self, term: Term, scripts: Sequence[Term]) -> Term:
        for previous, script in zip((ONE, *scripts), scripts, strict=False):
            above = unbraced(script.args[-1])
            if previous.op == script.op:
                raise UnreadableError("double script", "a script or a factorial sign is doubled")
            if script.op == "bang":
                term = function("factorial", term)
            elif script.op == "percent":
                term = node("div", term, number(100))
            elif script.op != "sup" or above.op in ("MARK", "group", "accent", "NAME"):
                term = Term("apply", (term, opaque(above)), f"{script.op}script")
            elif above.name in _TRANSPOSES or (
                above.name == "T" and term.op in ("tuple", "matrix")
            ):
                term = function("transpose", term)
            else:
                # 5⁽²⁾ may be a rising factorial.
                self.guessed |= is_fenced(above, "()") and above.args[0].op == "NUMBER"
                term = node("pow", term, self.term(above))
        return term

    def atom(self, tree: Term) -> Term:
        args = tree.args
        match tree.op:
            case "NUMBER":
                return number(tree.name)
            case "group" if len(args) == 1:
                return self.term(args[0])
            case "fenced":
                return self.fenced(tree)
            case "frac":
                if all(is_differential(flat(unbraced(part)), 0) for part in args):
                    return opaque(tree)
                return Term("div", self.terms(args))
            case "binom":
                # Where notes speak of matrices, it may be a column.
                self.guessed |= self.lexicon.notes and not self.lexicon.segments
                return function("binomial", *self.terms(args))
            case "sqrt":
                return node("root", self.term(args[0]), TWO)
            case "root":
                return node("root", self.term(args[3]), self.term(args[1]))
            case "accent" if tree.name == "bar" and self.lexicon.conjugates:
                return function("conjugate", self.term(args[0]))
            case "integral":
                return operators.integral(self, tree)
            case "table":
                return self.table(tree)
        return opaque(tree)

    def fenced(self, tree: Term) -> Term:
        args, name = tree.args, tree.name
        if len(args) > 1:
            if name == "⟨⟩" and len(args) == 2:
                return Term("apply", self.terms(args), "inner")
            return Term("tuple", self.terms(args)) if name == "()" else opaque(tree)
        if name in _FENCES:
            return function(_FENCES[name], self.term(args[0]))
        if name == "()" and not (self.lexicon.cycles and args[0].op in ("NUMBER", "frac")):
            return self.term(args[0])
        return self.term(args[0]) if name == "[]" and groups(tree) else opaque(tree)

    def table(self, tree: Term) -> Term:
        rows = [[cell.args for cell in row.args] for row in tree.args]
        if tree.name.endswith("cases"):
            return piecewise(self, rows)
        ragged = len({len(row) for row in rows}) > 1 or any(len(c) > 1 for r in rows for c in r)
        if ragged or not tree.name.endswith("matrix"):
            raise UnreadableError(tree.name)
        matrix = Term("matrix", tuple(Term("tuple", self.terms([c[0] for c in r])) for r in rows))
        return function("det", matrix) if tree.name == "vmatrix" else matrix

    def arguments(self, bracket: Term) -> tuple[Term, ...]:
        return self.terms(bracket.args if bracket.op == "fenced" else items(bracket))


def _is_reciprocal(term: Term) -> bool:
    return term.op == "div" or (term.op == "pow" and term.args[1].op == "neg")
