"""Walks through one block, sentence by sentence, keeping its scope and raising its questions."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.claims import phrases
from checker.claims.clauses import CONDITIONS, Clause, Mood, clauses_of
from checker.claims.introductions import Introducer
from checker.claims.links import CLAIM_SIGNS, Link, Translator, is_closed
from checker.claims.questions import Poser, Question
from checker.claims.roles import ASSERTED, Role, assumed, role_of
from checker.claims.scope import Frame, Scope, names
from checker.claims.sentences import Piece, Sentence, is_range, words_of
from checker.claims.subject import key_of
from checker.model.document import Block
from checker.model.span import Span

_DOUBTED = Role("none", "it may be part of an argument by contradiction")
_WHY = {
    "would": "counterfactual",
    "iff": "one side of an equivalence",
    "let": "a definition or a choice",
    "exists": "a property of something chosen",
    "suppose": "supposed",
    "if": "a condition",
}


class Voice(NamedTuple):
    """How a kind of block speaks."""

    source: str
    mood: Mood = "assert"
    role: Role = ASSERTED  # The most that an assertion can be here.
    concludes: bool = False  # Its assertions are what is to be proved, so nothing rests on them.
    quoted: bool = False
    given: bool = False  # It names again the letters of the statement.


class Walk:
    def __init__(self, translator: Translator, poser: Poser, questions: list[Question]) -> None:
        self.translator, self.poser, self.questions = translator, poser, questions
        self.asserted = False

    def block(
        self, block: Block, sentences: Sequence[Sentence], scope: Scope, voice: Voice
    ) -> None:
        self.scope, self.voice = scope, voice
        self.step = block.label if block.kind == "step" else None
        self.algebra = any(tag.word == "algebra" for tag in block.tags)
        self.introducer = Introducer(self.translator, self.poser, scope, voice.source, voice.given)
        self.supposed = 0
        self.asserted = self.asserted and not voice.given
        for number, sentence in enumerate(sentences):
            self.sentence(sentence, sentences[number + 1 :])

    def sentence(self, sentence: Sentence, later: Sequence[Sentence]) -> None:
        scope, text = self.scope, sentence.text
        self.text = text
        self.pieces = sentence.pieces
        self.introducer.exceptional = bool(phrases.EXCEPTION.search(text))
        cues = [cue.start() for cue in phrases.CONTRADICTION.finditer(text)]
        self.absurd_until = cues[-1] if cues else -1
        self.absurd_later = any(phrases.CONTRADICTION.search(s.text) for s in later)
        self.absurd_next = bool(later and phrases.CONTRADICTION.search(later[0].text))
        scope.plain = scope.plain and phrases.PLAIN.issuperset(words_of(text))
        self.turn(text)
        self.quoting = False
        for clause in clauses_of(sentence, self.voice.mood):
            for frame in scope.frames:
                if frame.depth > clause.depth:
                    scope.close(frame)
                    break
            self.clause(clause)
        if (
            cues
            and any(frame.mood in ("if", "suppose") for frame in scope.frames)
            or cues
            and scope.cases
        ):
            scope.discharge()
            self.supposed += 2
        if self.voice.concludes or self.voice.given:
            self.settle()
        self.end_sentence(later[0].text if later else "")

    def settle(self) -> None:
        """What a statement supposes before it asserts anything holds throughout."""
        scope = self.scope
        while scope.frames and not self.asserted:
            frame = scope.frames[0]
            if frame.mood != "suppose" and (
                frame.mood not in ("at", "for") or self.voice.given or frame.depth
            ):
                break
            scope.frames.pop(0)

    def turn(self, text: str) -> None:
        """ "Conversely" and "otherwise" leave one case for another, which they do not spell out."""
        if turn := phrases.TURN.search(text[:40]):
            left = [frame for frame in self.scope.frames if frame.mood in ("if", "suppose")]
            if left:
                self.scope.close(left[0])
                self.supposed += 1
            if turn[0] != "conversely":
                self.scope.obscure(self.scope.open("suppose"))

    def end_sentence(self, following: str) -> None:
        """An "if" ends with its sentence, but what comes next may still be under it."""
        scope = self.scope
        for frame in scope.frames:
            if (
                frame.mood in ("premise", "at")
                and (frame.used or frame.mood == "premise")
                or frame.depth
            ):
                scope.close(frame)
                break
            if frame.mood == "if" and frame.used and not phrases.CONTINUATION.match(following):
                scope.close(frame)
                if following:
                    scope.obscure(scope.open("if"))
                break
        self.introducer.soften()

    def clause(self, clause: Clause) -> None:
        scope = self.scope
        mood = clause.mood
        self.quoting = self.quoting or (
            mood in ("let", "exists")
            and bool(phrases.QUOTING.search(clause.text))
            and bool(clause.pieces)
        )
        frame = None
        if mood in CONDITIONS and mood != "with" or mood == "suppose":
            frame = self.frame_for(clause)
        asides: list[Clause] = []
        inner: Frame | None = None
        for condition in reversed(clause.conditions):
            if condition.mood == "with" and not self.is_condition(condition):
                asides.append(condition)
                continue
            opened = scope.open(condition.mood, clause.depth)
            inner = inner or opened
            self.conditions(condition, opened)
        if frame is not None:
            self.conditions(clause, frame)
        elif mood in ("would", "iff") or self.quoting and mood != "assert":
            for piece in clause.pieces:
                self.report(piece, assumed(_WHY.get(mood, "quoted")))
                self.introducer.constrain(piece)
        elif mood in ("let", "exists") or (mood == "with" and self.is_condition(clause)):
            for piece, defines in self.introducer.introduce(clause):
                self.report(piece, assumed(_WHY.get(mood, _WHY["let"])), 1 if defines else None)
                if defines:
                    self.assertion(piece, Role("calculation", "it may be part of a definition"), 1)
        else:
            self.assertions(clause)
        if inner is not None:
            scope.close(inner)
        for aside in asides:
            aside.end = max(aside.end, clause.end)
            self.assertions(aside)

    def is_condition(self, clause: Clause) -> bool:
        """Is it "with n = 2", which sets a letter, rather than "with 0 ≤ 1 < 3", which states?"""
        chains = [piece.chain for piece in clause.pieces if piece.chain.signs]
        return clause.cue != "(" and any(key_of(c.sides[0].words) or is_range(c) for c in chains)

    def frame_for(self, clause: Clause) -> Frame:
        scope = self.scope
        if clause.resumed and scope.frames and scope.frames[-1].mood == clause.mood:
            return scope.frames[-1]
        letters = {name for piece in clause.pieces for name in self.introducer.letters(piece)}
        for frame in scope.frames:
            ours = {name for guard in frame.guards for name in names(guard)} | frame.shadowed.keys()
            if clause.mood == "suppose":
                rival = (
                    frame.mood in ("suppose", "if")
                    and frame.used
                    and not phrases.ADDITION.search(self.text)
                )
            elif frame.mood == "if":
                nested = not clause.fresh and frame.serial > self.sentence_start and not frame.used
                rival = (
                    not nested
                    and (clause.mood == "if" or bool(letters & ours and clause.fresh))
                    and (frame.used or frame.vague)
                )
            else:
                subject = frame.shadowed.keys() or ours
                rival = (
                    frame.mood in CONDITIONS
                    and clause.mood != "if"
                    and frame.used
                    and bool(letters & subject)
                )
                rival = rival and (
                    self.introducer.subjects(clause) & subject != set() or frame.vague
                )
                rival = rival or (
                    frame.mood in CONDITIONS and frame.vague and not frame.shadowed and frame.used
                )
            if rival or (frame.mood == "premise" and clause.fresh):
                self.supposed += frame.mood == "suppose"
                scope.close(frame)
                break
        return scope.open(clause.mood, clause.depth)

    sentence_start = 0

    def conditions(self, clause: Clause, frame: Frame) -> None:
        for piece in clause.pieces:
            self.report(piece, assumed(_WHY.get(clause.mood, "the range of a variable")))
        self.introducer.assume(clause, frame)

    def assertions(self, clause: Clause) -> None:
        scope = self.scope
        if clause.pieces or len(clause.text.split()) > 1:
            for frame in scope.frames:
                frame.used = True
            self.asserted |= self.voice.concludes and clause.cue == "then"
        for position, piece in enumerate(clause.pieces):
            if not piece.chain.signs:
                self.introducer.mention(piece)
                continue
            role = role_of(piece, clause, position)
            self.asserted |= self.voice.concludes
            if self.quoting:
                role = Role("none", "it may be quoted or sought, not stated", binding=False)
            if role.force != "assumed" and clause.governed:
                role = Role(
                    min(role.force, "calculation", key=_weakness),
                    "a later condition may govern it",
                    binding=False,
                )
            if role.force != "assumed" and self.is_doubted(clause, piece):
                role = _DOUBTED._replace(binding=role.binding)
            if self.is_premise(piece, clause):
                self.assertion(
                    piece,
                    role._replace(
                        binding=False,
                        force=min(role.force, "calculation", key=_weakness)
                        if key_of(piece.chain.sides[0].words) or piece.chain.signs[0] == "="
                        else role.force,
                    ),
                )
                self.introducer.assume(
                    Clause("if", "", "¤", [piece]), scope.open("premise", clause.depth)
                )
            elif piece.chain.signs[0] == ":=" and role.binding:
                self.introducer.introduce(Clause("let", "put", "¤", [piece]))
                self.assertion(piece, role, 1)
            else:
                self.assertion(piece, role)

    def is_premise(self, piece: Piece, clause: Clause) -> bool:
        """In "A gives B", A may be known or only supposed."""
        if clause.cue in ("since", "because", "from", "using") or not phrases.PREMISE.match(
            piece.after
        ):
            return False
        if phrases.OPERATING.search(piece.before):
            return False
        last = piece is self.pieces[-1]
        return (
            not last
            and len(piece.after.split()) < 6
            and not all(
                link.formula and is_closed(link.formula) for link in self.translator.links(piece)
            )
        )

    def is_doubted(self, clause: Clause, piece: Piece) -> bool:
        """May this be a false consequence, drawn on the way to a contradiction?"""
        if clause.cue.startswith("contra"):
            return False
        if clause.end - len(clause.text) <= self.absurd_until:
            return True
        scope = self.scope
        supposing = (
            scope.doubted
            or scope.cases
            or any(f.mood in ("if", "suppose", "premise") for f in scope.frames)
        )
        return bool(supposing and self.absurd_later) or (
            self.absurd_next and piece is self.pieces[-1]
        )

    def assertion(self, piece: Piece, role: Role, first: int = 0) -> None:
        voice, scope = self.voice, self.scope
        if _weakness(voice.role.force) < _weakness(role.force):
            role = voice.role._replace(binding=role.binding and voice.role.binding)
        if scope.doubted and role.force == "full":
            role = role._replace(force="calculation", why=_DOUBTED.why)
        links = self.links(piece)
        origins: list[int | None] = []
        for at, link in enumerate(links):
            sign = piece.chain.signs[at]
            if at < first or not self.is_claim(piece, at):
                origins.append(None)
                continue
            # In "x > 0 ≠ 0" the last sign speaks of x.
            shorthand = sign == "!=" and 0 < at == len(links) - 1 and role.force != "assumed"
            own = (
                Role("none", "the last sign of the chain may speak of its first side")
                if shorthand
                else role
            )
            question = self.question(piece, at, link, own)
            if not (
                voice.quoted and link.formula and any(term.args for term in self.unknowns(link))
            ):
                question = self.poser.pose(question, scope, scope.plain)
            origins.append(len(self.questions))
            self.questions.append(question)
        if role.binding:
            self.introducer.derive(piece, links, origins, first, voice.concludes)
        elif not voice.concludes:
            self.introducer.constrain(piece)

    def unknowns(self, link: Link):  # type: ignore[no-untyped-def]
        from checker.claims.instances import unknowns

        return unknowns(link.formula)

    def links(self, piece: Piece) -> list[Link]:
        """A congruence with no modulus borrows the next one of its sentence."""
        chain = piece.chain
        if chain.modulus is None and "≡" in chain.signs:
            later = (p.chain.modulus for p in self.pieces if p.offset >= piece.offset)
            if modulus := next(filter(None, later), None):
                lent = self.translator.links(piece._replace(chain=chain._replace(modulus=modulus)))
                return [link._replace(guessed=True) for link in lent]
        return self.translator.links(piece)

    def is_claim(self, piece: Piece, at: int) -> bool:
        sides, signs, modulus = piece.chain
        if signs[at] == "≡" and not (modulus or self.poser.subject.modular):
            return False  # "Identically equal".
        return (
            signs[at] in CLAIM_SIGNS
            and not piece.nested
            and bool(sides[at].words and sides[at + 1].words)
        )

    def report(self, piece: Piece, role: Role, stop: int | None = None) -> None:
        for at, link in enumerate(self.links(piece)[:stop]):
            if self.is_claim(piece, at):
                self.questions.append(self.question(piece, at, link, role))

    def question(self, piece: Piece, at: int, link: Link, role: Role) -> Question:
        sides, signs, modulus = piece.chain
        span = piece.span(at, at + 1)
        if modulus and at == len(signs) - 1:
            span = Span(span.start, piece.offset + modulus.end)
        sign = Span(piece.offset + sides[at].end, piece.offset + sides[at + 1].start)
        return Question(span, sign, self.step, self.algebra, link, role, quoted=self.voice.quoted)


def _weakness(force: str) -> int:
    return ("assumed", "none", "calculation", "full").index(force)
