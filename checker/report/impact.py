"""What rests on some results, as text and as JSON."""

from collections.abc import Iterator, Sequence

from checker.report.text import Line, counted
from checker.resolve.impact import Affected


def as_json(changed: Sequence[str], affected: Sequence[Affected]) -> dict[str, object]:
    rows = [
        {"id": one.id, "path": one.path, "distance": one.distance, "via": one.via}
        | {
            "quotations": [
                {"kind": kind, "label": label, **place._asdict(), "source": source, "steps": steps}
                for kind, label, place, source, steps in one.quotations
            ]
        }
        for one in affected
    ]
    return {"version": 1, "changed": changed, "affected": rows}


def as_lines(changed: Sequence[str], affected: Sequence[Affected], every: bool) -> Iterator[Line]:
    if not changed:
        yield ["No statement has changed."]
        return
    direct = [one for one in affected if one.distance == 1]
    indirect = affected[len(direct) :]
    for one in direct:
        yield [(one.id, "bold"), ("" if one.quotations else f"  depends on {one.via}", "dim")]
        for kind, label, place, source, steps in one.quotations:
            name = f"fact [{label}]" if kind == "fact" else f"step {label}"
            quoted = f" on {source}" if changed[1:] else ""
            cited = f" → step{'s' * (len(steps) > 1)} {', '.join(steps)}" if steps else ""
            where = f"  {one.path}:{place.line}:{place.column}"
            yield ["  → ", (name, "cyan"), quoted, cited, (where, "dim")]
    for one in indirect if every else ():
        yield [one.id, (f"  at distance {one.distance}, through {one.via}", "dim")]
    facts = sum(quotation.kind == "fact" for one in direct for quotation in one.quotations)
    subject = ", ".join(changed) if len(changed) < 4 else counted(len(changed), "result")
    yield from [[]] * bool(affected)
    yield [
        (subject, "bold"),
        f" · quoted in {counted(facts, 'fact')} · {counted(len(direct), 'direct user')}",
        f" · {len(indirect):,} indirect" + " (--all lists them)" * (bool(indirect) and not every),
    ]
