"""The phase rule: a step stands one phase above the highest step that it cites."""

from collections.abc import Sequence

from checker.model.document import Block
from checker.model.vocabulary import step_number


def cited_steps(step: Block) -> set[str]:
    """The steps that fix its phase: those of its tags, and those that its prose names singly."""
    cited = (*step.citations, *step.mentions)
    return {one.label for one in cited if one.kind == "step" and not one.plural}


def due_phases(steps: Sequence[Block]) -> list[int]:
    """The phase that each step should have, if the labels of the others are right."""
    earlier: dict[str, int] = {}
    phases = []
    for step in steps[:-1]:
        phases.append(1 + max([earlier.get(label, 0) for label in cited_steps(step)], default=0))
        earlier[step.label] = step_number(step.label)[0]
    return [*phases, 1 + max(earlier.values(), default=0)] if steps else []
