"""Times other formula checkers, in an environment of their own, on links from real proofs."""

import json
import subprocess
from pathlib import Path

from benchmarks.timing import Command

NAMES = ("math-verify", "latex2sympy")
_SAMPLE = 300
_ONE_FORMULA = (
    "from math_verify import parse, verify;assert verify(parse('$(x+1)^2$'), parse('$x^2+2x+1$'))"
)


def one_formula(python: Path) -> Command:
    """Math-Verify on one formula from cold, once it is seen to work."""
    subprocess.run([python, "-c", _ONE_FORMULA], check=True)
    return [python, "-c", _ONE_FORMULA]


def links_a_second(python: Path, shared: Path, peer: str) -> float:
    """Start-up is left out, to the peer's advantage."""
    rows = (shared / "data/cases/claims.jsonl").read_text("utf-8").splitlines()
    rows = [row for row in rows if json.loads(row)["tier"] != "stated"]
    sample = rows[:: max(1, len(rows) // _SAMPLE)]
    command: list[str | Path] = [python, shared / "peer_verdicts.py", "-v", peer]
    lines = subprocess.check_output(command, input="\n".join(sample), encoding="utf-8").splitlines()
    return len(sample) / sum(float(line.split("\t")[1]) for line in lines[:-1])
