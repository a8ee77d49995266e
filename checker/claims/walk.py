"""Walks through one block, sentence by sentence, keeping its scope and raising its questions."""

from collections.abc import Sequence
from dataclasses import replace

from checker.claims import framing, phrases, roles
from checker.claims.asking import WHY, Asker, is_shorthand
from checker.claims.clauses import CONDITIONS, Clause, clauses_of, without_choice
from checker.claims.definitions import Definer
from checker.claims.introductions import Introducer
from checker.claims.links import Link, Translator
from checker.claims.patterns import occurs
from checker.claims.roles import Role, assumed
from checker.claims.scope import Frame, Scope
from checker.claims.sentences import Piece, Sentence, is_range, words_of
from checker.claims.stated import in_words
from checker.claims.terms import is_closed, name_of
from checker.claims.usage import key_of
from checker.claims.voices import Record, Voice
from checker.model.document import Block

_DEFINING = Role("calculation", "it may be part of a definition")
_PREMISE = Role("full", "it may be a premise, not a claim", binding=False)


class Walk(Asker):
    def __init__(
        self, block: Block, scope: Scope, voice: Voice, translator: Translator, record: Record
    ) -> None:
        super().__init__(block, scope, voice, translator, record)
        self.definer = Definer(translator, scope, voice.source, restating=voice.mood == "let")
        self.introducer = Introducer(translator, scope, self.definer)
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
            self.begin()
            start = next(scope.serials)
            pending = self.doubts.cues[self.number] >= 0
            for clause in clauses_of(self.sentence, self.voice.mood):
                framing.leave_brackets(scope, clause.depth)
                if pending and self.doubts.is_past(self.number, clause):
                    self.discharge()
                    pending = False
                self.clause(clause)
            if pending:
                self.discharge()
            if not self.voice.concludes or self.record.hypotheses is None:
                framing.settle(scope, self.voice.settles)
            if self.sentence.pieces and phrases.POINTWISE.search(text):
                framing.leave_point(scope, start)
            following = sentences[self.number + 1 : self.number + 2]
            framing.end_sentence(scope, text, following[0].text if following else "")

    def begin(self) -> None:
        """A new sentence."""
        self.definer.begin(self.sentence)
        self.quoting = False
        self.shifted = bool(self.sentence.pieces and phrases.SHIFTING.search(self.sentence.text))
        for piece in self.sentence.pieces[:1]:
            if phrases.RESTARTING.fullmatch(piece.before) and piece.chain.signs == ("=",):
                self.shifted |= self.definer.restart(self.translator.links(piece)[0].formula)

    def discharge(self) -> None:
        if self.scope.supposing:
            self.scope.discharge()
            self.single_case = False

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
                self.report(piece, assumed("quoted" if self.quoting else WHY[mood]))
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
            self.report(piece, assumed(WHY[clause.mood]))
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
            self.report(piece, assumed(WHY[clause.mood]), count)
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
                words = clause.text.split("¤")[position]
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
            role = assumed(WHY["if"])
        elif piece.chain.signs[0] == "=" or key_of(piece.chain.sides[0].words):
            role = role.within(_PREMISE._replace(force="calculation"))
        self.ask(piece, role)
        self.introducer.assume(
            Clause("if", "", "¤", [piece]), self.scope.open("premise", clause.depth)
        )

    def said(self, piece: Piece, clause: Clause, position: int) -> None:
        """A claim made partly in words: "X has variance 2", "1/n - 1 is negative"."""
        if found := in_words(piece, self.sentence.pieces, self.translator):
            role = self.limited(self.role(piece._replace(after=" "), clause, position), piece)
            if role.force in ("calculation", "full"):
                question = self.question(piece.span(0, 0), None, Link(found), role)
                self.record.questions.append(self.pose(question, piece, 0))

    def assertion(self, piece: Piece, role: Role, first: int = 0) -> None:
        origins = self.ask(piece, role, first)
        role = self.limited(role, piece)
        if role.force in ("full", "calculation"):
            self.probe(piece)
        if role.binding:
            self.derive(piece, origins, first)
        elif not self.voice.concludes:
            self.introducer.constrain(piece)

    def derive(self, piece: Piece, origins: dict[int, int], first: int) -> None:
        """Let later claims rest on an assertion."""
        links = list(enumerate(self.links(piece)))[first:]
        head = links[0][1] if links and not first else Link(None)
        if self.voice.concludes:
            if self.is_data(piece):
                self.definer.define(piece, None, splitting=True)
            return
        sole = None if head.other else head.formula
        if sole and (self.shifted or occurs(phrases.NEW_CURVE, self.sentence.text)):
            self.definer.supersede(sole)
        if sole and self.definer.announce(sole, origins.get(0), self.record.introduced):
            links = links[1:]
        for at, link in [*links, *((-1, link) for link in self.translator.fellow_links(piece))]:
            if link.formula and not (
                link.other or is_shorthand(piece, at) or is_closed(link.formula)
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


def _sets_letters(clause: Clause) -> bool:
    """Is it "with n = 2", which sets a letter, rather than "with 0 ≤ 1 < 3", which states?"""
    chains = [piece.chain for piece in clause.pieces if piece.chain.signs]
    return clause.cue != "(" and any(key_of(c.sides[0].words) or is_range(c) for c in chains)
