"""A worker that hangs, swells, dies or raises costs its own part alone, and says so."""

import os
import signal
import time

import psutil
import pytest

from checker.engine.options import Options
from checker.engine.session import Session

# A solver that proves everything, but for the numbers at which it misbehaves.
SOLVER = """
from checker.engine import attempts
from checker.model.problem import Decision

def decide(problem):
    goal, hoard = repr(problem.goal), []
    if "701" in goal:
        open("spinning", "w").close()
        sum(range(10**15))  # No signal handler can run in this.
    if "702" in goal:
        os._exit(3)
    if "703" in goal:
        raise RecursionError
    if "704" in goal:
        hoard = b"x" * 200_000_000
        sum(range(10**15))
    return Decision("proved", "a stand-in")

sys.modules["checker.search"] = types.SimpleNamespace(decide=decide)
"""
# With no engine left to kill it, a worker is ended by its own alarm: here in a second or so.
HURRIED_ALARM = """
import faulthandler
arm, alarms = faulthandler.dump_traceback_later, []
faulthandler.dump_traceback_later = lambda seconds, **how: alarms.append((seconds, how))

def hurried(problem):
    arm(alarms[-1][0] / 250, **alarms[-1][1])
    return decide(problem)

sys.modules["checker.search"].decide = hurried
"""


@pytest.fixture(autouse=True)
def _fresh_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PRECHECK_CACHE_DIR", str(tmp_path / "cache"))


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_overrun_or_a_death_costs_one_claim_and_is_not_cached(project, sabotage, jobs):
    sabotage(SOLVER + "attempts.STAGE_SECONDS = 0.4")
    project.result("lem-a", claim=r"1+1 = 2 \quad 700+1 = 701 \quad 700+2 = 702 \quad 700+3 = 703")
    run = project.check("--jobs", jobs)
    reasons = [claim["reason"] for claim in run.json["claims"]]
    assert (run.status, run.verdicts) == (0, ["proved", "open", "open", "open"])
    assert "killed after 0.4 s" in reasons[1]
    assert "died" in reasons[2]
    assert "RecursionError" in reasons[3]
    assert run.found == [("lem-a", "claim-abandoned")] * 3
    sabotage(SOLVER.replace('"70', '"80'))
    assert project.check().verdicts == ["proved"] * 4


def test_a_worker_with_nothing_to_do_outlives_its_alarm(project, sabotage):
    sabotage(SOLVER + "from checker.engine import serving; serving.PATIENCE = 0.1")
    before = set(psutil.Process().children())
    with Session(Options(cache=False, jobs=1)) as session:
        assert session.check_text("notes.md", "So $1 + 1 = 2$.").tally.proved == 1
        [worker] = set(psutil.Process().children()) - before
        time.sleep(1.5)
        assert worker.status() != psutil.STATUS_ZOMBIE


def test_a_worker_that_swells_is_killed(project, sabotage, monkeypatch):
    sabotage(SOLVER)
    monkeypatch.setattr("checker.engine.workers.MAX_MEGABYTES", 150)
    for number in range(20):
        project.result(f"lem-{number}", claim=f"700 + 4 = {704 if number == 3 else 7}")
    run = project.check("--jobs", "1")
    assert sorted(run.verdicts) == ["open"] + ["proved"] * 19
    assert "over 150 MB" in run.json["findings"][0]["message"]


@pytest.mark.parametrize(
    ("module", "function", "fault"),
    [
        ("readers", "read", "1 / 0"),
        ("resolve", "outline", "1 / 0"),
        ("rules", "check_document", "os.abort()"),
    ],
)
def test_a_failed_pass_is_said_and_costs_one_file(project, sabotage, module, function, fault):
    sabotage(
        f"{SOLVER}\nimport checker.{module} as module\nreal = module.{function}\n"
        f"module.{function} = lambda *a: {fault} if 'Bad' in repr(a) else real(*a)"
    )
    project.result("lem-a", "lem-b", "lem-gone")
    project.result("lem-b", statement="Bad luck.")
    run = project.check()
    assert (run.status, run.err, run.verdicts[0]) == (2, "", "proved")
    assert sorted(run.found) == [
        ("lem-a", "unknown-dep"),
        ("lem-a", "unknown-link"),
        ("lem-b", "check-failed"),
    ]
    sabotage(SOLVER)
    assert project.check().status == 1


def test_a_paper_that_hangs_its_reader_is_given_up_and_the_next_is_checked(project, sabotage):
    sabotage(
        f"{SOLVER}\nattempts.STAGE_SECONDS = 0.4\n"
        "import checker.readers.latex_sketch as module\nreal = module.sketch\n"
        "module.sketch = lambda *a: sum(range(10**15)) if 'Bad' in a[1] else real(*a)"
    )
    project.write("bad.tex", r"Bad luck: $1 + 1 = 2$.")
    project.write("good.tex", r"By \ref{none}, $2 + 2 = 4$.")
    run = project.check()
    assert (run.status, run.found) == (2, [("bad", "check-failed"), ("good", "unknown-label")])
    assert "killed after 0.4 s" in run.json["findings"][0]["message"]


def test_a_failure_to_read_formulas_leaves_them_open_and_is_no_pass(project, sabotage):
    sabotage("import checker.claims\nchecker.claims.pose = lambda *_: 1 / 0")
    project.result("lem-a")
    run = project.run("--format", "concise")
    assert "all the claims of this file were left open" in run.out
    assert run.out.endswith("precheck incomplete · 1 warning · 1 result · 0 proved · 1 open\n")
    assert (run.status, project.run("--strict").status) == (0, 1)


def test_a_missing_solver_fails_the_run(project, sabotage):
    sabotage("sys.modules['checker.search'] = None")
    project.result("lem-a")
    run = project.check()
    assert (run.status, run.found) == (2, [("lem-a", "check-failed")])


def test_workers_that_cannot_start_end_the_run(project, sabotage):
    sabotage("os._exit(1)")
    project.result("lem-a")
    run = project.check()
    assert (run.status, run.out) == (2, "")
    assert "no worker can start" in run.err


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_run_leaves_no_process_and_a_sound_cache(project, sabotage, name):
    sabotage(SOLVER + HURRIED_ALARM * (name == "SIGKILL"))
    project.result("lem-a", claim="700 + 1 = 701")
    process = project.start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while not (project.root / "spinning").exists() and process.poll() is None:
        time.sleep(0.02)
    workers = psutil.Process(process.pid).children()
    process.send_signal(signal.Signals[name])
    assert process.communicate(timeout=60) == ("", "")
    assert workers
    for _ in range(1000):
        if not (workers := list(filter(running, workers))):
            break
        time.sleep(0.02)
    assert not workers
    sabotage(SOLVER.replace('"70', '"80'))
    assert project.check().verdicts == ["proved"]


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
