"""Whether a fact, or the result round it, carries a condition that its source needs."""

import re
from collections.abc import Sequence
from functools import cached_property

from checker.model.document import Block, Document, Result
from checker.resolve.changes import wording
from checker.rules.quoting.conditions import implies, is_bound
from checker.rules.quoting.likeness import Renaming
from checker.rules.quoting.relations import Relation, RelationReader

# Conditions in words, or as sets, are taken on trust.
_WORDED = re.compile(
    r"positiv|negativ|non-?zero|nonvanish|at least|at most|distinct|prime|invertible|\bunit|\bodd"
    r"|nonempty|hypothes|condition|defined|suitable|admissible|domain|in range|endpoints"
    r"|eventually|large|small",
    re.IGNORECASE,
)
_NUMBER_SET = r"\s*+(?:\\mathbb\s*+\{?[NZQRC]\}?|[ℕℤℚℝℂ])(?![_^}]|\s*+\\setminus)"
_IN_A_SET = rf"\s*+(?:,\s*+\w\s*+){{0,9}}+(?:\\in(?![a-z])|∈)(?!{_NUMBER_SET})"
_LINK = re.compile(r"\[\[[^][]*+\]\]")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_CHOICE = re.compile(
    r"(?i:choice|zorn|well-ordering|assum\w++ the \w++ lemma)|\b(?:[AD]C|ZFC?)(?![a-zA-Z])"
)


class Setting:
    """What the statement and the Given line of a result hold fixed."""

    def __init__(self, document: Document, result: Result, reader: RelationReader) -> None:
        self.document, self.result, self.reader = document, result, reader
        self.blocks = [block for block in result.blocks if block.kind in ("statement", "given")]

    @cached_property
    def bounds(self) -> list[Relation]:
        return [
            relation
            for block in self.blocks
            for relation in self.reader.relations(self.document, [block])
            if is_bound(relation) and (block.kind == "given" or not relation.stated)
        ]

    @cached_property
    def names_choice(self) -> bool:
        blocks = [b for b in self.result.blocks if b.kind in ("statement", "given", "fact")]
        return bool(_CHOICE.search(wording(self.document, blocks)))

    def carries(
        self,
        fact: Block,
        quoted: Relation,
        others: Sequence[Relation],
        needed: Relation,
        names: Renaming,
    ) -> bool:
        """`others` are all the relations of the fact, and `needed` is in the source's letters."""
        letters = sorted(names[letter] for letter in needed.letters)
        # In "a > 0 gives 1/a > 0" the condition is asserted, but it comes first.
        near = [one for one in others if not one.stated or one.span.end <= quoted.span.start]
        bounds = list(filter(is_bound, near))
        if implies(bounds, needed, names) or _may_bound(self._clause(fact, quoted), letters):
            return True
        if any(is_bound(one) and one.letters == letters for one in quoted.conditions):
            return False  # The fact gives these letters a range of its own.
        return implies(bounds + self.bounds, needed, names) or any(
            _may_bound(wording(self.document, [block]), letters, block.kind == "given")
            for block in self.blocks
            if self._speaks_of(block, letters)
        )

    def _clause(self, fact: Block, quoted: Relation) -> str:
        """The part of the fact between the semicolons round the formula, with the fact's title."""
        text, at = self.document.text, quoted.span.start
        title = text[fact.body.start : fact.formulas[0].outer.start].rpartition(":")[0]
        before, after = text[fact.body.start : at], text[at : fact.body.end]
        return f"{title} {before.rpartition(';')[2]}{after.partition(';')[0]}"

    def _speaks_of(self, block: Block, letters: Sequence[str]) -> bool:
        tex = " ".join(self.document.text[slice(*formula.span)] for formula in block.formulas)
        plain = _COMMAND.sub(" ", tex)
        return any(letter in plain or (not letter.isascii() and plain != tex) for letter in letters)


def _may_bound(text: str, letters: Sequence[str], in_words: bool = True) -> bool:
    # A Greek letter is spelled as a command, so any command may be it.
    spelled = (re.escape(x) if x.isascii() else rf"(?:{x}|{_COMMAND.pattern})" for x in letters)
    if any(re.search(letter + _IN_A_SET, text) for letter in spelled):
        return True
    return in_words and bool(_WORDED.search(_LINK.sub("", text)))
