"""Enters into a scope what a clause introduces: letters, their conditions and definitions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.claims import phrases
from checker.claims.clauses import Clause
from checker.claims.instances import parameters
from checker.claims.links import Link, Translator, is_closed, label
from checker.claims.questions import Poser
from checker.claims.scope import Frame, Kind, Scope, Status, name_of, names
from checker.claims.sentences import Piece, words_of
from checker.claims.subject import declared, key_of, subject_sides
from checker.model.problem import Sort
from checker.model.term import ONE, TRUE, ZERO, Term, free_symbols, node, number
from checker.syntax.chains import Side
from checker.syntax.conditions import NUMBER_SETS

# Letters that go on standing for any argument when the text does not introduce them.
_DUMMIES = frozenset("ijkmnstuvwxyzθλη")


class Introducer:
    def __init__(
        self, translator: Translator, poser: Poser, scope: Scope, source: str, given: bool
    ) -> None:
        self.translator, self.poser, self.scope = translator, poser, scope
        self.source, self.given = source, given
        self.exceptional = False  # The sentence makes exceptions in words.
        self.lendable: set[str] | None = None

    def letters(self, piece: Piece) -> set[str]:
        found: set[str] = set()
        for side in (*piece.fellows, *piece.chain.sides):
            term = self.translator.term(side) if len(side.words) < 8 else None
            found |= (
                names(term)
                if term
                else {t + mark for k, t in side.words if k == "LETTER" for mark in ("", "_")}
            )
        return found

    def subject_terms(self, piece: Piece) -> list[Term]:
        """The letters that a piece is about: x in "0 < x < 1", both of "x, y ∈ A"."""
        terms = [self.translator.term(Side(0, 0, words)) for words in subject_sides(piece)]
        terms = [arg for t in terms if t for arg in (t.args if t.op == "tuple" else (t,))]
        return [
            t
            for t in terms
            if t.op == "symbol"
            or (t.op == "apply" and t.name[-1] == "_" and len(t.args) == t.name.count("_"))
        ]

    def subjects(self, clause: Clause) -> set[str]:
        return {name_of(term) for piece in clause.pieces for term in self.subject_terms(piece)}

    def constrain(self, piece: Piece) -> None:
        self.scope.constrained |= self.letters(piece)

    def mention(self, piece: Piece) -> None:
        """A lone term in an assertion: "so n is even" tells of n what we cannot use."""
        if phrases.SUBJECT.match(piece.after) or piece.after.startswith(
            (" lies", " satisf", " be ")
        ):
            self.scope.constrained |= {name_of(term) for term in self.subject_terms(piece)}

    def soften(self) -> None:
        """Past its own sentence a condition is probably, not surely, still in force."""
        scope = self.scope
        own = {serial for frame in scope.frames if frame.mood != "suppose" for serial in frame.own}
        for at, known in enumerate(scope.known if own else ()):
            if known.serial in own and known.firm:
                scope.known[at] = replace(known, firm=False)

    def formulas(self, piece: Piece) -> tuple[list[Term], bool]:
        """What a piece says, and whether that is all of it."""
        links = self.translator.links(piece) + self.translator.fellow_links(piece)
        found = [link.formula for link in links if link.formula and not link.other]
        if (
            piece.chain.signs[:1] == ("∈",)
            and self.member_sort(piece)
            and len(piece.chain.sides[1].words) == 1
        ):
            return [f for f in found if f != TRUE], len(found) == len(links)
        whole = (
            len(found) == len(links) and not piece.listed and all(f.op != "label" for f in found)
        )
        if piece.listed:
            found = found[:-1] if piece.chain.signs[-1:] in (("=",), ("∈",)) else found
        return found, whole

    def member_sort(self, piece: Piece) -> Sort | None:
        sides, signs, _ = piece.chain
        if signs[:1] != ("∈",) or not sides[1].words:
            return None
        words = sides[1].words
        if words[0][1] in NUMBER_SETS and (len(words) == 1 or words[-1][0] == "MARK"):
            return NUMBER_SETS[words[0][1]]
        interval = (
            words[0][0] == "OPEN" and words[0][1] in "([" and self.poser.subject.default == "real"
        )
        return "real" if interval else None

    def entries(self, clause: Clause) -> Iterator[tuple[Piece, Sort | None, str, bool, bool]]:
        """Each piece with its sort and sign, whether it qualifies an earlier one, and whether the words round it are all understood."""
        texts = clause.text.split("¤")
        qualifying = False
        for at, (piece, sort, sign) in enumerate(declared(clause.pieces)):
            before, after = texts[at], texts[at + 1]
            qualifying = bool(at and phrases.QUALIFYING.search(before)) or (
                qualifying and not before.strip(" ,and")
            )
            near = (
                before.rpartition(",")[2].rpartition(" and ")[2]
                + " "
                + after.partition(",")[0].partition(" and ")[0]
            )
            if at + 1 < len(clause.pieces) and "," not in after and " and " not in after:
                near += " " + after
            yield (
                piece,
                sort or self.member_sort(piece),
                sign,
                qualifying,
                phrases.NEUTRAL.issuperset(words_of(near)),
            )

    def assume(self, clause: Clause, frame: Frame) -> None:
        """Put a clause's conditions in force, for as long as the frame stays open."""
        scope = self.scope
        nested = frame is not scope.frames[-1]
        hedged = bool(
            phrases.ALTERNATIVE.search(clause.text)
            or phrases.NEGATION.search(clause.text)
            or phrases.QUOTING.search(clause.text)
        )
        hedged = hedged or clause.cue == "unless"
        prose = not phrases.NEUTRAL.issuperset(words_of(clause.text)) and clause.mood not in (
            "each",
            "suppose",
        )
        if (
            hedged
            or nested
            or not clause.pieces
            or prose
            or phrases.INSTANCE_ONLY.search(clause.text + clause.cue)
        ):
            scope.obscure(frame)
        for piece, sort, sign, qualifying, understood in self.entries(clause):
            found, whole = self.formulas(piece)
            subjects = self.subject_terms(piece)
            value = piece.chain.signs[:1] in (("=",), (":=",)) and clause.mood in ("at", "with")
            rebinds = not qualifying and (
                clause.mood == "each" or value or piece.chain.signs[:1] == (":=",)
            )
            status: Status = "defined" if value else "free" if whole and understood else "chosen"
            for term in subjects:
                name = name_of(term)
                if term.op == "symbol" and (rebinds or name not in scope.bindings):
                    scope.bind(name, status, sort, frame)
            for name in sorted(self.letters(piece) if found else ()):
                if name not in scope.bindings and name in _DUMMIES and clause.mood != "suppose":
                    scope.bind(name, "chosen", None, frame)
            found += [node(sign, term, ZERO) for term in subjects if sign]
            lone = not piece.chain.signs
            if (
                not understood
                and (lone or clause.mood == "suppose")
                or (lone and not (sort or sign or clause.mood in ("each", "suppose")))
            ):
                scope.obscure(frame)
            if not whole and not (found and all(f.op == "label" for f in found)):
                scope.obscure(frame)
            if not whole or not understood:
                self.constrain(piece)
            for formula in () if hedged else found:
                if formula.op == "label" or not is_closed(formula):
                    frame.own.add(scope.learn(formula, "condition", self.source, firm=True).serial)
                frame.guards += [] if nested else [formula]

    def introduce(self, clause: Clause) -> list[tuple[Piece, bool]]:
        """Bind what is let, fixed or chosen. Returns each piece with whether it is a definition."""
        scope, result = self.scope, []
        hedged = bool(phrases.NEGATION.search(clause.text) or " or ¤" in clause.text)
        random: list[Term] = []
        for piece, sort, sign, qualifying, understood in self.entries(clause):
            self.translator.name_interval(piece)
            negated = hedged and bool(
                phrases.NEGATION.search(piece.before)
                or " or " in piece.before[-5:] + piece.after[:5]
            )
            defines = (
                not negated
                and not (qualifying and clause.mood == "exists")
                and self.define(piece, clause, sort, qualifying)
            )
            result.append((piece, defines))
            if defines:
                continue
            found, whole = self.formulas(piece)
            subjects = self.subject_terms(piece)
            status: Status = "free" if clause.mood == "let" and whole and understood else "chosen"
            for term in subjects:
                name = name_of(term)
                known = scope.bindings.get(name)
                if known and (qualifying or self.given or piece.chain.signs[:1] == ("=",)):
                    scope.bindings[name] = known._replace(sort=known.sort or sort)
                elif name != term.name or term.op == "symbol" or not known:
                    scope.bind(name, "chosen" if known else status, sort)
            for name in sorted(
                n for f in found for n in free_symbols(f) if n not in scope.bindings
            ):
                scope.bind(name, "chosen")
            found += [node(sign, term, ZERO) for term in subjects if sign]
            found += self.laws(piece, subjects, clause.pieces)
            random += [formula.args[0] for formula in found if formula.op == "law"]
            if status == "chosen" or negated:
                self.constrain(piece)
            for formula in () if negated else found:
                if formula.op == "label" or not is_closed(formula):
                    scope.learn(
                        formula,
                        "condition",
                        self.source,
                        firm=clause.mood == "let" or not self.exceptional,
                    )
        if len(random) > 1 and phrases.INDEPENDENT.search(clause.text):
            scope.learn(Term("independent", tuple(random)), "condition", self.source, firm=True)
        return result

    def laws(self, piece: Piece, subjects: Sequence[Term], pieces: Sequence[Piece]) -> list[Term]:
        """A law given in words."""
        if piece.chain.signs or not subjects:
            return []
        at = pieces.index(piece)
        first, last = at, at
        while first and pieces[first].before.strip(" ,") in ("", "and"):
            first -= 1
        while last + 1 < len(pieces) and pieces[last].after.strip(" ,") in ("", "and"):
            last += 1
        plural = first == at or pieces[first].before.endswith("s ")
        if (
            plural and phrases.STANDARD_NORMAL.search(pieces[first].before)
        ) or phrases.STANDARD_NORMAL_AFTER.match(pieces[last].after):
            return [Term("law", (term, ZERO, ONE), "normal") for term in subjects]
        if not phrases.TABLE.fullmatch(piece.after):
            return []
        rest = pieces[at + 1 :]
        cut = next(
            (n + 1 for n, p in enumerate(rest) if phrases.TABLE_WEIGHT.fullmatch(p.after)), 0
        )
        if not cut or cut == len(rest):
            return []
        equal = "each" in rest[cut - 1].after or rest[cut].after.startswith(" each")
        listed = [*rest[:cut], *([rest[cut]] * cut if equal else rest[cut : 2 * cut])]
        terms = [self.translator.term(p.chain.sides[0]) for p in listed if not p.chain.signs]
        if len(terms) != 2 * cut or any(
            p.before.strip(" ,") not in ("", "and", "or") for p in rest[1:cut]
        ):
            return []
        table = [
            term for pair in zip(terms[:cut], terms[cut:], strict=True) for term in pair if term
        ]
        return [Term("law", (subjects[0], *table), "table")] if len(table) == 2 * cut else []

    def define(self, piece: Piece, clause: Clause, sort: Sort | None, qualifying: bool) -> bool:
        scope = self.scope
        signs = piece.chain.signs
        if signs[:1] not in (("=",), (":=",)) or piece.listed:
            return False
        link = self.translator.link(piece.chain.sides[0], "=", piece.chain.sides[1])
        left = self.translator.term(piece.chain.sides[0])
        if left is None or left.op not in ("symbol", "apply"):
            return False
        formula = None if link.other else link.formula
        name, explicit = name_of(left), signs[0] == ":="
        fresh = name not in scope.bindings
        if left.op == "apply" and name == left.name:
            if formula is None:
                return False
            letters = parameters(formula)
            if letters and self.is_general(formula, letters, explicit, fresh):
                self.define_function(formula, letters, "definition", explicit or fresh)
                return True
            if not letters and (explicit or not free_symbols(left)):
                scope.learn(formula, "definition", self.source, firm=True)
                return True
            return False
        right = names(formula.args[1]) if formula else set()
        splits = (
            not fresh
            and not explicit
            and (
                qualifying
                or clause.cue.startswith("writ")
                or any(n not in scope.bindings for n in right)
            )
        )
        if name in right or (splits and not self.given):
            return False
        same = any(known.formula == formula and scope.is_live(known) for known in scope.known)
        if fresh or not (same or self.given):
            scope.bind(name, "defined", sort)
        if formula:
            scope.learn(formula, "definition", self.source, firm=not self.exceptional)
            # In "a = b = 1" every letter is being set.
            for side, sign, value in zip(
                piece.chain.sides[1:], signs[1:], piece.chain.sides[2:], strict=False
            ):
                term, more = (
                    self.translator.term(side),
                    self.translator.link(side, sign, value).formula,
                )
                if (
                    sign == "="
                    and term
                    and more
                    and key_of(side.words)
                    and (self.given or name_of(term) not in scope.bindings)
                ):
                    if name_of(term) not in scope.bindings and term.op == "symbol":
                        scope.bind(name_of(term), "defined", sort)
                    scope.learn(more, "definition", self.source, firm=True)
                    return False if len(signs) > 1 else True
        return True

    def is_general(
        self, formula: Term, letters: Sequence[str], explicit: bool, fresh: bool
    ) -> bool:
        """Is f(x) = ... a rule for every x, or a fact about one point?"""
        scope = self.scope
        framed = {name for frame in scope.frames for name in frame.shadowed}
        used = free_symbols(formula.args[1])
        return all(
            name in framed
            and (explicit or fresh or name in used)
            or (
                name not in scope.bindings
                and (explicit or fresh or (name in _DUMMIES and name in used))
            )
            or (
                fresh
                and (name in used or scope.bindings[name].status == "free")
                and (explicit or scope.bindings[name].status == "free" or name[0].isupper())
            )
            for name in letters
        )

    def define_function(
        self,
        formula: Term,
        letters: Sequence[str],
        kind: Kind,
        total: bool,
        origin: int | None = None,
    ) -> None:
        """A function is only ever applied in its domain, so a sole definition needs no guard."""
        scope, name = self.scope, formula.args[0].name
        guards = [
            g
            for frame in scope.frames
            for g in frame.guards
            if frame.mood in ("if", "suppose")
            and frame.used
            or free_symbols(g) & set(letters)
            or (
                frame.vague
                and g.op == "label"
                and not g.args
                and frame is scope.frames[-1]
                and not frame.used
            )
        ]
        rivals = [
            at
            for at, k in enumerate(scope.known)
            if k.kind == "definition"
            and k.bound
            and k.formula.args[0].name == name
            and scope.is_live(k)
        ]
        piecewise = self.exceptional or any(
            scope.known[at].source == self.source and scope.known[at].formula != formula
            for at in rivals
        )
        if piecewise:
            for at in rivals:
                scope.known[at] = replace(
                    scope.known[at],
                    guards=self.domains.get(scope.known[at].serial) or (label("elsewhere"),),
                )
        elif rivals and not self.given and all(scope.known[at].formula != formula for at in rivals):
            scope.bind(name, "defined")
        if name not in scope.bindings:
            scope.bind(name, "defined")
        partial = any(g.op in ("!=", "=") or (g.op == "label" and not g.args) for g in guards)
        kept = tuple(guards) if piecewise or partial or not total else ()
        if piecewise and not kept:
            kept = (label("elsewhere"),)
        known = scope.learn(formula, "definition", self.source, True, origin, letters, kept)
        self.domains[known.serial] = tuple(guards)

    @property
    def domains(self) -> dict[int, tuple[Term, ...]]:
        return self.__dict__.setdefault("_domains", {})

    def derive(
        self,
        piece: Piece,
        links: Sequence[Link],
        origins: Sequence[int | None],
        first: int,
        concludes: bool,
    ) -> None:
        """Let later claims rest on an assertion."""
        scope = self.scope
        formula = links[0].formula if not first and not links[0].other else None
        letters = parameters(formula) if formula else ()
        if (
            formula
            and letters
            and formula.args[0].name not in scope.bindings
            and "'" not in formula.args[0].name
        ):
            introduces = not concludes or bool(phrases.OBJECT.search(piece.before))
            arbitrary = all(
                (b := scope.bindings.get(name)) is None
                and name in _DUMMIES
                and name not in self.poser.introduced
                or (b is not None and b.status == "free" and name not in scope.constrained)
                for name in letters
            )
            if introduces and arbitrary and formula.args[0].name not in self.poser.introduced:
                self.define_function(
                    formula,
                    letters,
                    "definition",
                    not any(f.guards for f in scope.frames),
                    origins[0],
                )
                first = 1
        if concludes:
            return
        signs = piece.chain.signs
        for at, link in list(enumerate(links))[first:]:
            shorthand = signs[at] == "!=" and at > 0
            if link.formula and not link.other and not shorthand and not is_closed(link.formula):
                scope.learn(link.formula, "derived", self.source, firm=False, origin=origins[at])
        for link in self.translator.fellow_links(piece):
            if link.formula and not link.other:
                scope.learn(link.formula, "derived", self.source, firm=False)
