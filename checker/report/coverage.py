"""How far the checker reaches into a body of proofs, and what stops it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from checker.model.claim import VERDICTS
from checker.model.report import Report
from checker.report.summary import VERDICT_STYLES
from checker.report.text import Line


class Coverage(NamedTuple):
    """Counts of claims; but for the verdicts, the commonest first."""

    verdicts: dict[str, dict[str, int]]  # In "all" sections, in "steps", in "algebra" steps.
    methods: dict[str, int]  # Of proved claims.
    reasons: dict[str, int]  # Of open claims.
    notation: dict[str, int]
    examples: dict[str, str]  # A place for each piece of notation.


def coverage(report: Report, algebra_only: bool) -> Coverage:
    verdicts = {
        scope: dict.fromkeys(map(str, VERDICTS), 0) for scope in ("all", "steps", "algebra")
    }
    methods, reasons, notation = Counter[str](), Counter[str](), Counter[str]()
    examples: dict[str, str] = {}
    for file in report.files:
        for claim in file.claims:
            if algebra_only and not claim.algebra:
                continue
            verdicts["all"][claim.verdict] += 1
            verdicts["steps"][claim.verdict] += claim.step is not None
            verdicts["algebra"][claim.verdict] += claim.algebra
            if claim.verdict == "proved":
                methods[claim.method or "other"] += 1
            elif claim.verdict == "open":
                reasons[claim.cause or "other"] += 1
                if claim.notation:
                    notation[claim.notation] += 1
                    examples.setdefault(claim.notation, f"{file.path}:{claim.place.line}")
    ranked = (dict(counts.most_common()) for counts in (methods, reasons, notation))
    return Coverage(verdicts, next(ranked), next(ranked), next(ranked), examples)


def tables(counts: Coverage, top: int) -> Iterator[Line]:
    titles = {"all": "everywhere", "steps": "in steps", "algebra": "tagged algebra"}
    scopes = {
        titles[scope]: found for scope, found in counts.verdicts.items() if any(found.values())
    }
    yield [("Claims  " + "".join(f"{title:>17}" for title in scopes), "bold")]
    for verdict in VERDICTS:
        shares = (_share(found[verdict], sum(found.values())) for found in scopes.values())
        yield [(f"{verdict:<8}", VERDICT_STYLES[verdict]), *shares]
    yield ["total   ", *(f"{sum(found.values()):>10,}{'':7}" for found in scopes.values())]
    yield from _ranking("Proved, by method", counts.methods, top, {})
    yield from _ranking("Open, by reason", counts.reasons, top, {})
    yield from _ranking("Notation that was not read", counts.notation, top, counts.examples)


def _ranking(
    title: str, counts: Mapping[str, int], top: int, examples: Mapping[str, str]
) -> Iterator[Line]:
    if not counts:
        return
    yield from ([], [(title, "bold")])
    rows, total = list(counts.items()), sum(counts.values())
    for name, count in rows[:top]:
        yield [_share(count, total), f"  {name:<20} ", (examples.get(name, ""), "dim")]
    if rest := rows[top:]:
        yield [_share(sum(count for _, count in rest), total), (f"  {len(rest)} others", "dim")]


def _share(count: int, total: int) -> str:
    return f"{count:>10,}{count / total:>7.1%}"
