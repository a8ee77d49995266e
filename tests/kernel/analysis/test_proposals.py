"""SymPy's work on a question is counted alike, whether or not it is a worker's first."""

import subprocess
import sys

COUNTS = """
import sympy
from checker.kernel.analysis import proposals, routines

k = sympy.Symbol("k", integer=True)
for x in sympy.symbols("x y", positive=True):
    print(proposals._counted(routines.series, x**k / sympy.factorial(k), k, 0)[1])
"""


def test_what_sympy_loads_on_first_use_is_not_counted():
    run = subprocess.run([sys.executable, "-c", COUNTS], capture_output=True, check=True)
    first, second = map(int, run.stdout.split())
    assert abs(first - second) < second / 5
