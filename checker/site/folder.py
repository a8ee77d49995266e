"""Writes the site into a folder that may also hold other people's files.

Every file of ours opens with a stamp, and a manifest lists them. A file is overwritten only if it
has the stamp, and removed only if it is also listed, so a copy or a replacement survives.
"""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from checker.model.report import CannotCheckError
from checker.site.sharing import for_each

STAMP = "Written by precheck site; a rebuild replaces this file."
MANIFEST = ".precheck-site.json"
_OUR_NAME = re.compile(r"(results/|pages/|assets/)?[a-z0-9_-]+\.(html|css|js)")


def write_site(out: Path, files: Mapping[str, Callable[[], str]], jobs: int | None = None) -> int:
    """Writes each named file, one in memory at a time. Returns how many old ones it removed."""
    earlier = _listed(out)
    for name in files:
        if _foreign(out, name, name in earlier):
            raise CannotCheckError(
                f"{out / name} was not written by precheck; move it, or choose another --out"
            )
    for folder in {(out / name).parent for name in files}:
        folder.mkdir(parents=True, exist_ok=True)
    # Listed first, so that an interrupted build leaves nothing that the next cannot remove.
    _list(out, earlier | set(files))
    for_each(list(files), lambda name: _write(out / name, files[name]()), jobs)
    stale = [name for name in earlier - set(files) if not _foreign(out, name, listed=True)]
    for name in stale:
        (out / name).unlink(missing_ok=True)
    _list(out, set(files))
    return len(stale)


def _write(path: Path, text: str) -> None:
    stamp = f"<!-- {STAMP} -->" if path.suffix == ".html" else f"/* {STAMP} */"
    content = f"{stamp}\n{text}".encode(errors="replace")
    if not path.exists() or path.read_bytes() != content:  # An upload can then skip it.
        path.write_bytes(content)


def _foreign(out: Path, name: str, listed: bool) -> bool:
    path = out / name
    if path.is_symlink() or (path.parent != out and path.parent.is_symlink()) or path.is_dir():
        return True
    if not path.exists():
        return False
    with path.open("rb") as file:
        start = file.read(len(STAMP) + 8)
    # A build that was killed, or ran out of disk, may leave a listed file empty.
    return STAMP.encode() not in start if start else not listed


def _listed(out: Path) -> set[str]:
    path = out / MANIFEST
    if not path.exists():
        return set()
    try:
        return {
            name for name in json.loads(path.read_bytes())["files"] if _OUR_NAME.fullmatch(name)
        }
    except (ValueError, KeyError, TypeError) as error:
        raise CannotCheckError(
            f"{path} is damaged, so old pages cannot be told from other files; delete it and them"
        ) from error


def _list(out: Path, names: set[str]) -> None:
    draft = out / f"{MANIFEST}.new"
    draft.write_text(json.dumps({"version": 1, "files": sorted(names)}, indent=0), "utf-8")
    draft.replace(out / MANIFEST)
