"""Where the phase rule puts each step of a proof, whatever the labels are now."""

from collections import Counter
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from checker.model.document import Block
from checker.model.span import Span
from checker.resolve.phases import cited_steps


class UnsettledError(Exception):
    """The steps have no one order. Its arguments are a span and the reason."""


def settled_labels(steps: Sequence[Block]) -> dict[str, str]:
    """Each step's new label by its old one, in the new order."""
    by_label = _by_label(steps)
    closing = next((step for step in reversed(steps) if step.qed), steps[-1])
    needs = {step.label: _tagged(step, by_label, closing) for step in steps if step is not closing}
    _tagged(closing, by_label, closing)
    order, before = list(needs), None
    # Prose that names a later step is a road map, but it is a citation once that step has moved up.
    while order != before:
        before, position = order, {label: index for index, label in enumerate(order)}
        for label, index in position.items():
            named = cited_steps(by_label[label])
            needs[label] |= {other for other in named if position.get(other, index) < index}
        phases = _phases(needs, by_label)
        order = sorted(order, key=phases.__getitem__)
    phases[closing.label] = 1 + max(phases.values(), default=0)
    counts: Counter[int] = Counter()
    labels = {}
    for label in (*order, closing.label):
        counts[phases[label]] += 1
        labels[label] = f"{phases[label]}.{counts[phases[label]]}"
    return labels


def _by_label(steps: Sequence[Block]) -> dict[str, Block]:
    by_label: dict[str, Block] = {}
    for step in steps:
        if by_label.setdefault(step.label, step) is not step:
            reason = f"two steps are labelled {step.label}; give the new one any unused label"
            raise UnsettledError(Span(step.span.start, step.body.start), reason)
    return by_label


def _tagged(step: Block, by_label: dict[str, Block], closing: Block) -> set[str]:
    cited = [citation for citation in step.citations if citation.kind == "step"]
    for _, label, span, *_ in cited:
        if label not in by_label:
            raise UnsettledError(span, f"there is no step {label}")
        if label == closing.label:
            raise UnsettledError(span, f"step {label} ends the proof, so no step can rest on it")
    return {citation.label for citation in cited}


def _phases(needs: dict[str, set[str]], by_label: dict[str, Block]) -> dict[str, int]:
    phases: dict[str, int] = {}
    try:
        for label in TopologicalSorter({k: sorted(v) for k, v in needs.items()}).static_order():
            phases[label] = 1 + max((phases[other] for other in needs[label]), default=0)
    except CycleError as error:
        circle = error.args[1][::-1]
        step = by_label[circle[0]]
        reason = f"steps cite each other in a circle: {' → '.join(circle)}"
        raise UnsettledError(Span(step.span.start, step.body.start), reason) from None
    return phases
