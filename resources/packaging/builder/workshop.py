"""The place where a download is put together, and the programs that do it."""

from __future__ import annotations

import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from builder import pins

PACKAGING = Path(__file__).resolve().parents[1]
CHECKOUT = PACKAGING.parents[1]
VERSION: str = runpy.run_path(str(CHECKOUT / "svmgui" / "version.py"))["VERSION"]


class BuildError(Exception):
    """A reason why the build cannot go on, in words for whoever started it."""


def require(programs: Mapping[str, str]) -> None:
    """Refuse unless micromamba and each of `programs` is on the path. Its values say how to get them."""
    if sys.platform != "linux":
        raise BuildError("the downloads are built on Linux")
    needed = {"micromamba": "conda-forge's package manager; see mamba.readthedocs.io", **programs}
    missing = [f"{name} ({hint})" for name, hint in needed.items() if not shutil.which(name)]
    if missing:
        raise BuildError(f"install {' and '.join(missing)}, then try again")


def say(step: str) -> None:
    print(f"{step} ...", file=sys.stderr, flush=True)


def run(*command: object, cwd: Path | None = None, **variables: str) -> str:
    """Run a program with more environment variables, and return its output, which is shown if it fails."""
    words = list(map(str, command))
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    result = subprocess.run(
        words,
        cwd=cwd,
        env={**inherited, "PYTHONNOUSERSITE": "1", **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise BuildError(f"this failed: {' '.join(words)}\n{result.stdout}{result.stderr}")
    return result.stdout


def install_conda(prefix: Path, packages: Iterable[str], *options: str) -> None:
    channel = ("--override-channels", "--channel", "conda-forge")
    create = ("micromamba", "create", "--yes", "--quiet", "--prefix", prefix)
    run(*create, *channel, *options, *packages)


class Workshop:
    """A folder for unfinished work, with a Python of its own that has the pinned tools."""

    def __init__(self, root: Path, quick: bool = False) -> None:
        self.root = root
        self.quick = quick  # whether time matters more than size

    def folder(self, name: str) -> Path:
        """An empty folder, in place of any that an earlier build left."""
        path = self.root / "svmgui-build" / name
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir(parents=True)
        return path

    @cached_property
    def python(self) -> Path:
        """The tools' Python. It writes the same byte-code as the one in the downloads."""
        prefix = self.root / "svmgui-tools"
        if not prefix.exists():
            say("Fetching the tools")
            install_conda(prefix, pins.CONDA_TOOLS)
        python = prefix / "bin" / "python"
        run(python, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:", *pins.TOOLS)
        return python
