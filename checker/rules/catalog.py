"""Every rule by name."""

from checker.rules import (
    changes,
    declarations,
    dependencies,
    facts,
    formulas,
    front,
    latex,
    names,
    pages,
    quotations,
    ranges,
    runs,
    shape,
    steps,
    strategies,
    tags,
    verdicts,
)
from checker.rules.rule import Rule

SUBJECTS: dict[str, tuple[Rule, ...]] = {
    "Claims": verdicts.RULES,
    "Formulas": formulas.RULES,
    "Front matter": front.RULES,
    "The shape of a proof": shape.RULES,
    "Facts": facts.RULES + quotations.RULES,
    "Steps": steps.RULES + ranges.RULES,
    "Tags and strategies": tags.RULES + strategies.RULES,
    "Names and links": names.RULES + declarations.RULES,
    "Dependencies": dependencies.RULES,
    "Pages": pages.RULES,
    "Notes and papers": latex.RULES,
    "Changes and stamps": changes.RULES,
    "Files and comments": runs.RULES,
}
RULES: dict[str, Rule] = {rule.name: rule for rules in SUBJECTS.values() for rule in rules}
