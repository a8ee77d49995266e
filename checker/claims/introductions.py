"""Enters into a scope what a clause introduces: its letters, and the conditions on them."""

from collections.abc import Iterator
from typing import NamedTuple

from checker.claims import phrases
from checker.claims.clauses import Clause
from checker.claims.declarations import declarations, laws, member_sort
from checker.claims.definitions import DUMMIES, Definer
from checker.claims.links import Translator
from checker.claims.scope import Frame, Scope, Status
from checker.claims.sentences import Piece, is_example, is_range, is_sequence, words_of
from checker.claims.terms import is_closed, letters, name_of, unknown_law
from checker.model.problem import Sort
from checker.model.term import TRUE, ZERO, Term, node


class Entry(NamedTuple):
    piece: Piece
    subjects: list[Term]
    sort: Sort | None
    formulas: list[Term]
    whole: bool  # The formulas are all that the piece says.
    understood: bool  # The words round it say no more.
    qualifying: bool  # It says more of a letter introduced before it: "n with 1/n < x".


class Introducer:
    def __init__(self, translator: Translator, scope: Scope, definer: Definer) -> None:
        self.translator, self.scope, self.definer = translator, scope, definer

    def constrain(self, piece: Piece) -> None:
        found = self.translator.names(piece)
        if is_sequence(piece):  # "(a_n) is bounded" says nothing of n.
            found = found - (DUMMIES - self.scope.bindings.keys())
        self.scope.constrain(found)

    def mention(self, piece: Piece) -> None:
        """A lone term in an assertion: "so n is even" tells of n what we cannot use."""
        if phrases.DESCRIBING.match(piece.after):
            self.scope.constrained.update(map(name_of, self.translator.subjects(piece)))

    def is_new(self, piece: Piece, clause: Clause) -> bool:
        """Does an assertion bring in a letter on the way, as "a radius c > 0" does?"""
        if not phrases.NEW_LETTER.search(piece.before[-40:]) or phrases.HEDGE.search(clause.text):
            return False
        named = phrases.declared_before(piece.before) or phrases.STANDARD_NORMAL.search(
            piece.before
        )
        if not (is_range(piece.chain) and (piece.chain.signs or named)):
            return False
        subjects = self.translator.subjects(piece)
        return bool(subjects) and not any(name_of(term) in self.scope.bindings for term in subjects)

    def entries(self, clause: Clause) -> Iterator[Entry]:
        texts = clause.text.split("¤")
        qualifying = False
        for at, (sort, sign) in enumerate(declarations(clause.pieces)):
            piece, before, after = clause.pieces[at], texts[at], texts[at + 1]
            listed = not before.strip(" ,and")
            qualifying = (
                bool(at and phrases.QUALIFYING.search(before))
                or (qualifying and listed)
                or clause.qualifies
                or clause.resumed
            )
            near = f"{phrases.ITEM_END.split(before)[-1]} {phrases.ITEM_END.split(after)[0]}"
            if clause.mood == "let" and not piece.chain.signs:  # "Write S for the sum".
                near += phrases.ITEM_END.split(piece.after)[0]
            subjects = self.translator.subjects(piece)
            formulas, whole = self.formulas(piece)
            formulas += [node(sign, term, ZERO) for term in subjects if sign]
            formulas += laws(clause.pieces, at, subjects, self.translator.term)
            formulas = [self.unconditional(formula) for formula in formulas]
            sort = sort or ("real" if any(f.op == "law" for f in formulas) else None)
            bounded = piece.chain.signs[:1] == ("∈",) and whole
            if sort is None and bounded and self.translator.subject.default == "real":
                sort = "real"
            near = near.replace(" is ", " ") if sort or sign else near
            understood = phrases.NEUTRAL.issuperset(words_of(near))
            yield Entry(piece, subjects, sort, formulas, whole, understood, qualifying)

    def unconditional(self, formula: Term) -> Term:
        """A law given Y = y is not the law of its variable."""
        guards = (guard for frame in self.scope.frames for guard in frame.guards)
        if formula.op == "law" and any(g.op == "=" and g.args[0].name.isupper() for g in guards):
            return unknown_law(formula.args[0])
        return formula

    def formulas(self, piece: Piece) -> tuple[list[Term], bool]:
        """What a piece says, and whether that is all of it."""
        links = [*self.translator.fellow_links(piece), *self.translator.links(piece)]
        found = [link.formula for link in links if link.formula and not link.other]
        whole = len(found) == len(links) and all(formula.op != "label" for formula in found)
        if piece.listed:
            return found[:-1] if piece.chain.signs[-1:] == ("=",) else found, False
        if member_sort(piece) and len(piece.chain.signs) == 1 == len(piece.chain.sides[1].words):
            # A letter's sort says it already.
            subjects = self.translator.subjects(piece)
            if subjects and all(term.op == "symbol" for term in subjects):
                return [], True
        return [formula for formula in found if formula != TRUE], whole

    def learn(self, formula: Term, firm: bool = True) -> int | None:
        if formula.op != "label" and is_closed(formula):
            return None
        return self.scope.learn(formula, "condition", self.definer.source, firm).serial

    def assume(self, clause: Clause, frame: Frame) -> None:
        """Put a clause's conditions in force, for as long as the frame stays open."""
        scope = self.scope
        quantified = frame is not scope.frames[-1]
        hedged = bool(phrases.EXCLUDING.match(clause.cue) or phrases.HEDGE.search(clause.text))
        wordy = not phrases.NEUTRAL.issuperset(words_of(clause.text))
        if (
            hedged
            or quantified
            or not clause.pieces
            or (wordy and clause.mood != "each")
            or phrases.NOT_ALL.search(f"{clause.cue} {clause.text}")
        ):
            scope.obscure(frame)
        for entry in self.entries(clause):
            self.bind_in_frame(entry, clause, frame)
            lone = not entry.piece.chain.signs
            labelled = entry.formulas and all(f.op == "label" for f in entry.formulas)
            if (lone and not entry.understood) or not (entry.whole or labelled):
                scope.obscure(frame)
            if not (entry.whole and entry.understood):
                self.constrain(entry.piece)
            for formula in () if hedged else entry.formulas:
                frame.own.update(filter(None, [self.learn(formula)]))
                frame.guards += [] if quantified else [formula]

    def bind_in_frame(self, entry: Entry, clause: Clause, frame: Frame) -> None:
        scope, sign = self.scope, entry.piece.chain.signs[:1]
        valued = sign == (":=",) or (sign == ("=",) and clause.mood in ("at", "with"))
        anew = not entry.qualifying and (valued or clause.mood == "each")
        status: Status = "free" if entry.whole and entry.understood else "chosen"
        for term in entry.subjects:
            if term.op == "symbol" and (anew or term.name not in scope.bindings):
                scope.bind(term.name, "defined" if valued else status, entry.sort, frame)
            elif entry.sort and not scope.sort(term.name):
                scope.obscure(frame)  # "For integer x" narrows a letter that we cannot narrow.
        if clause.mood != "suppose":
            inside = {name for formula in entry.formulas for name in letters(formula)}
            for name in sorted((inside & DUMMIES) - scope.bindings.keys()):
                scope.bind(name, "chosen", None, frame)

    def introduce(self, clause: Clause) -> Iterator[tuple[Piece, int]]:
        """Bind what is let, fixed or chosen. Yields each piece, and how many links it supposes."""
        random: list[Term] = []
        for entry in self.entries(clause):
            piece = entry.piece
            self.translator.name_interval(piece)
            edge = f"{piece.before[-40:]}¤{piece.after[:4]}"
            hedged = bool(phrases.NEGATION.search(edge)) or " or " in edge[-9:]
            hedged = hedged or (is_example(piece) and piece is not clause.pieces[0])
            settable = not hedged and not (entry.qualifying and clause.mood == "exists")
            splitting = entry.qualifying or clause.cue.startswith("writ")
            if settable and (count := self.definer.define(piece, entry.sort, splitting)):
                yield piece, count
                continue
            self.bind_outright(entry, clause)
            if hedged or clause.mood == "exists" or not (entry.whole and entry.understood):
                self.constrain(piece)
            for formula in () if hedged else entry.formulas:
                self.learn(formula)
                random += formula.args[:1] if formula.op == "law" else ()
            yield piece, len(piece.chain.signs)
        if len(random) > 1 and phrases.INDEPENDENT.search(clause.text):
            self.learn(Term("independent", tuple(random)))

    def bind_outright(self, entry: Entry, clause: Clause) -> None:
        scope = self.scope
        free = clause.mood == "let" and entry.whole and entry.understood
        same = entry.qualifying or self.definer.restating or entry.piece.chain.signs[:1] == ("=",)
        same = same or bool(
            phrases.OPERATING.search(entry.piece.before) and entry.piece is not clause.pieces[0]
        )
        for term in entry.subjects:
            name = name_of(term)
            known = scope.bindings.get(name)
            if known and (same or name.endswith("_")):
                scope.bindings[name] = known._replace(sort=known.sort or entry.sort)
            else:
                scope.bind(name, "free" if free and not known else "chosen", entry.sort)
        if not free:
            inside = {name for formula in entry.formulas for name in letters(formula)}
            for name in sorted(inside - scope.bindings.keys()):
                scope.bind(name, "chosen")
