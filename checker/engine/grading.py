"""Decides which findings are shown, and how severe they are."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from checker.engine.jobs import Ignore
from checker.engine.options import Options
from checker.engine.settings import ALWAYS_ERRORS, Settings
from checker.model.finding import Finding
from checker.model.report import Graded, Severity
from checker.rules.catalog import RULES

STRICT_ERRORS = ("suspect-claim", "open-claim", "claim-regressed", "claim-abandoned")


@cache
def severities(settings: Settings, options: Options) -> dict[str, Severity]:
    """The rules that are on. The command line is applied after the settings, as in ruff."""
    strict = STRICT_ERRORS if settings.strict or options.strict else ()
    on = {name for name, rule in RULES.items() if not rule.opt_in}
    on |= {name for name, _ in settings.severity} | set(strict)
    for layer in (settings, options):
        on = on if layer.select is None else _expanded(layer.select)
        on = (on | _expanded(layer.extend_select)) - _expanded(layer.ignore)
    graded: dict[str, Severity] = {name: rule.severity for name, rule in RULES.items()}
    graded |= dict(settings.severity) | dict.fromkeys(strict, "error")
    return {name: graded[name] for name in on.union(ALWAYS_ERRORS)}


def _expanded(names: Sequence[str]) -> set[str]:
    return set(RULES if "ALL" in names else names)


def grade(
    findings: Iterable[Finding], levels: dict[str, Severity], ignored: Sequence[str]
) -> tuple[Graded, ...]:
    off = _expanded(ignored).difference(ALWAYS_ERRORS)
    shown = (f for f in findings if f.rule in levels and f.rule not in off)
    graded = (Graded(f.rule, levels[f.rule], f.message, f.place, f.hint, f.notes) for f in shown)
    return tuple(sorted(graded, key=lambda finding: (finding.place, finding.rule, finding.message)))


def silence(
    findings: list[Finding], ignores: Sequence[Ignore], unrun: Iterable[str]
) -> Iterator[Finding]:
    """The findings that no comment covers, and one for each comment that is of no use.

    A comment is given the benefit of the doubt when its rule is one of those `unrun`.
    """
    yield from (f for f in findings if not any(ignore.covers(f) for ignore in ignores))
    for ignore in ignores:
        if ignore.rule not in unrun and not any(map(ignore.covers, findings)):
            message = f"there is no `{ignore.rule}` here to ignore"
            yield Finding("unused-ignore", message, ignore.place, "remove it from the comment")
