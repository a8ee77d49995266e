"""Reads a library result: what its statement, Given line, facts and steps lend to each other."""

from collections.abc import Sequence
from dataclasses import replace

from checker.claims import framing, phrases
from checker.claims.links import Translator
from checker.claims.roles import Role, assumed
from checker.claims.scope import Known, Scope
from checker.claims.sentences import Sentence
from checker.claims.terms import letters, name_of, unknowns
from checker.claims.usage import key_of
from checker.claims.voices import Record, Voice
from checker.claims.walk import Walk
from checker.model.document import Block, Result

Passage = tuple[Block, Sequence[Sentence]]

REMARK = Role("calculation", "a remark may rest on conditions that it does not state")
FALSE_KINDS = ("false-statement", "open-problem", "conjecture")
STATEMENT = Voice("statement", settles=("suppose", "at", "for"), concludes=True)
GIVEN = Voice("given", "let", Role("assumed", "given"), settles=("suppose",))
_FALSE_SECTIONS = ("statement refuted", "false statement", "open problem")
_DESCRIPTIVE_KINDS = ("definition", "algorithm", "remark")
_SUPPOSING = frozenset({"assume-contra", "assume-hyp", "assume-case", "ih"})
_FACT = Role("calculation", "a cited fact")


def statement_voice(result: Result, block: Block) -> Voice:
    if result.kind in FALSE_KINDS or block.section.lower() in _FALSE_SECTIONS:
        return STATEMENT._replace(role=assumed("stated without being asserted"))
    return STATEMENT._replace(role=REMARK) if result.kind in _DESCRIPTIVE_KINDS else STATEMENT


class Proof:
    def __init__(self, result: Result, translator: Translator, record: Record) -> None:
        self.result, self.translator, self.record = result, translator, record
        self.base = Scope()
        self.steps: dict[str, Scope] = {}
        self.refuted: set[str] = set()  # Steps on which a contradiction rests.
        self.defined: dict[str, list[tuple[Known, Scope]]] = {}
        self.facts: dict[str, list[Known]] = {}

    def walk(self, passage: Passage, scope: Scope, voice: Voice) -> Walk:
        walk = Walk(passage[0], scope, voice, self.translator, self.record)
        walk.run(passage[1])
        return walk

    def read(self, passages: Sequence[Passage]) -> None:
        self.preview(passages)
        self.statement([passage for passage in passages if passage[0].kind == "statement"])
        for passage in passages:
            if passage[0].kind == "given":
                self.walk(passage, self.base, GIVEN)
                self.base.close(self.base.frames[0] if self.base.frames else None)
        for passage in passages:
            kind = passage[0].kind
            if kind == "fact":
                self.fact(passage)
            elif kind == "step":
                self.step(passage)
            elif kind not in ("statement", "given"):
                scope = Scope()
                scope.murky = True
                role = assumed("what is to be proved") if kind in ("goal", "technique") else REMARK
                self.walk(passage, scope, Voice("remark", role=role, apart=True))

    def preview(self, passages: Sequence[Passage]) -> None:
        """Note what the proof is given, what it derives, and which steps it goes on to refute."""
        for block, sentences in reversed(passages):
            absurd = block.kind == "step" and any(
                phrases.CONTRADICTION.search(s.text) for s in sentences
            )
            if absurd or block.label in self.refuted:
                self.refuted.update(c.label for c in block.citations if c.kind == "step")
            for piece in (piece for sentence in sentences for piece in sentence.pieces):
                words, signs = piece.chain.sides[0].words, piece.chain.signs
                if block.kind == "given" and not signs and key_of(words):
                    self.record.given.add(words[0][1])
                elif block.kind == "step" and signs[:1] == ("=",):
                    term = self.translator.term(piece.chain.sides[0])
                    if (
                        term
                        and term.op in ("symbol", "apply")
                        and all(a.op == "symbol" for a in term.args)
                    ):
                        self.record.derived.add(words[0])

    def statement(self, passages: Sequence[Passage]) -> None:
        """A proof may use its statement's hypotheses and definitions, never its conclusions."""
        scope, asserted = self.base, True
        for passage in passages:
            voice = statement_voice(self.result, passage[0])
            asserted &= voice.role.force != "assumed"
            self.walk(passage, scope, voice)
            scope.close(next((frame for frame in scope.frames if frame.used or frame.vague), None))
        scope.close(scope.frames[0] if scope.frames else None)
        self.drop_asides(scope)
        # The proof of one part of the statement may lean on that part's condition.
        held = {name for k in scope.known if not k.guards for name in letters(k.formula)}
        scope.constrained |= self.record.conditioned - held
        scope.plain = scope.plain or not scope.bindings
        if not asserted:
            self.base = Scope(scope.serials)
            self.base.constrained = scope.constrained | scope.bindings.keys()
            # Only the objects that the Given line takes over from a false claim.
            for known in scope.live():
                name = known.formula.args[0].name if known.kind == "definition" else ""
                if name[:1] in self.record.given:
                    self.base.known.append(known)
                    self.base.bindings |= {
                        n: scope.bindings[n]._replace(status="chosen") for n in known.stamps
                    }

    def drop_asides(self, scope: Scope) -> None:
        """After its conclusion a statement may name new things, but say no more of its own."""
        own = self.record.hypotheses or {}

        def is_aside(known: Known) -> bool:
            if known.serial < self.record.concluded_at:
                return False
            return (
                known.kind != "definition"
                or name_of(known.formula.args[0]).rstrip("0123456789") in own
            )

        if self.record.hypotheses is not None:
            scope.known = [known for known in scope.known if not is_aside(known)]
            scope.constrained |= {
                name for name, b in scope.bindings.items() if name not in own and b.status == "free"
            }
            scope.bindings |= own

    def fact(self, passage: Passage) -> None:
        block, sentences = passage
        scope = self.base.branch()
        scope.murky = True
        start, outer = len(scope.known), scope.open("fact")
        refuted = self.result.kind in (*FALSE_KINDS, "counterexample")
        opening = sentences[0].text[:60] if sentences else ""
        role = assumed(_FACT.why) if refuted and phrases.QUOTING.search(opening) else _FACT
        self.walk(passage, scope, Voice(block.label, role=role, quoted=True, apart=True))
        scope.close(outer)
        lent = (self.general(known, scope) for known in scope.known[start:])
        self.facts[block.label] = [known for known in lent if known]

    def general(self, known: Known, scope: Scope) -> Known | None:
        """A fact's formula, for any value of the letters that the proof has not fixed."""
        ours = self.base.bindings
        applied = [term for term in unknowns(known.formula) if term.args]
        kept = {n: s for n, s in known.stamps.items() if n in ours and ours[n].serial == s}
        local = known.stamps.keys() - kept.keys()
        defined = {
            term.name
            for term in applied
            if term.name in scope.bindings and scope.bindings[term.name].status == "defined"
        }
        if known.kind == "condition" or not applied or local - defined:
            return None
        free = (
            {name for term in applied if term.op == "apply" for name in letters(term)}
            - known.variables
            - ours.keys()
        )
        bound = known.bound + tuple((name, None) for name in sorted(free))
        firm = known.firm and bool(known.bound)
        return replace(known, stamps=kept, bound=bound, origin=None, firm=firm)

    def step(self, passage: Passage) -> None:
        block, sentences = passage
        tags = {tag.word for tag in block.tags}
        cited = dict.fromkeys(c.label for c in (*block.citations, *block.mentions))
        joins = any(tag.startswith(("discharge", "cases")) for tag in tags)
        scope = self.base.branch([self.steps[c] for c in cited if c in self.steps], joins)
        present = {known.serial for known in scope.known}
        scope.known[:0] = [
            k for c in cited for k in self.facts.get(c, ()) if k.serial not in present
        ]
        self.recall(scope)
        scope.doubted |= "assume-contra" in tags
        voice = Voice(f"step {block.label}", refuted_later=block.label in self.refuted)
        if tags & _SUPPOSING and not any(phrases.SUPPOSING.search(s.text) for s in sentences[:1]):
            # The tag supposes what the words do not.
            scope.obscure(scope.open("suppose"))
            voice = voice._replace(role=Role("calculation", "its step opens an assumption"))
        framing.end_step(scope, self.walk(passage, scope, voice).single_case)
        self.record.introduced |= scope.bindings.keys()
        self.steps[block.label] = scope
        for known in scope.live():
            if known.kind == "definition" and known.source == voice.source:
                name = name_of(known.formula.args[0])
                self.defined.setdefault(name, []).append((known, scope))

    def recall(self, scope: Scope) -> None:
        """A letter defined just once is often used without citing the step that defined it."""
        for name, found in self.defined.items():
            (known, source), *others = found
            if others or known.cases or name in scope.bindings or name not in source.bindings:
                continue
            bindings = scope.bindings | {name: source.bindings[name]}
            if all(n in bindings and bindings[n].serial == s for n, s in known.stamps.items()):
                scope.bindings = bindings
                scope.known.append(replace(known, firm=False))
