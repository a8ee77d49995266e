"""Compares each fact of a result with the statements that it links."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from checker.model.claim import Conventions
from checker.model.document import Block, Document, Result
from checker.model.finding import Finding
from checker.model.span import Span
from checker.resolve.changes import statement_blocks, wording
from checker.rules.quoting.carrying import Setting
from checker.rules.quoting.conditions import needed_conditions
from checker.rules.quoting.likeness import Renaming, quotes, slips
from checker.rules.quoting.relations import Relation, RelationReader

_SMALLEST_QUOTED = 7  # Nodes; anything shorter may look like its source by chance.
_LONGEST_NOTE = 240
_FALSE_SECTIONS = ("Statement refuted", "False Statement")
_ASSUMES_CHOICE = re.compile(
    r"\W*+Assum(?:e|ing)\W++(?:the\W++)?(?:axiom of )?(?:countable |dependent )?(?:choice|[AD]C\b)",
    re.IGNORECASE,
)
_reader = lru_cache(maxsize=4)(RelationReader)


class Comparison:
    def __init__(self, document: Document, result: Result, conventions: Conventions) -> None:
        self.document, self.reader = document, _reader(conventions)
        self.setting = Setting(document, result, self.reader)

    def of_fact(self, fact: Block, documents: Mapping[str, Document]) -> Iterator[Finding]:
        linked = {link.name: documents.get(link.name) for link in fact.links}
        sources = {name: source for name, source in linked.items() if source and _is_true(source)}
        yield from self._choice(fact, sources)
        relations = (
            self.reader.relations(self.document, [fact]) if sources and fact.formulas else []
        )
        quoted = [one for one in relations if one.stated and one.size >= _SMALLEST_QUOTED]
        originals = [
            (name, original)
            for name, source in (sources.items() if quoted else ())
            for original in self.reader.statement(source)
        ]
        # It may come from a source that we cannot see, or translate one into other notation.
        may_differ = len(sources) < len(linked) or "additiv" in wording(self.document, [fact])
        for relation in quoted:
            matches = [(n, one, names) for n, one in originals for names in quotes(relation, one)]
            if not matches and not may_differ:
                yield from self._slip(fact, relation, relations, originals)
            # A definition's range says where its notation is used, not where it is true.
            elif matches and all(sources[n].results[0].kind != "definition" for n, _, _ in matches):
                yield from self._conditions(fact, relation, relations, matches)

    def _slip(
        self,
        fact: Block,
        quoted: Relation,
        others: Sequence[Relation],
        originals: Sequence[tuple[str, Relation]],
    ) -> Iterator[Finding]:
        for name, original in originals:
            if not (original.stated and original.size >= _SMALLEST_QUOTED):
                continue
            # Beside a faithful quotation, a formula that differs is meant to.
            if slips(quoted, original) and not any(quotes(other, original) for other in others):
                message = f"[{fact.label}] differs from the formula of {name}"
                hint = "quote it as it stands, or say how this form follows from it"
                texts = quoted.text, original.text
                yield self._finding("fact-misquoted", message, quoted.span, hint, texts)
                return

    def _conditions(
        self,
        fact: Block,
        quoted: Relation,
        others: Sequence[Relation],
        matches: Sequence[tuple[str, Relation, Renaming]],
    ) -> Iterator[Finding]:
        """A condition is dropped only if one is, however the formula is matched."""
        dropped = []
        for name, original, names in matches:
            missing = [
                needed.text
                for needed in needed_conditions(original)
                if not self.setting.carries(fact, quoted, others, needed, names)
            ]
            if not missing:
                return
            dropped.append((name, original.text, max(missing, key=len)))
        name, formula, condition = dropped[0]
        message = f"{name} states this only for {condition}, which [{fact.label}] does not say"
        hint = "add the condition to the fact, and check it where the fact is used"
        texts = quoted.text, f"{formula}, for {condition}"
        yield self._finding("condition-dropped", message, quoted.span, hint, texts)

    def _choice(self, fact: Block, sources: Mapping[str, Document]) -> Iterator[Finding]:
        for name, source in sources.items():
            opening = wording(source, statement_blocks(source.results[0])[:1])
            if _ASSUMES_CHOICE.match(opening) and not self.setting.names_choice:
                message = f"{name} assumes a choice axiom, which this result never mentions"
                hint = "assume it in the statement and the Given line, or cite a result without it"
                span = next(link.span for link in fact.links if link.name == name)
                texts = wording(self.document, [fact]), opening
                yield self._finding("condition-dropped", message, span, hint, texts)

    def _finding(
        self, rule: str, message: str, span: Span, hint: str, texts: tuple[str, str]
    ) -> Finding:
        here, source = (t if len(t) <= _LONGEST_NOTE else t[:_LONGEST_NOTE] + " …" for t in texts)
        notes = f"here: {here}", f"source: {source}"
        return Finding(rule, message, self.document.lines.place(span), hint, notes)


def _is_true(source: Document) -> bool:
    """Whether it is a result whose statement is meant to hold."""
    if source.form != "item" or source.results[0].kind in ("false-statement", "counterexample"):
        return False
    return all(block.section not in _FALSE_SECTIONS for block in source.results[0].blocks)
