"""Prints the table of speed targets, and then the time of every other command and format."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import inputs, peers
from benchmarks.timing import Command, seconds, seconds_and_mebibytes
from checker.engine.launch import cores
from checker.report.formats import FORMATS

PRECHECK = Path(sys.executable).with_name("precheck")
SAMPLE_EVERY = 30  # By default the ten-times row multiplies one result in so many.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True, help="holds data/corpus")
    parser.add_argument("--peers", type=Path, required=True, help="a Python with math-verify")
    parser.add_argument(
        "--ten-times",
        choices=("sample", "whole", "no"),
        default="sample",
        help="multiply a sample of the corpus, or all of it (slow), or leave that row out",
    )
    arguments = parser.parse_args()
    shared, python = arguments.shared.resolve(), arguments.peers.absolute()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["PRECHECK_CACHE_DIR"] = str(Path(scratch, "cache"))
        shutil.copytree(shared / "data/corpus", "corpus", copy_function=shutil.copyfile)
        subprocess.run(["chmod", "-R", "u+w", "corpus"], check=True)
        targets(shared, python, arguments.ten_times)
        others()


def row(work: str, measured: str, target: str, met: bool) -> None:
    print(f"| {work} | {measured} | {target} | {'met' if met else 'MISSED'} |", flush=True)


def beside(unit: Command, name: str, work: str, runs: Iterable[float], most: float) -> None:
    """The unit is timed after each run, since the speed of a shared machine keeps changing."""
    pairs = [(took, seconds(unit, 1)) for took in runs]
    ratio = median(took / own for took, own in pairs)
    measured = f"{median(took for took, _ in pairs):.2f} s = {ratio:.2f} {name}"
    row(work, measured, f"{most} {name}", ratio <= most)


def targets(shared: Path, python: Path, ten_times: str) -> None:
    print(f"{cores()} cores; load {os.getloadavg()[0]:.1f}; U is `python -c 'import sympy'`")
    rates = {name: peers.links_a_second(python, shared, name) for name in peers.NAMES[::-1]}
    took, memory = seconds_and_mebibytes([PRECHECK, "corpus", "--no-cache"])
    after = peers.links_a_second(python, shared, "math-verify")
    rates["math-verify"] = (rates["math-verify"] + after) / 2
    print(*(f"{name}: {rate:.0f} links a second" for name, rate in rates.items()), sep="\n")
    print("\n| Work | Measured | Target | |\n|---|---|---|---|")

    filling = seconds([PRECHECK, "corpus", "--format", "json", "-o", "all.json"], 1)
    links = len(json.loads(Path("all.json").read_bytes())["claims"])
    times = links / took / rates["math-verify"]
    measured = f"{links:,} links in {took:.1f} s = {times:.0f} × Math-Verify; {memory:.0f} MiB"
    row("Every claim, no cache", measured, "30 ×; 1 GiB", times >= 30 and memory < 1024)
    print(f"| The same, filling a cache and writing JSON | {filling:.1f} s | | |")

    in_units = partial(beside, [sys.executable, "-c", "import sympy"], "U")
    structure: Command = [PRECHECK, "corpus", "--structure-only", "--no-cache"]
    in_units("Structure only, no cache", (seconds(structure, 1) for _ in range(11)), 4)
    unchanged = (seconds([PRECHECK, "corpus"], 1) for _ in range(11))
    in_units("Whole library, nothing changed", unchanged, 0.7)
    files = typical_files()
    prose = (seconds([PRECHECK, f], 1, edit(f, "This is worth a remark.")) for f in files)
    in_units("One file, prose edited", prose, 0.7)
    sums = (
        seconds([PRECHECK, f], 1, edit(f, f"For real $u$, $(u+{n})^2 = u^2+{2 * n}u+{n * n}$."))
        for n, f in enumerate(files, 31)
    )
    beside(peers.one_formula(python), "× Math-Verify", "One file, calculation edited", sums, 0.8)
    if ten_times != "no":
        scale(filling if ten_times == "whole" else None)


def typical_files() -> list[Path]:
    """Nine proofs with algebra, evenly spread by name."""
    items = sorted(Path("corpus/items").iterdir())
    proofs = [path for path in items if "algebra]" in path.read_text("utf-8")]
    return proofs[:: max(1, len(proofs) // 9)][:9]


def edit(path: Path, sentence: str) -> Callable[[int], object]:
    """Puts a sentence at the head of the first step."""
    text = path.read_text("utf-8").replace("\n1.1 ", f"\n1.1 {sentence} ", 1)
    return lambda _: path.write_text(text, "utf-8")


def scale(whole: float | None) -> None:
    every = 1 if whole else SAMPLE_EVERY
    inputs.multiply(Path("corpus"), Path("once"), 1, every)
    inputs.multiply(Path("corpus"), Path("tenfold"), 10, every)
    # A sample lacks most of what it cites, and that is not what is being timed.
    options = ["--no-cache", "--format", "json", "--select", "false-claim"]
    once = whole or seconds([PRECHECK, "once", *options], 1)
    took, memory = seconds_and_mebibytes([PRECHECK, "tenfold", *options])
    work = "Ten times the results" + ("" if whole else f" (of one in {every})")
    measured = f"{took:.1f} s = {took / once:.1f} × the time; {memory:.0f} MiB"
    row(work, measured, "12 ×; 2 GiB", took <= 12 * once and memory < 2048)


def others() -> None:
    small = str(typical_files()[0])
    Path("long.md").write_text(inputs.long_proof(200), "utf-8")
    seconds([PRECHECK, "corpus"], 1)
    print("\n| Command, with a warm cache | One file | The corpus |\n|---|---|---|")
    commands = [["check", "--format", name] for name in FORMATS]
    for command in [*commands, ["check", "--verbose"], ["stats"]]:
        times = [seconds([PRECHECK, *command, path], 1) for path in (small, "corpus")]
        print(f"| `{' '.join(command)}` | {times[0]:.2f} s | {times[1]:.2f} s |", flush=True)

    git = ["git", "-C", "corpus", "-c", "user.name=bench", "-c", "user.email=bench@example.org"]
    for words in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "All"]):
        subprocess.run([*git, *words], check=True)
    edit(Path(small), "One more remark.")(0)
    print("\n| Command | Time |\n|---|---|")
    for work, command in {
        "`check --since HEAD`, one file edited": ["check", "corpus", "--since", "HEAD"],
        "`impact`": ["impact", small],
        "A proof of 200 steps and 400 claims, cold": ["long.md"],
        "The same, warm": ["check", "long.md"],
        "`claim`, cold": ["claim", "(a+b)^2 = a^2+2ab+b^2", "--given", "real $a, b$"],
        "`rule`": ["rule", "false-claim"],
    }.items():
        print(f"| {work} | {seconds([PRECHECK, *command], 1):.2f} s |", flush=True)


main()
