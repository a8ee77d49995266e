"""Recognises definitions: "put δ = ε/2", "f(x) := x²", "x_n = 1/n for n ≥ 1"."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import pairwise

from checker.claims import phrases
from checker.claims.links import Translator
from checker.claims.scope import Frame, Scope
from checker.claims.sentences import Piece, Sentence
from checker.claims.terms import label, letters, name_of, names, parameters, unknowns
from checker.model.problem import Sort
from checker.model.term import Term, is_numeral
from checker.syntax.chains import Side

# Letters that stand for any argument when the text does not introduce them.
DUMMIES = frozenset("ijkmnstuvwxyzθλη")
_EQUALS = (("=",), (":=",))
_RANGES = ("and", "<", "<=", ">", ">=")
_ELSEWHERE = (label("somewhere"),)


def _is_domain(guard: Term, formula: Term, found: Sequence[str]) -> bool:
    """Is this where the function lives, rather than one part of that, as j ≥ n is in a_j = 0?"""
    if guard.op in ("!=", "=") or (guard.op == "label" and not guard.args):
        return False
    return (
        guard.op == "label"
        or letters(guard) <= set(found)
        or (
            bool(letters(formula.args[1]).intersection(found))
            and not formula.args[0].name.endswith("_")
        )
    )


class Definer:
    def __init__(self, translator: Translator, scope: Scope, source: str, restating: bool) -> None:
        self.translator, self.scope, self.source = translator, scope, source
        self.restating = restating  # The Given line names again the letters of the statement.
        self.pieces: Sequence[Piece] = ()  # Of the sentence.
        self.exceptional = False  # The sentence makes exceptions in words.
        self.repeated: set[str] = set()  # Letters that the sentence sets more than once.
        self.ranges: dict[int, tuple[Term, ...]] = {}  # Of the functions defined in this block.

    def begin(self, sentence: Sentence) -> None:
        self.pieces = sentence.pieces
        self.exceptional = bool(sentence.pieces and phrases.EXCEPTION.search(sentence.text))
        chains = [piece.chain for piece in sentence.pieces]
        heads = [chain.sides[0].words[:2] for chain in chains if chain.signs[:1] in _EQUALS]
        counts = Counter(heads).items() if len(heads) > 1 else ()
        self.repeated = {head[0][1] for head, count in counts if head and count > 1}

    def define(self, piece: Piece, sort: Sort | None, splitting: bool) -> int:
        """How many of the piece's links define something. `splitting`: as in "write a = 2q + r"."""
        sides, signs, _ = piece.chain
        if signs[:1] not in _EQUALS or piece.listed:
            return 0
        left, link = self.translator.term(sides[0]), self.translator.links(piece)[0]
        formula, explicit = None if link.other else link.formula, signs[0] == ":="
        if left is None or left.op not in ("symbol", "apply"):
            return 0
        if left.op == "apply" and name_of(left) == left.name:
            return int(formula is not None and self.define_values(formula, explicit))
        if not self.define_letter(left, formula, sort, explicit, splitting):
            return 0
        # In "a = b = 1" every letter is being set.
        count = 1
        for link in self.translator.links(piece)[1:]:
            left = link.formula.args[0] if link.formula and link.formula.op == "=" else None
            if not left or left.op != "symbol" or left.name in self.scope.bindings:
                break
            self.scope.bind(left.name, "defined", sort)
            self.scope.known[-1].stamps |= self.scope.stamps([left])
            count += self.define_letter(left, link.formula, sort, False, False, again=True)
        return count

    def define_letter(
        self,
        letter: Term,
        formula: Term | None,
        sort: Sort | None,
        explicit: bool,
        splitting: bool,
        again: bool = False,
    ) -> bool:
        scope, name = self.scope, name_of(letter)
        used = names(formula.args[1]) if formula else frozenset()
        known = name in scope.bindings
        again = again or self.restating
        if name in used:
            return False
        if known and not (explicit or again) and (splitting or used - scope.bindings.keys()):
            return False
        if not known or not (again or any(k.formula == formula for k in scope.live())):
            scope.bind(name, "defined", sort)
        if formula:
            scope.learn(formula, "definition", self.source, firm=not self.exceptional)
        return True

    def define_values(self, formula: Term, explicit: bool) -> bool:
        """A function by a formula, or at one point."""
        left, right = formula.args
        fresh = left.name not in self.scope.bindings or self.has_arm(left.name)
        found = parameters(formula)
        if left.name.endswith("_") and not (explicit or self.is_index(formula)):
            found = ()
        if found and all(self.is_parameter(p, p in letters(right), explicit, fresh) for p in found):
            self.define_function(formula, total=explicit or fresh)
        elif explicit or not letters(left):
            self.scope.learn(formula, "definition", self.source, firm=not self.exceptional)
        else:
            return False
        return True

    def is_index(self, formula: Term) -> bool:
        """With no "for every n", a_n = 2 may speak of one term, and the x of v_x be a label."""
        found = set(parameters(formula))
        ranged = any(frame.shadowed.keys() & found for frame in self.scope.frames)
        return ranged or bool(letters(formula.args[1]) & found)

    def has_arm(self, name: str) -> bool:
        """Has this sentence begun to define the function in pieces?"""
        arms = (k for k in self.scope.known if self.ranges.get(k.serial))
        return name[0] in self.repeated and any(k.formula.args[0].name == name for k in arms)

    def is_parameter(self, name: str, used: bool, explicit: bool, fresh: bool) -> bool:
        """Is f(x) = ... a rule for every x, or a fact about one point?"""
        scope = self.scope
        if any(name in frame.shadowed for frame in scope.frames):
            return explicit or fresh or used
        if name not in scope.bindings:
            return explicit or fresh or (used and name in DUMMIES)
        return fresh and (scope.is_free(name) or (used and (explicit or name.isupper())))

    def supersede(self, formula: Term) -> None:
        """Another formula for y, or for y(t), takes the place of the first."""
        left = formula.args[0]
        if formula.op != "=" or not (left.op == "symbol" or parameters(formula)):
            return
        for known in self.scope.known:
            rival = known.formula.op == "=" and known.formula.args[0] == left
            if rival and known.formula != formula and letters(known.formula) - {left.name}:
                self.scope.retract(known)

    def restart(self, formula: Term | None) -> bool:
        """After "from x_0 = 2", what was found of the sequence from another start lapses."""
        if not (formula and is_numeral(formula.args[1]) and formula.args[0].name.endswith("_")):
            return False
        first, scope = formula.args[0], self.scope
        if not all(map(is_numeral, first.args)):
            return False
        found = (k for k in scope.known if k.origin is not None and k.formula.op == "=")
        stale = [k for k in found if k.formula.args[0].name == first.name and k.formula != formula]
        for known in stale:
            scope.retract(known)
        return bool(stale)

    def announce(self, formula: Term, origin: int | None, introduced: Container[str]) -> bool:
        """The first formula asserted for a function, at arbitrary arguments, defines it."""
        scope, found = self.scope, parameters(formula)
        name = formula.args[0].name if found else ""
        if not found or name in scope.bindings or name in introduced or "'" in name:
            return False
        if name.endswith("_") and not self.is_index(formula):
            return False
        loose = DUMMIES - scope.bindings.keys() - scope.constrained
        if not all(scope.is_free(p) or (p in loose and p not in introduced) for p in found):
            return False
        self.define_function(formula, total=not any(f.guards for f in scope.frames), origin=origin)
        return True

    def define_function(self, formula: Term, total: bool, origin: int | None = None) -> None:
        """A function is only ever applied in its domain, so its sole definition needs no guard."""
        scope, name, found = self.scope, formula.args[0].name, parameters(formula)
        guards = self.guards(found) or self.range_beside(formula)
        rivals = [k for k in scope.live() if k.kind == "definition" and k.bound]
        rivals = [k for k in rivals if k.formula.args[0].name == name]
        arms = [k for k in rivals if k.serial in self.ranges and k.formula != formula]
        for arm in arms:
            guarded = replace(arm, guards=self.ranges[arm.serial] or _ELSEWHERE)
            scope.known[scope.known.index(arm)] = guarded
        redefined = rivals and not (
            arms or self.restating or any(k.formula == formula for k in rivals)
        )
        if redefined or name not in scope.bindings:
            scope.bind(name, "defined")
        kept = guards
        if arms or self.exceptional:
            kept = guards or _ELSEWHERE
        elif name[0] in self.repeated and guards:
            pass
        elif total and all(_is_domain(guard, formula, found) for guard in guards):
            kept = ()
        # Outside a stated range the text may give other values in words, which refute nothing.
        firm = kept == guards or name.endswith("_") or all(g.op == "label" for g in guards)
        known = scope.learn(formula, "definition", self.source, firm, origin, found, kept)
        self.ranges[known.serial] = known.presumed = guards

    def guards(self, found: Sequence[str]) -> tuple[Term, ...]:
        """The conditions in force that may say where the formula applies."""
        return tuple(
            guard
            for frame in self.scope.frames
            for guard in frame.guards
            if letters(guard).intersection(found)
            or (frame.supposes and frame.used)
            or (not guard.args and frame.mood != "suppose" and self.is_own(frame, found))
        )

    def range_beside(self, formula: Term) -> tuple[Term, ...]:
        """As in "f(x) = 2x on [0, 1]", or "f(x) = 2x, x > 0"."""
        translator, variable = self.translator, formula.args[0].args[-1]
        for piece, beside in pairwise(self.pieces):
            if not any(link.formula == formula for link in translator.links(piece)[:1]):
                continue
            if piece.after == " on " and not beside.chain.signs:
                letter = Side(0, 0, (("LETTER", variable.name),))
                links = [translator.belonging(letter, "∈", beside.chain.sides[0])]
            else:
                links = translator.links(beside) if piece.after == " , " else []
            found = (link.formula for link in links if link.formula)
            return tuple(f for f in found if f.op in _RANGES and variable in unknowns(f))
        return ()

    def is_own(self, frame: Frame, found: Sequence[str]) -> bool:
        """Is this the frame of the definition itself, rather than of the argument round it?"""
        return bool(frame.shadowed.keys() & set(found)) or (
            frame is self.scope.frames[-1] and not frame.used
        )
