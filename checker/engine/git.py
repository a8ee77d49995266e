"""Asks git what changed."""

import os
import subprocess

from checker.model.report import CannotCheckError


class Repository:
    def __init__(self, path: str) -> None:
        self.top = path if os.path.isdir(path) else os.path.dirname(path)
        # Git's own name for the top would have its links resolved, unlike the paths that we hold.
        self.top = os.path.normpath(os.path.join(self.top, self._line("rev-parse", "--show-cdup")))

    def base(self, revision: str) -> str:
        """The commit at which this branch left `revision`: what others did since is no change."""
        try:
            commit = self._line(
                "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
            )
        except CannotCheckError:
            if revision == "HEAD":  # Before the first commit everything is new.
                return self._line("hash-object", "-t", "tree", "--stdin")
            hint = "a shallow clone may need `git fetch --unshallow`"
            raise CannotCheckError(f"git knows no revision `{revision}`; {hint}") from None
        try:
            return self._line("merge-base", commit, "HEAD")
        except CannotCheckError:
            return commit

    def changes(self, base: str) -> dict[str, str | None]:
        """Each tracked path that differs from `base`, with its blob there if it had one."""
        options = ["--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules"]
        fields = self._run("diff", *options, base, "--").split(b"\0")
        blobs = (status.decode().split()[2] for status in fields[:-1:2])
        return {
            self._path(name): blob if blob.strip("0") else None
            for blob, name in zip(blobs, fields[1::2], strict=True)
        }

    def files(self, *options: str) -> set[str]:
        return set(map(self._path, self._run("ls-files", "-z", *options).split(b"\0")[:-1]))

    def contents(self, blobs: list[str]) -> list[bytes]:
        output = self._run("cat-file", "--batch", given="".join(f"{blob}\n" for blob in blobs))
        contents, end = [], -1
        for _ in blobs:
            start = output.index(b"\n", end + 1) + 1
            size = output[end + 1 : start].split()[-1]
            if not size.isdigit():
                raise CannotCheckError(f"{self.top}: git lacks the old text of a changed file")
            end = start + int(size)
            contents.append(output[start:end])
        return contents

    def _path(self, name: bytes) -> str:
        return os.path.normpath(os.path.join(self.top, os.fsdecode(name)))

    def _line(self, *arguments: str) -> str:
        return os.fsdecode(self._run(*arguments)).strip()

    def _run(self, *arguments: str, given: str = "") -> bytes:
        command = ["git", "-C", self.top, *arguments]
        try:
            done = subprocess.run(command, input=given.encode(), capture_output=True, check=False)
        except FileNotFoundError:
            raise CannotCheckError("this needs git, which is not installed") from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
            raise CannotCheckError(f"{self.top}: {said}")
        return done.stdout
