"""Reads ordinary notes and papers, where a hypothesis lasts until its section or theorem ends."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from checker.claims import habits
from checker.claims.clauses import Clause
from checker.claims.disclaimers import TESTED, Disclaimers, piece_role, remainder_after
from checker.claims.freedom import Degree, Freedom
from checker.claims.links import Link, Translator
from checker.claims.patterns import occurs
from checker.claims.proofs import GIVEN, Passage, statement_voice
from checker.claims.questions import Question
from checker.claims.roles import LISTED, QUOTED, Role, assumed
from checker.claims.scope import Scope
from checker.claims.sentences import Piece, Sentence
from checker.claims.terms import is_closed, letters
from checker.claims.voices import Record, Voice
from checker.claims.walk import Walk
from checker.claims.working import Line, as_converted, as_nonempty, excuses, solving, with_remainder
from checker.model.document import Result
from checker.model.term import Term

_PROBLEM_KINDS = ("problem", "exercise", "question")
_PROBLEM = GIVEN._replace(source="the problem", settles=("suppose", "if", "for", "at"))
_TEXT = Voice("the text")
_FINITE = Role("none", "it may be meant in a finite ring")
_SOUGHT = Role("assumed", "an equation to solve")


class Notes:
    """One section or theorem, read in order with a single scope."""

    def __init__(
        self, result: Result, outer: "Notes | None", translator: Translator, record: Record
    ) -> None:
        self.result, self.translator, self.record = result, translator, record
        self.scope: Scope = outer.scope.branch() if outer else Scope()
        inherited = outer.disclaimers if outer else Disclaimers()
        self.disclaimers: Disclaimers = inherited.under(result.title)
        self.line: Line | None = None

    def read(self, passage: Passage, following: Sequence[Sentence]) -> None:
        """`following` is the next paragraph, which may reject what this one ends with."""
        block, sentences = passage
        voice, scope = _TEXT, self.scope
        if block.kind == "statement":
            voice = statement_voice(self.result, block)
            opening = sentences[0].text if sentences else ""
            if self.result.kind in _PROBLEM_KINDS or habits.PROBLEM.match(opening):
                sought = any(habits.PROVING.search(sentence.text) for sentence in sentences)
                voice = voice._replace(role=assumed("what is asked")) if sought else _PROBLEM
        scope.plain = False
        walk = _Working(block, scope, voice, self.translator, self.record)
        walk.line, walk.disclaimers = self.line, self.disclaimers
        walk.onward = [*sentences, *following[:1]]
        walk.run(sentences)
        self.line, self.disclaimers = walk.line, walk.disclaimers
        if voice is _PROBLEM or voice.role.force == "assumed":  # Its solution is meant to be right.
            self.disclaimers = self.disclaimers._replace(exhibits=False)
        if voice.concludes:  # A proof never rests on what its statement says exists.
            scope.known = [
                k for k in scope.known if k.source != voice.source or k.kind != "derived"
            ]
        scope.doubted &= walk.doubts.last < 0
        scope.close(next((frame for frame in scope.frames if frame.mood != "suppose"), None))


class _Working(Walk):
    """Letters here are often unknowns being solved for, and numbers are often rounded."""

    line: Line | None = None
    disclaimers: Disclaimers
    onward: Sequence[Sentence]
    utmost: Role  # For this sentence.

    def begin(self) -> None:
        super().begin()
        self.lapse()
        self.disclaimers = self.disclaimers.after(self.sentence)
        if self.sentence.pieces:
            self.utmost = self.disclaimers.role(self.onward, self.number)

    def lapse(self) -> None:
        """Let go of what this sentence may have changed without a formula."""
        if habits.CHANGING.search(self.sentence.text):
            values = [k.formula.args[0].name for k in self.scope.live() if _is_value(k.formula)]
            for name in values:
                self.reuse(name)
                self.line = None
            changed = self.disclaimers.changed.union(values)
            self.disclaimers = self.disclaimers._replace(changed=changed)
        listed = self.number and self.onward[self.number - 1].ending[:1].isdigit()
        if listed or habits.NEW_PART.match(self.sentence.text):  # It may be another exercise.
            self.scope.known[:] = [
                replace(k, firm=False) if k.firm and k.source == _TEXT.source else k
                for k in self.scope.known
            ]

    def links(self, piece: Piece) -> Sequence[Link]:
        """In another arithmetic, a calculation is neither proved nor refuted by ours."""
        links = super().links(piece)
        if remainder := remainder_after(piece, self.sentence):
            divided = with_remainder(links[-1].formula, remainder)
            links = [*links[:-1], Link(divided) if divided else links[-1]._replace(guessed=True)]
        if not (named := self.disclaimers.arithmetic):
            return links
        unread = Link(None, fault=f'the text speaks of "{named}"', notation="another arithmetic")
        return [unread if link.formula and is_closed(link.formula) else link for link in links]

    def role(self, piece: Piece, clause: Clause, position: int) -> Role:
        role = super().role(piece, clause, position)
        # What is to be solved is the hypothesis of the working that follows.
        sought = role.why == QUOTED.why and habits.SOLVING.search(piece.before)
        if "=" not in piece.chain.signs and habits.TESTING.match(self.sentence.text):
            role = role.within(TESTED)
        return _SOUGHT if sought else role.within(LISTED) if self.is_rival(piece) else role

    def is_rival(self, piece: Piece) -> bool:
        """In "x = 1, x = 2" each is one of the solutions."""
        pieces = self.sentence.pieces
        return any(
            not second.before.strip(" ,and")
            and first.chain.signs == second.chain.signs == ("=",)
            and first.chain.sides[0].words == second.chain.sides[0].words
            and self.translator.names(piece)
            for first, second in pairwise(pieces)
            if piece is first or piece is second
        )

    def limited(self, role: Role, piece: Piece) -> Role:
        role = super().limited(role, piece).within(self.utmost)
        return role.within(piece_role(piece, self.sentence))

    def run(self, sentences: Sequence[Sentence]) -> None:
        self.gaps = _gaps(sentences)
        super().run(sentences)
        if self.line:
            self.line = self.line._replace(words=self.line.words + self.gaps[None])

    def pose(self, question: Question, piece: Piece, at: int) -> Question:
        formula = question.link.formula
        if formula and self.translator.subject.finite and not is_closed(formula):
            question = question._replace(role=question.role.within(_FINITE))
        question = super().pose(question, piece, at)
        if formula is None or not question.problems or question.problems[0].aim == "prove":
            return question
        if is_closed(formula):
            return self.excused(question, piece, at)
        left, right = formula.args[0], formula.args[-1]
        chained = len(piece.chain.signs) > 1 or piece.continues
        rewrites = chained or occurs(habits.IDENTITY, self.sentence.text)
        identity = rewrites and formula.op == "=" and letters(left) == letters(right)
        identity = identity and self.disclaimers.changed.isdisjoint(letters(formula))
        degree: Degree = "unconditioned" if identity else "unknown"
        question = question._replace(freedom=Freedom(degree, *question.freedom[1:]))
        question = question._replace(excuses=as_nonempty(question.problems[0]), loose=True)
        if self.line and not at and question.role.force == "full":
            line = self.line._replace(
                words=self.line.words
                + self.gaps.get(piece.offset + piece.chain.sides[0].start, "?")
            )
            whole = self.translator.link(
                piece.chain.sides[0], piece.chain.signs[0], piece.chain.sides[1]
            )
            question = question._replace(solving=solving(line, whole.formula or formula))
        return question

    def excused(self, question: Question, piece: Piece, at: int) -> Question:
        formula = question.link.formula
        if not (formula and is_closed(formula)):
            return question
        loosely = excuses(formula, at + 1 < len(piece.chain.signs))
        marked = any(kind == "UNIT" for kind, _ in piece.chain.sides[at + 1].words)
        if marked or habits.UNIT.match(piece.after):
            loosely += as_converted(formula)
        return question._replace(excuses=question.excuses + loosely)

    def ask(self, piece: Piece, role: Role, first: int = 0) -> dict[int, int]:
        origins = super().ask(piece, role, first)
        self.note(piece, origins.get(0) if role.force == "full" or role is _SOUGHT else None)
        return origins

    def report(self, piece: Piece, role: Role, stop: int | None = None) -> None:
        super().report(piece, role, stop)
        self.note(piece, len(self.record.questions) - 1 if self.voice is _PROBLEM else None)

    def note(self, piece: Piece, origin: int | None) -> None:
        if piece.chain.signs:
            formula = self.translator.links(piece)[0].formula
            single = len(piece.chain.signs) == 1 and formula and origin is not None
            self.line = Line(formula) if single and formula else None

    def derive(self, piece: Piece, origins: dict[int, int], first: int) -> None:
        """A letter given a second value has been reused."""
        formula = self.translator.links(piece)[0].formula
        if formula and not first and _is_value(formula) and not self.voice.concludes:
            letter = formula.args[0]
            earlier = [k.formula for k in self.scope.live() if k.formula.args[:1] == (letter,)]
            if any(_is_value(other) and other != formula for other in earlier):
                self.reuse(letter.name)
        super().derive(piece, origins, first)

    def reuse(self, name: str) -> None:
        """What was known of the letter lapses."""
        scope = self.scope
        scope.bind(name, "chosen", scope.sort(name))
        if not scope.frames:
            scope.known[:] = [known for known in scope.known if name not in letters(known.formula)]

    def probe(self, piece: Piece) -> None:
        """Notes seldom state their ranges, so their ends are not probed."""


def _is_value(formula: Term) -> bool:
    return formula.op == "=" and formula.args[0].op == "symbol" and is_closed(formula.args[1])


def _gaps(sentences: Sequence[Sentence]) -> dict[int | None, str]:
    """The words since the last relation, by where each relation starts; under None, those left."""
    gaps: dict[int | None, str] = {}
    words = ""
    for sentence in sentences:
        for piece in sentence.pieces:
            words += piece.before
            if piece.chain.signs:
                gaps[piece.offset + piece.chain.sides[0].start], words = words, ""
            else:
                words += "¤"
        words += sentence.gaps[-1] + "."
    return gaps | {None: words}
