"""Finds the questions of a document: which blocks lend what to which."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from checker.claims import phrases
from checker.claims.instances import unknowns
from checker.claims.links import Translator
from checker.claims.questions import Poser, Question
from checker.claims.roles import Role, assumed
from checker.claims.scope import Known, Scope
from checker.claims.sentences import Sentence, sentences_of
from checker.claims.subject import survey
from checker.claims.walk import Voice, Walk
from checker.model.claim import Conventions
from checker.model.document import Block, Document, Result
from checker.model.problem import Problem
from checker.model.term import free_symbols

_OWN = ("statement", "given", "goal", "step", "proof")
_FALSE_SECTIONS = ("statement refuted", "false statement", "open problem")
_FALSE_KINDS = ("false-statement", "open-problem", "conjecture")
_SUPPOSING = frozenset({"assume-contra", "assume-hyp", "assume-case", "ih"})
_REMARK = Role("calculation", "a remark may rest on conditions that it does not state")


class Inquiry(NamedTuple):
    document: Document
    questions: tuple[Question, ...]

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(dict.fromkeys(p for question in self.questions for p in question.problems))


def pose(document: Document, conventions: Conventions) -> Inquiry:
    questions: list[Question] = []
    for result in document.results:
        _Reading(document, result, conventions, questions).run()
    return Inquiry(document, tuple(questions))


class _Reading:
    def __init__(
        self,
        document: Document,
        result: Result,
        conventions: Conventions,
        questions: list[Question],
    ) -> None:
        macros = conventions.macros + document.macros
        self.result = result
        self.passages = [
            (block, sentences_of(document.text, block, macros)) for block in result.blocks
        ]
        own = [s for block, found in self.passages if block.kind in _OWN for s in found]
        quoted = [s for block, found in self.passages if block.kind not in _OWN for s in found]
        notes = document.form in ("notes", "latex")
        subject = survey(own or quoted, quoted if own else (), result.title, conventions, notes)
        self.poser = Poser(subject)
        self.walk = Walk(Translator(subject), self.poser, questions)
        self.base = Scope()
        self.steps: dict[str, Scope] = {}
        self.facts: dict[str, list[Known]] = {}

    def run(self) -> None:
        statement = self.base.branch()
        for block, sentences in self.passages:
            if block.kind == "statement":
                self.statement(block, sentences, statement)
        self.lend(statement)
        for block, sentences in self.passages:
            if block.kind == "given":
                self.walk.block(
                    block,
                    sentences,
                    self.base,
                    Voice("given", "let", assumed("given")._replace(binding=True), given=True),
                )
                self.settle(self.base)
        self.poser.introduced.clear()
        for block, sentences in self.passages:
            if block.kind == "fact":
                self.fact(block, sentences)
            elif block.kind == "step":
                self.step(block, sentences)
            elif block.kind not in ("statement", "given"):
                scope = Scope()
                scope.murky = True
                role = (
                    assumed("what is to be proved")
                    if block.kind in ("goal", "technique")
                    else _REMARK
                )
                self.walk.block(block, sentences, scope, Voice("remark", role=role))

    def is_false(self, block: Block) -> bool:
        return self.result.kind in _FALSE_KINDS or block.section.lower() in _FALSE_SECTIONS

    def statement(self, block: Block, sentences: Sequence[Sentence], scope: Scope) -> None:
        voice = Voice("statement", concludes=True)
        if self.is_false(block):
            voice = voice._replace(role=assumed("stated in order to be refuted"))
        elif self.result.kind in ("definition", "algorithm", "remark"):
            voice = voice._replace(role=_REMARK)
        self.walk.block(block, sentences, scope, voice)
        for frame in list(scope.frames):
            if frame.used and frame in scope.frames:
                scope.close(frame)

    def lend(self, statement: Scope) -> None:
        """A proof may use its statement's hypotheses and definitions, never its conclusions."""
        base = self.base
        base.constrained = statement.constrained | self.walk_conditioned(statement)
        if any(self.is_false(block) for block, _ in self.passages if block.kind == "statement"):
            base.constrained |= statement.bindings.keys()
            return
        for frame in statement.frames[:1]:
            statement.close(frame)
        base.bindings = dict(statement.bindings)
        base.known = [known for known in statement.known if statement.is_live(known)]
        base.plain = not statement.bindings or statement.plain

    def walk_conditioned(self, statement: Scope) -> set[str]:
        """The letters on which some part of the statement puts a condition."""
        found: set[str] = set()
        held = {known.formula for known in statement.known if not known.guards}
        for question in self.walk.questions:
            formula = question.link.formula
            if (
                formula
                and question.role.why in ("a condition", "supposed", "the range of a variable")
                and formula not in held
            ):
                found |= (
                    free_symbols(formula)
                    if question.span.start >= self.result.span.start
                    else set()
                )
        return found

    def settle(self, scope: Scope) -> None:
        """What the Given line supposes holds throughout."""
        for frame in list(scope.frames):
            if frame.mood == "suppose":
                scope.murky |= frame.vague
                scope.frames.remove(frame)
            elif frame in scope.frames:
                scope.close(frame)

    def fact(self, block: Block, sentences: Sequence[Sentence]) -> None:
        scope = self.base.branch()
        scope.murky = True
        start, bindings = len(scope.known), dict(scope.bindings)
        outer = scope.open("fact")
        role = Role("calculation", "a cited fact")
        quoting = any(
            phrases.QUOTING.search(sentence.text) and not sentence.pieces for sentence in sentences
        )
        if (
            quoting
            or any("claim" in sentence.text[:40] for sentence in sentences[:1])
            and self.result.kind in (*_FALSE_KINDS, "counterexample")
        ):
            role = assumed("a cited fact")
        self.walk.block(block, sentences, scope, Voice(block.label, role=role, quoted=True))
        scope.close(outer)
        lent = []
        for known in scope.known[start:]:
            stamps = [
                (n, s) for n, s in known.stamps if n not in bindings or bindings[n].serial != s
            ]
            defines = known.kind == "definition" and bool(known.bound)
            if known.kind == "condition" or any(
                scope.bindings.get(n, bindings.get(n)) is None
                or scope.bindings[n].status != "defined"
                or n in free_symbols(known.formula)
                for n, _ in stamps
            ):
                continue
            applied = [term for term in unknowns(known.formula) if term.args]
            if not applied:
                continue
            taken = {name for name, _ in known.bound}
            general = sorted(
                {name for term in applied for name in free_symbols(term)} - taken - bindings.keys()
            )
            kept = tuple(stamp for stamp in known.stamps if stamp not in stamps)
            lent.append(
                replace(
                    known,
                    stamps=kept,
                    bound=known.bound + tuple((n, None) for n in general),
                    origin=None,
                    firm=defines and known.firm,
                )
            )
        self.facts[block.label] = lent

    def step(self, block: Block, sentences: Sequence[Sentence]) -> None:
        tags = {tag.word for tag in block.tags}
        citations = (*block.citations, *block.mentions)
        cited = [
            self.steps[c.label] for c in citations if c.kind == "step" and c.label in self.steps
        ]
        joins = any(tag.startswith(("discharge", "cases")) for tag in tags)
        scope = self.base.branch(list(dict.fromkeys(cited)), joins)
        present = {known.serial for known in scope.known}
        facts = dict.fromkeys(c.label for c in citations if c.kind == "fact")
        scope.known[:0] = [
            k for name in facts for k in self.facts.get(name, ()) if k.serial not in present
        ]
        scope.doubted |= "assume-contra" in tags
        voice = Voice(f"step {block.label}")
        spelled = any(
            cue.lastgroup in ("suppose", "if")
            for s in sentences[:1]
            for cue in phrases.CUE.finditer(s.text)
        )
        if tags & _SUPPOSING and not spelled:
            # The tag supposes what the words do not: "Base case", "x > 0 here".
            scope.obscure(scope.open("suppose"))
            voice = voice._replace(role=Role("calculation", "its step opens an assumption"))
        self.walk.block(block, sentences, scope, voice)
        self.export(scope)
        self.poser.introduced |= scope.bindings.keys()
        self.steps[block.label] = scope

    def export(self, scope: Scope) -> None:
        """Close what ends with the step, and leave in force what the steps that cite it go on with."""
        while scope.frames:
            frame = scope.frames[0]
            chooses = any(
                b.serial > frame.serial
                and name not in frame.shadowed
                and "_" not in name
                and b.status != "free"
                and not any(name in f.shadowed for f in scope.frames)
                for name, b in scope.bindings.items()
            )
            stays = (
                frame.mood == "suppose"
                and not self.walk.supposed
                or (frame.mood in ("each", "for") and chooses)
            )
            if not stays:
                scope.close(frame)
                return
            scope.leave_open(frame)
