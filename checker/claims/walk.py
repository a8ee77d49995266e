"""Walks through one block, sentence by sentence, keeping its scope and raising its questions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from checker.claims import framing, phrases, roles
from checker.claims.boundaries import Probe, probes
from checker.claims.clauses import CONDITIONS, Clause, Mood, clauses_of, without_choice
from checker.claims.definitions import Definer
from checker.claims.domains import Domains
from checker.claims.introductions import Introducer
from checker.claims.links import CLAIM_SIGNS, Link, Translator
from checker.claims.questions import Question, posed
from checker.claims.roles import Force, Role, assumed
from checker.claims.scope import Binding, Frame, Scope
from checker.claims.sentences import Piece, Sentence, is_range, words_of
from checker.claims.stated import in_words
from checker.claims.terms import is_closed, may_be_identity, name_of, unknowns
from checker.claims.usage import Usage, key_of
from checker.model.document import Block
from checker.model.span import Span
from checker.syntax.chains import Word

_WHY = {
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
    **dict.fromkeys((_WHY["for"], _WHY["exists"], _WHY["let"]), "calculation"),
    **dict.fromkeys((_WHY["would"], _WHY["iff"]), "none"),
}
_DEFINING = Role("calculation", "it may be part of a definition")
_PREMISE = Role("full", "it may be a premise, not a claim", binding=False)


class Voice(NamedTuple):
    """How a kind of block speaks."""

    source: str
    mood: Mood = "assert"
    role: Role = roles.ASSERTED  # The most that an assertion can be here.
    settles: tuple[str, ...] = ()  # Conditions in these moods hold for the whole proof.
    concludes: bool = False  # Its assertions are what is to be proved, so nothing rests on them.
    quoted: bool = False
    apart: bool = False  # It stands outside the argument.
    refuted_later: bool = False  # A step that rests on it reaches a contradiction.


@dataclass
class Record:
    """What the walks through one result have found."""

    questions: list[Question]
    probes: list[Probe]
    introduced: set[str] = field(default_factory=set)  # Letters bound by earlier steps.
    conditioned: set[str] = field(default_factory=set)  # Letters that some condition restricts.
    given: set[str] = field(default_factory=set)  # Letters that the Given line names.
    derived: set[Word] = field(default_factory=set)  # Letters that some step finds a formula for.
    hypotheses: dict[str, Binding] | None = (
        None  # The letters bound when the statement first asserts.
    )
    concluded_at: int = 0


class Walk:
    def __init__(
        self, block: Block, scope: Scope, voice: Voice, translator: Translator, record: Record
    ) -> None:
        self.block, self.scope, self.voice = block, scope, voice
        self.translator, self.record = translator, record
        self.domains = Domains(translator.subject, scope)
        self.definer = Definer(translator, scope, voice.source, restating=voice.mood == "let")
        self.introducer = Introducer(translator, scope, self.definer)
        self.algebra = any(tag.word == "algebra" for tag in block.tags)
        self.single_case = True  # No supposition has been left or refuted.
        self.quoting = False  # The sentence gives a name to a statement.

    def run(self, sentences: Sequence[Sentence]) -> None:
        self.doubts = roles.Doubts(sentences)
        scope = self.scope
        for self.number, self.sentence in enumerate(sentences):
            text = self.sentence.text
            scope.plain = scope.plain and phrases.PLAIN.issuperset(words_of(text))
            scope.doubted |= "reductio" in text
            self.single_case &= not framing.turn(scope, text)
            self.definer.begin(self.sentence)
            self.quoting = False
            pending = self.doubts.cues[self.number] >= 0
            for clause in clauses_of(self.sentence, self.voice.mood):
                framing.leave_brackets(scope, clause.depth)
                if pending and self.doubts.is_past(self.number, clause):
                    pending = self.discharge()
                self.clause(clause)
            if pending:
                self.discharge()
            if not self.voice.concludes or self.record.hypotheses is None:
                framing.settle(scope, self.voice.settles)
            following = sentences[self.number + 1 : self.number + 2]
            framing.end_sentence(scope, following[0].text if following else "")

    def discharge(self) -> bool:
        if self.scope.supposing:
            self.scope.discharge()
            self.single_case = False
        return False

    def clause(self, clause: Clause) -> None:
        scope, mood = self.scope, clause.mood
        if parts := without_choice(clause):
            self.clause(parts[0])
            clause = parts[1]
        if mood in ("let", "exists") and clause.pieces and phrases.NAMING.search(clause.text):
            self.quoting = True
        leading = mood == "suppose" or (mood in CONDITIONS and mood != "with")
        frame = self.frame_for(clause) if leading else None
        asides = [c for c in clause.conditions if c.mood == "with" and not _sets_letters(c)]
        inner = []
        for condition in reversed(clause.conditions):
            if condition not in asides:
                inner.append(scope.open(condition.mood, clause.depth))
                self.conditions(condition, inner[-1])
        if frame is not None:
            self.conditions(clause, frame)
        elif mood in ("would", "iff") or (self.quoting and mood != "assert"):
            for piece in clause.pieces:
                self.report(piece, assumed("quoted" if self.quoting else _WHY[mood]))
                self.introducer.constrain(piece)
        elif mood in ("let", "exists") or (mood == "with" and _sets_letters(clause)):
            self.introductions(clause)
        else:
            self.assertions(clause)
        scope.close(inner[0] if inner else None)
        for aside in asides:
            # "There is no n with ..." denies what follows.
            self.assertions(replace(aside, text=clause.text.replace("¤", "") + aside.text))

    def frame_for(self, clause: Clause) -> Frame:
        scope = self.scope
        if clause.resumed and scope.frames and scope.frames[-1].mood == clause.mood:
            return scope.frames[-1]
        if rival := framing.rival(scope, clause, self.subjects(clause), self.sentence.text):
            self.single_case &= rival.mood != "suppose"
            scope.close(rival)
        return scope.open(clause.mood, clause.depth)

    def subjects(self, clause: Clause) -> set[str]:
        return {
            name_of(term) for piece in clause.pieces for term in self.translator.subjects(piece)
        }

    def conditions(self, clause: Clause, frame: Frame) -> None:
        for piece in clause.pieces:
            self.report(piece, assumed(_WHY[clause.mood]))
            if piece.chain.signs[:1] not in ((), ("∈",)):
                self.record.conditioned.update(map(name_of, self.translator.subjects(piece)))
        self.introducer.assume(clause, frame)

    def introductions(self, clause: Clause) -> None:
        if clause.mood == "exists" and not self.scope.supposing:
            self.conclude()  # That something exists is what is to be proved.
        start = len(self.scope.known)
        for frame in self.scope.frames[-1:] if clause.qualifies else ():
            frame.used = True
        for piece, count in self.introducer.introduce(clause):
            self.report(piece, assumed(_WHY[clause.mood]), count)
            if count < len(piece.chain.signs):
                self.assertion(piece, _DEFINING, count)
            elif piece.chain.signs[:1] in (("=",), (":=",)):
                self.probe(piece)
        if clause.mood == "exists" and self.voice.concludes and not self.scope.supposing:
            self.scope.known[start:] = [
                replace(k, kind="derived") for k in self.scope.known[start:]
            ]

    def conclude(self) -> None:
        """A statement's hypotheses end where it first asserts something."""
        scope, record = self.scope, self.record
        if self.voice.concludes and record.hypotheses is None:
            record.hypotheses, record.concluded_at = scope.outer_bindings(), next(scope.serials)

    def assertions(self, clause: Clause) -> None:
        scope = self.scope
        if clause.pieces or len(clause.text.split()) > 1:
            for frame in scope.frames:
                frame.used = True
            if clause.cue == "then" or any(piece.chain.signs for piece in clause.pieces):
                self.conclude()
        for position, piece in enumerate(clause.pieces):
            if self.introducer.is_new(piece, clause):
                words = "¤".join(clause.text.split("¤")[position : position + 1])
                self.introductions(Clause("let", "", f"{words}¤{piece.after}", [piece]))
            elif not piece.chain.signs:
                self.introducer.mention(piece)
                self.said(piece, clause, position)
            elif piece.chain.signs[0] == ":=":
                self.introductions(Clause("let", "put", "¤", [piece]))
            elif self.is_premise(piece, clause):
                self.premise(piece, clause, self.role(piece, clause, position))
            else:
                self.assertion(piece, self.role(piece, clause, position))

    def role(self, piece: Piece, clause: Clause, position: int) -> Role:
        role = roles.QUOTED if self.quoting else roles.role_of(piece, clause, position)
        if any(self.translator.names(piece) & self.subjects(c) for c in clause.governors):
            role = role.within(roles.GOVERNED)
        return role.within(self.doubts.role(self.number, clause, piece, self.scope.supposing))

    def is_premise(self, piece: Piece, clause: Clause) -> bool:
        """In "A gives B", A may be known or only supposed."""
        if clause.cue in ("since", "because", "from", "using") or not phrases.PREMISE.match(
            piece.after
        ):
            return False
        pieces = self.sentence.pieces
        following = pieces[pieces.index(piece) + 1 :][:1]
        if not (following and following[0].chain.signs) or phrases.OPERATING.search(piece.before):
            return False
        return not all(link.formula and is_closed(link.formula) for link in self.links(piece))

    def premise(self, piece: Piece, clause: Clause, role: Role) -> None:
        role = role.within(_PREMISE)
        if "impl" in piece.after[:6]:
            role = assumed(_WHY["if"])
        elif piece.chain.signs[0] == "=" or key_of(piece.chain.sides[0].words):
            role = role.within(_PREMISE._replace(force="calculation"))
        self.ask(piece, role)
        self.introducer.assume(
            Clause("if", "", "¤", [piece]), self.scope.open("premise", clause.depth)
        )

    def said(self, piece: Piece, clause: Clause, position: int) -> None:
        """A claim made partly in words: "X has variance 2", "1/n - 1 is negative"."""
        if found := in_words(piece, self.sentence.pieces, self.translator):
            role = self.limited(self.role(piece._replace(after=" "), clause, position))
            if role.force in ("calculation", "full"):
                question = self.question(piece.span(0, 0), None, Link(found), role)
                self.record.questions.append(self.pose(question, piece, 0))

    def limited(self, role: Role) -> Role:
        role = role.within(self.voice.role)
        doubted = self.scope.doubted or (self.voice.refuted_later and self.scope.supposing)
        return role.within(roles.REDUCTIO) if doubted else role

    def assertion(self, piece: Piece, role: Role, first: int = 0) -> None:
        origins = self.ask(piece, role, first)
        role = self.limited(role)
        if role.force in ("full", "calculation"):
            self.probe(piece)
        if role.binding:
            self.derive(piece, origins, first)
        elif not self.voice.concludes:
            self.introducer.constrain(piece)

    def ask(self, piece: Piece, role: Role, first: int = 0) -> dict[int, int]:
        """Raise a question for each link from `first` on; the result gives their numbers."""
        role, questions, origins = self.limited(role), self.record.questions, {}
        for at, link in enumerate(self.links(piece)):
            if at >= first and self.is_claim(piece, at):
                own = role.within(roles.SHORTHAND) if _is_shorthand(piece, at) else role
                origins[at] = len(questions)
                questions.append(self.pose(self.linked(piece, at, link, own), piece, at))
        return origins

    def pose(self, question: Question, piece: Piece, at: int) -> Question:
        formula = question.link.formula
        # A fact about unknown functions could only be proved from itself.
        if self.voice.quoted and formula and any(term.args for term in unknowns(formula)):
            return question
        return posed(question, self.domains, self.record.introduced)

    def derive(self, piece: Piece, origins: dict[int, int], first: int) -> None:
        """Let later claims rest on an assertion."""
        links = list(enumerate(self.links(piece)))[first:]
        head = links[0][1] if links and not first else Link(None)
        if self.voice.concludes:
            if self.is_data(piece):
                self.definer.define(piece, None, splitting=True)
            return
        if head.formula and not head.other:
            links = links[
                self.definer.announce(head.formula, origins.get(0), self.record.introduced) :
            ]
        for at, link in [*links, *((-1, link) for link in self.translator.fellow_links(piece))]:
            if link.formula and not (
                link.other or _is_shorthand(piece, at) or is_closed(link.formula)
            ):
                self.scope.derive(link.formula, self.voice.source, origins.get(at))

    def is_data(self, piece: Piece) -> bool:
        """In a statement, "the witness is g(x) = 1/x" names an object; it is not a conclusion."""
        sides, signs, _ = piece.chain
        if signs[0] != "=" or not sides[0].words or sides[0].words[0] in self.record.derived:
            return False
        letter = sides[0].words[0][1]
        if {letter, f"{letter}_"} & self.scope.bindings.keys() or any(
            f.supposes for f in self.scope.frames
        ):
            return False
        table = sides[1].words[:1] and sides[1].words[0][0] == "BEGIN"
        return bool(table or letter in self.record.given or phrases.OBJECT.search(piece.before))

    def probe(self, piece: Piece) -> None:
        if self.voice.apart:
            # A fact or a remark has letters of its own, and must give their ranges itself.
            scope, restricted = self.scope.within_frames(), self.restricted
        else:
            scope, restricted = (
                self.scope,
                self.record.introduced | self.translator.subject.restricted,
            )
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
                own = self.limited(Role(_CALCULATING[role.why] if sure else "none", role.why))
                if self.doubts.cues[self.number] >= 0 or phrases.HEDGE.search(self.sentence.text):
                    own = own.within(roles.QUOTED)
                # In an empty scope, since this link may be among the conditions by now.
                alone = Domains(self.translator.subject, self.scope.letters_only())
                question = posed(question._replace(role=own, otherwise=role.why), alone, ())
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


def _sets_letters(clause: Clause) -> bool:
    """Is it "with n = 2", which sets a letter, rather than "with 0 ≤ 1 < 3", which states?"""
    chains = [piece.chain for piece in clause.pieces if piece.chain.signs]
    return clause.cue != "(" and any(key_of(c.sides[0].words) or is_range(c) for c in chains)


def _is_shorthand(piece: Piece, at: int) -> bool:
    """In "x > 0 ≠ 0" the last sign speaks of x."""
    return 0 < at == len(piece.chain.signs) - 1 and piece.chain.signs[at] == "!="
