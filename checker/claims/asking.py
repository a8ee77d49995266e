"""Raises the questions and probes of one block, each in the scope of its moment."""

from collections.abc import Sequence
from functools import cached_property

from checker.claims import phrases, roles
from checker.claims.boundaries import probes
from checker.claims.domains import Domains
from checker.claims.links import CLAIM_SIGNS, Link, Translator
from checker.claims.patterns import occurs
from checker.claims.questions import Question, posed
from checker.claims.roles import Force, Role
from checker.claims.scope import Scope
from checker.claims.sentences import Piece, Sentence
from checker.claims.terms import is_closed, may_be_identity, unknowns
from checker.claims.usage import Usage
from checker.claims.voices import Record, Voice
from checker.model.document import Block
from checker.model.span import Span

WHY = {
    "would": "counterfactual",
    "iff": "one side of an equivalence",
    "exists": "a property of something chosen",
    "suppose": "supposed",
    "if": "a condition",
    **dict.fromkeys(("let", "with"), "a definition or a choice"),
    **dict.fromkeys(("each", "for", "at"), "the range of a variable"),
}
# An identity cannot be a range or a choice, so there it is part of the working.
_CALCULATING: dict[str, Force] = {
    **dict.fromkeys((WHY["for"], WHY["exists"], WHY["let"]), "calculation"),
    **dict.fromkeys((WHY["would"], WHY["iff"]), "none"),
}


class Asker:
    # Where the walk through the block has come to.
    doubts: roles.Doubts
    number: int
    sentence: Sentence
    shifted: bool  # The sentence may speak of other circumstances.

    def __init__(
        self, block: Block, scope: Scope, voice: Voice, translator: Translator, record: Record
    ) -> None:
        self.block, self.scope, self.voice = block, scope, voice
        self.translator, self.record = translator, record
        self.domains = Domains(translator.subject, scope)
        self.algebra = any(tag.word == "algebra" for tag in block.tags)

    def limited(self, role: Role, piece: Piece) -> Role:
        role = role.within(self.voice.role)
        if self.sentence.ending == "?" and not occurs(phrases.OPEN_QUESTION, self.sentence.text):
            role = role.within(roles.ASKED)
        doubted = self.scope.doubted or (self.voice.refuted_later and self.scope.supposing)
        return role.within(roles.REDUCTIO) if doubted else role

    def ask(self, piece: Piece, role: Role, first: int = 0) -> dict[int, int]:
        """Raise a question for each link from `first` on; the result gives their numbers."""
        role, questions, origins = self.limited(role, piece), self.record.questions, {}
        for at, link in enumerate(self.links(piece)):
            if at >= first and self.is_claim(piece, at):
                own = role.within(roles.SHORTHAND) if is_shorthand(piece, at) else role
                origins[at] = len(questions)
                questions.append(self.pose(self.linked(piece, at, link, own), piece, at))
        return origins

    def pose(self, question: Question, piece: Piece, at: int) -> Question:
        formula = question.link.formula
        # A fact about unknown functions could only be proved from itself.
        if self.voice.quoted and formula and any(term.args for term in unknowns(formula)):
            return question
        question = question._replace(shifted=True) if self.shifted else question
        return posed(question, self.domains, self.record.introduced)

    def excused(self, question: Question, piece: Piece, at: int) -> Question:
        """With the loose meanings that a calculation may have here. A library allows none."""
        return question

    def probe(self, piece: Piece) -> None:
        if self.voice.apart:
            # A fact or a remark has letters of its own, and must give their ranges itself.
            scope, restricted = self.scope.within_frames(), self.restricted
        else:
            scope, restricted = (
                self.scope,
                self.record.introduced | self.translator.subject.restricted,
            )
        if self.voice.source == "remark" and not scope.bindings:
            return  # A remark that gives no range is quoting a formula, not stating it.
        found = probes(piece, self.translator, Domains(self.translator.subject, scope), restricted)
        # In passing, 1/n or an n-th root is enough to say that n is not 0; an index is not.
        self.record.probes += (p for p in found if p.term.op != "div" or not self.voice.apart)

    @cached_property
    def restricted(self) -> set[str]:
        usage = Usage()
        for sentence in self.doubts.sentences:
            usage.add(sentence)
        return usage.roles.restricted | usage.mentioned

    def links(self, piece: Piece) -> Sequence[Link]:
        """A congruence with no modulus borrows the next one of its sentence."""
        chain = piece.chain
        if chain.modulus is None and "≡" in chain.signs:
            later = (p.chain.modulus for p in self.sentence.pieces if p.offset >= piece.offset)
            if modulus := next(filter(None, later), None):
                lent = self.translator.links(piece._replace(chain=chain._replace(modulus=modulus)))
                return [link._replace(guessed=True) for link in lent]
        return self.translator.links(piece)

    def is_claim(self, piece: Piece, at: int) -> bool:
        sides, signs, modulus = piece.chain
        if signs[at] == "≡" and not (modulus or self.translator.subject.modular):
            return False  # "Identically equal".
        return (
            signs[at] in CLAIM_SIGNS
            and not piece.nested
            and bool(sides[at].words and sides[at + 1].words)
        )

    def report(self, piece: Piece, role: Role, stop: int | None = None) -> None:
        """Links that the text does not assert. A calculation among them is still worth doing."""
        for at, link in enumerate(self.links(piece)[:stop]):
            if not self.is_claim(piece, at):
                continue
            question = self.linked(piece, at, link, role)
            if role.why in _CALCULATING and link.formula and may_be_identity(link.formula):
                sure = is_closed(link.formula) or at > 0
                own = self.limited(
                    Role(_CALCULATING[role.why] if sure else "none", role.why), piece
                )
                if self.doubts.cues[self.number] >= 0 or occurs(phrases.HEDGE, self.sentence.text):
                    own = own.within(roles.QUOTED)
                # In an empty scope, since this link may be among the conditions by now.
                alone = Domains(self.translator.subject, self.scope.letters_only())
                question = posed(question._replace(role=own, otherwise=role.why), alone, ())
                question = self.excused(question, piece, at)
            self.record.questions.append(question)

    def linked(self, piece: Piece, at: int, link: Link, role: Role) -> Question:
        sides, signs, modulus = piece.chain
        span = piece.span(at, at + 1)
        if modulus and at == len(signs) - 1:
            span = Span(span.start, piece.offset + modulus.end)
        sign = Span(piece.offset + sides[at].end, piece.offset + sides[at + 1].start)
        return self.question(span, sign, link, role)

    def question(self, span: Span, sign: Span | None, link: Link, role: Role) -> Question:
        step = self.block.label if self.block.kind == "step" else None
        return Question(
            span, sign, step, self.algebra, link, role, "a cited fact" * self.voice.quoted
        )


def is_shorthand(piece: Piece, at: int) -> bool:
    """In "x > 0 ≠ 0" the last sign speaks of x."""
    return 0 < at == len(piece.chain.signs) - 1 and piece.chain.signs[at] == "!="
