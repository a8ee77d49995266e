"""Any text gives a document whose spans are in order and in range, never a traceback."""

import random
from itertools import pairwise

import pytest

from checker.readers.page_text import read_page_text
from checker.readers.source import read_source
from checker.resolve import Library, outline
from checker.rules import check_document, check_library
from checker.rules.catalog import RULES
from checker.rules.sample import SAMPLE
from checker.syntax.steps import parse_glued, parse_mention, parse_tag_list

SCRAPS = [
    *"$[]{}\\`|∎:,.*–-&!#\n\r\t\0 İ𝔼²٣",
    *("$$", "[[", "]]", "\n\n", "---\n", "```\n", "<!--", "-->", "QED", "\n## Proof\n", "\n[F2] "),
    *("step ", "steps ", "1.1", "02.10", "\n1.2 ", "F1", "l3", " to ", " of ", "given", "ih"),
    *("assume-case ", "**Given:**", "\ndeps: ", "math:", "\nExample\n", "\nProof\n", "\n2.1F1"),
]
COPY = (
    "LemmaOpen item page\n\nT\n\nStatement\n\n$x$\n\nFacts\n\n[F1]\n\nA.\n\nProof\n\n1.1F1ih∎\n\nB."
)


def damaged(text, chance):
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(len(text) + 1)
        scraps = "".join(chance.choices(SCRAPS, k=chance.randrange(4)))
        text = text[:at] + scraps + text[at + chance.choice((0, 0, 1, 5, 40)) :]
    return text


def assert_sound(document):
    blocks = [block for result in document.results for block in result.blocks]
    assert all(first.span.end <= second.span.start for first, second in pairwise(blocks))
    for block in blocks:
        start, end = block.span
        assert 0 <= start <= block.body.start <= block.body.end == end <= len(document.text)
        parts = block.formulas + block.links + block.mentions + block.citations + block.tags
        for span in [part.span for part in parts] + list(block.skipped):
            assert start <= span.start <= span.end <= end
    sketch = outline(document)
    for finding in check_document(document) + check_library(Library([sketch]), sketch):
        assert finding.rule in RULES
        assert (1, 1) <= finding.place[:2] <= finding.place[2:]


@pytest.mark.parametrize("seed", range(4))
def test_damaged_files(seed):
    chance = random.Random(seed)
    for _ in range(200):
        path, text = chance.choice(list(SAMPLE.items()))
        form = "page" if path.startswith("pages") else "item"
        assert_sound(read_source(path, damaged(text, chance), form, listed=True))
        assert_sound(read_page_text("copy.txt", damaged(COPY, chance)))


def test_the_grammar_takes_any_text():
    chance = random.Random(0)
    for _ in range(2000):
        text = "".join(chance.choices(SCRAPS, k=chance.randrange(6)))
        for parse, line in (
            (parse_tag_list, text),
            (parse_mention, text),
            (parse_glued, "1.1" + text),
        ):
            assert all(0 <= piece.start <= piece.end <= len(line) for piece in parse(line))
