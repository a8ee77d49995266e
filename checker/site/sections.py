"""Groups a result's blocks as its page shows them: by section, with facts and steps apart."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from checker.model.document import Block, Citation
from checker.site.prose import Prose, anchor

TAG_MEANINGS = {
    "given": "Uses the hypotheses in the Given line.",
    "algebra": "Routine calculation.",
    "choose": "Picks an object that is known to exist.",
    "construct": "Builds an object.",
    "discharge-construct": "Concludes that the object built is as required.",
    "assume-contra": "Supposes the opposite, to reach a contradiction.",
    "discharge-contradiction": "Concludes from the contradiction.",
    "assume-hyp": "Supposes a hypothesis.",
    "contrapositive-reduce": "Replaces the goal by its contrapositive.",
    "discharge-contrapositive": "Concludes from the contrapositive.",
    "assume-case": "Opens one case.",
    "cases": "Joins the cases.",
    "cases-exhaustive": "Notes that no case is missing.",
    "base": "The base of an induction.",
    "ih": "Supposes the induction hypothesis.",
    "discharge-induction": "Concludes the induction.",
    "suffices": "Replaces the goal by one that implies it.",
}
_LEADS = {"given": "Given", "goal": "Goal", "technique": "Method"}


class Part(NamedTuple):
    """A fact, a step, a paragraph with a lead word, or a run of plain paragraphs."""

    kind: str
    html: Markup
    label: str = ""
    anchor: str = ""
    tags: tuple[Markup, ...] = ()
    qed: bool = False


class Section(NamedTuple):
    heading: Markup
    parts: list[Part]
    is_statement: bool


def sections_of(prose: Prose, blocks: Sequence[Block]) -> Iterator[Section]:
    for heading, group in groupby(blocks, key=lambda block: block.section):
        inside, title = list(group), prose.contents.typesetter.line(heading)
        # A heading that holds a formula or a link is also a block.
        if prose.text[slice(*inside[0].span)].strip() == heading:
            title = prose.render([inside.pop(0)], inline=True)
        parts: list[Part] = []
        for labelled, run in groupby(inside, key=lambda b: bool(b.label) or b.kind in _LEADS):
            if labelled:
                parts += (_labelled(prose, block) for block in run)
            else:
                parts.append(Part("text", prose.render(list(run))))
        is_statement = any(block.kind == "statement" for block in inside)
        yield Section(title, parts, is_statement)


def _labelled(prose: Prose, block: Block) -> Part:
    cited = {citation.label: citation for citation in block.citations}.values()
    tags = [(citation.span, prose.cite(citation, _named(citation))) for citation in cited]
    tags += ((tag.span, _word(prose, tag.word, tag.note)) for tag in block.tags)
    return Part(
        block.kind,
        prose.render([block]),
        block.label or _LEADS[block.kind],
        anchor(block.kind, block.label or block.kind),
        tuple(html for _, html in sorted(tags)),
        block.qed is not None,
    )


def _named(citation: Citation) -> str:
    return f"step {citation.label}" if citation.kind == "step" else citation.label


def _word(prose: Prose, word: str, note: str) -> Markup:
    text = Markup(" ").join(filter(None, [word, prose.contents.typesetter.line(note)]))
    if word == "given" and word in prose.anchors:
        return Markup('<a class="cite" href="#given">{}</a>').format(text)
    if word not in TAG_MEANINGS:
        return Markup("<span>{}</span>").format(text)
    link = Markup('<a href="../guide.html#tag-{}" title="{}">{}</a>')
    return link.format(word, TAG_MEANINGS[word], text)
