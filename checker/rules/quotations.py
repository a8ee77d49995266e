"""A fact against its source: it quotes the formula as it stands, with its conditions."""

from collections.abc import Mapping

from checker.model.claim import Conventions
from checker.model.document import Document
from checker.model.finding import Finding
from checker.rules.rule import Edit, warning

_SOURCE = "Source: For $x \\ge -1$, $(1+x)^n \\ge 1+nx$.\nFact: "

RULES = (
    warning(
        "fact-misquoted",
        "A fact's formula is one slip away from a formula of the result that it links, and is "
        "not that formula under any renaming or rearrangement. Both texts are shown.",
        Edit(
            "",
            _SOURCE + r"For $t \ge -1$, $mt+1 \le (1+t)^m$.",
            _SOURCE + r"For $t \ge -1$, $2mt+1 \le (1+t)^m$.",
        ),
    ),
    warning(
        "condition-dropped",
        "A fact quotes a formula that its source states under a condition, such as `k < n` or a "
        "choice axiom, and neither the fact, the Given line nor the statement carries it.",
        Edit(
            "",
            _SOURCE + r"For $t \ge 0$, $(1+t)^m \ge 1+mt$.",
            _SOURCE + r"For real $t$, $(1+t)^m \ge 1+mt$.",
        ),
    ),
)


def check_quotations(
    document: Document, sources: Mapping[str, Document], conventions: Conventions
) -> list[Finding]:
    """`sources` holds the results that the facts link, by the names in `Outline.quotes`.

    Of each source only the kind and the statement are read.
    """
    from checker.rules.quoting.comparison import Comparison  # It loads the formula parser.

    findings: list[Finding] = []
    for result in document.results if document.form == "item" and sources else ():
        comparison = Comparison(document, result, conventions)
        for block in result.blocks:
            if block.kind == "fact" and block.links:
                findings += comparison.of_fact(block, sources)
    return findings
