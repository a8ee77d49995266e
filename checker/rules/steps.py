"""Steps: each has its own label, and cites only steps that come before it."""

from collections.abc import Iterator

from checker.model.document import Block, Citation
from checker.model.finding import Finding
from checker.model.vocabulary import step_number
from checker.resolve.phases import due_phases
from checker.rules.proof import Proof, listing
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import ROOT, SQUARE

RULES = (
    error(
        "duplicate-step",
        "Two steps have the same label, so a citation could mean either.",
        Edit(SQUARE, "[given, F1, choose]\n\n1.2", "[given, F1, choose]\n\n1.1"),
    ),
    error(
        "unknown-step",
        "A tag names a step that the proof does not have.",
        Edit(SQUARE, "step 1.2, F1", "step 1.3, F1"),
    ),
    error(
        "forward-step",
        "A tag cites a later step. A proof that may do so can go in a circle.",
        Edit(SQUARE, "[algebra]", "[step 2.1, algebra]"),
    ),
    error(
        "self-step",
        "A step's tags cite the step itself.",
        Edit(SQUARE, "[algebra]", "[step 1.2, algebra]"),
    ),
    error(
        "unknown-step-in-prose",
        "A step's text names a step that the proof does not have, most often a number left "
        "behind by an edit. Both ends of a range must exist.",
        Edit(SQUARE, "Steps 1.1 and 1.2", "Steps 1.1 and 1.3"),
    ),
    warning(
        "forward-step-in-prose",
        "A step's text names that step or a later one. A road map may; an argument may not.",
        Edit(SQUARE, "Every real", "By step 2.1, every real"),
    ),
    warning(
        "phase-numbering",
        "A label breaks the phase rule. A step stands one phase above the highest step that it "
        "cites, the last step stands alone, and labels count from 1.1 in order and without gaps. "
        "`precheck renumber` repairs this.",
        Edit(SQUARE, "2.1 Steps", "1.3 Steps"),
    ),
    warning(
        "prose-step-untagged",
        "A step's text cites a step that its tag list omits. Only the tags say what a step uses.",
        Edit(ROOT, "[step 1.1, F2]", "[F2]"),
        opt_in=True,
    ),
    warning(
        "step-unused",
        "Nothing cites this step, and it is not the last.",
        Edit(ROOT, "[step 2.1, given", "[given"),
        opt_in=True,
    ),
)


def check(proof: Proof) -> Iterator[Finding]:
    order: dict[str, int] = {}
    for index, step in enumerate(proof.steps):
        if order.setdefault(step.label, index) != index:
            line = proof.line_of(proof.steps[order[step.label]])
            message = f"step {step.label} is already declared on line {line}"
            hint = "give it any unused label, then run `precheck renumber`"
            yield proof.finding("duplicate-step", message, proof.label_span(step), hint)

    used, sound = set(), len(order) == len(proof.steps)
    for index, step in enumerate(proof.steps):
        tagged = {cited.label for cited in step.citations}
        used |= tagged
        looked_ahead = False  # A road map names many steps, and is reported once.
        for cited in step.citations:
            if cited.kind == "step" and order.get(cited.label, index) >= index:
                sound = False
                yield _bad_tag(proof, step, cited, order)
        for cited in step.mentions:
            if cited.kind != "step":
                continue
            used.add(cited.label)
            if cited.label not in order:
                yield _unknown(proof, "unknown-step-in-prose", cited, order)
            elif order[cited.label] >= index:
                if not cited.inside and not looked_ahead:
                    looked_ahead = True
                    which = (
                        "itself" if cited.label == step.label else f"the later step {cited.label}"
                    )
                    message = f"step {step.label} names {which}"
                    hint = "check the number: a step can rest only on earlier ones"
                    yield proof.finding("forward-step-in-prose", message, cited.span, hint)
            elif step.tag_lists and cited.label not in tagged and not cited.inside:
                tagged.add(cited.label)
                message = f"step {step.label} cites step {cited.label}, but its tags do not"
                hint = f"add step {cited.label} to the tags"
                yield proof.finding("prose-step-untagged", message, cited.span, hint)

    for step in proof.steps[:-1]:
        if step.label not in used:
            hint = "cite it in the step that relies on it, or remove it"
            message = f"nothing cites step {step.label}"
            yield proof.finding("step-unused", message, proof.label_span(step), hint)
    if sound:  # Otherwise the phases are wrong only because a citation is.
        yield from _check_phases(proof)


def _unknown(proof: Proof, rule: str, cited: Citation, order: dict[str, int]) -> Finding:
    hint = f"the steps are {listing(order, most=30)}"
    return proof.finding(rule, f"there is no step {cited.label}", cited.span, hint)


def _bad_tag(proof: Proof, step: Block, cited: Citation, order: dict[str, int]) -> Finding:
    if cited.label not in order:
        return _unknown(proof, "unknown-step", cited, order)
    hint = "a step can rest only on earlier ones"
    if cited.label == step.label:
        return proof.finding("self-step", f"step {step.label} cites itself", cited.span, hint)
    message = f"step {step.label} cites the later step {cited.label}"
    return proof.finding("forward-step", message, cited.span, hint)


def _check_phases(proof: Proof) -> Iterator[Finding]:
    before = (0, 0)
    for step, due in zip(proof.steps, due_phases(proof.steps), strict=True):
        number = step_number(step.label)
        if number[0] != due:
            why = "as the last step" if step is proof.steps[-1] else "by what it cites"
            message = f"step {step.label} belongs in phase {due}, {why}"
        elif number not in ((before[0], before[1] + 1), (before[0] + 1, 1)):
            after = "follow step {}.{}".format(*before) if before[0] else "be the first step"
            message = f"step {step.label} cannot {after}"
        else:
            before = number
            continue
        hint = "run `precheck renumber`"
        yield proof.finding("phase-numbering", message, proof.label_span(step), hint)
        return  # One renumbering mends all that follows from it.
