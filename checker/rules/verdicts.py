"""The rules under which verdicts on claims are reported. `checker.claims` finds them."""

from checker.rules.rule import Edit, error, warning
from checker.rules.sample import SQUARE

RULES = (
    error(
        "false-claim",
        "The text asserts a relation that is false: as it stands, against its hypotheses, or at "
        "a point that meets every condition on its variables. The values are shown.",
        Edit("", r"We have $9 = 2 \cdot 4 + 1$.", r"We have $9 = 2 \cdot 4 - 1$."),
    ),
    warning(
        "suspect-claim",
        "A relation has a counterexample and there is reason to believe it, such as being one "
        "slip away from an identity, but the prose may exclude that point.",
        Edit(
            "",
            "Let $t$ be the largest root. Then $(t+1)^2 = t^2+2t+1$.",
            "Let $t$ be the largest root. Then $(t+1)^2 = t^2-2t+1$.",
        ),
    ),
    warning(
        "undefined-term",
        "At a point that the text allows, a term has no value: a denominator is zero, an index "
        "is −1, or a root or logarithm is outside its domain. The point is shown.",
        Edit(
            "",
            "For every integer $n \\ge 1$, put $a_n = 1/n$.",
            "For every integer $n \\ge 0$, put $a_n = 1/n$.",
        ),
    ),
    warning(
        "stated-value",
        "A statement gives a value in words, and the proof derives another.",
        Edit(
            "",
            "The gain has mean $2$.\n\n## Proof\n\n1.1 Its mean is $1+1=2$. [algebra] ∎",
            "The gain has mean $3$.\n\n## Proof\n\n1.1 Its mean is $1+1=2$. [algebra] ∎",
        ),
    ),
    warning(
        "open-claim",
        "A claim in a step tagged `algebra` could not be decided. `--strict` turns this rule on "
        "and makes it an error.",
        Edit(SQUARE, "$(2t+1)^2 = 2(2t^2+2t)+1$", "$f(2t+1) = 2f(t)+1$"),
        opt_in=True,
    ),
    warning(
        "claim-regressed",
        "Under `--since`: a claim that was proved is now open or suspect. `--strict` makes this "
        "an error.",
        Edit("", "Let $x > 0$. Then $|x| = x$.", "Let $x$ be as before. Then $|x| = x$."),
    ),
    warning(
        "claim-abandoned",
        "The worker that was deciding this claim overran its time or memory and was stopped. "
        "The claim stays open, and is tried again on the next run.",
        Edit("", "A calculation in several short links.", "One link that exhausts the solver."),
    ),
)
