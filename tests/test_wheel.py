"""The built wheel works away from the checkout: grammars, templates and all."""

import json
import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent


def test_the_wheel_works_outside_the_checkout(project, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, CHECKOUT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        names = wheel.namelist()
    ours = [path for path in (CHECKOUT / "checker").rglob("*.*") if path.suffix != ".pyc"]
    assert {path.relative_to(CHECKOUT).as_posix() for path in ours} <= set(names)

    # With -S the libraries are found, but not the .pth file that leads to the checkout.
    folders = [str(tmp_path / "installed"), sysconfig.get_path("purelib")]
    project.result("lem-a", claim="(x+1)^2 = x^2 + 2x + 1", given="A real $x$")
    done = subprocess.run(
        [sys.executable, "-S", "-m", "checker", "--no-cache", "--format", "json"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout)["summary"]["claims"]["proved"] == 1
