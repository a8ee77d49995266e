"""The trusted rules for sums, calculus, trigonometry and probability.

`closed_form` rewrites a term, `lemmas` tells the solver about the atoms that are left, and
`proves` tries the arguments that need a whole comparison. Each rule tests its side conditions,
through `Setting.holds`, and then concludes or declines.
"""

from checker.kernel.analysis.arguments import proves
from checker.kernel.analysis.closing import closed_form, is_entangled
from checker.kernel.analysis.inequalities import lemmas
from checker.kernel.analysis.setting import FalseEverywhereError, Setting

__all__ = ["FalseEverywhereError", "Setting", "closed_form", "is_entangled", "lemmas", "proves"]
