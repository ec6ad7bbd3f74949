"""`*` and `?` in the names of files to read, which Windows's shells leave to each program."""

import argparse
import glob
import os
import sys
from pathlib import Path

from svmgui.errors import UserError

_INPUTS = ("file", "files", "new", "test", "lesson")  # the options that name files to read


def expand_wildcards(options: argparse.Namespace) -> None:
    if sys.platform != "win32":
        return
    for name in _INPUTS:
        given = getattr(options, name, None)
        if isinstance(given, list):
            setattr(options, name, [Path(match) for each in given for match in _matches(str(each))])
        elif given:
            first, *others = _matches(str(given))
            if others:
                raise UserError(f"{given} matches {len(others) + 1} files, but only one can be read here")
            setattr(options, name, type(given)(first))


def _matches(pattern: str) -> list[str]:
    name = os.path.splitdrive(pattern)[1]  # a long path's drive starts with \\?\
    if "*" not in name and "?" not in name:
        return [pattern]
    if not (found := glob.glob(pattern.replace("[", "[[]"))):  # brackets are no wildcard on Windows
        raise UserError(f"no file matches {pattern}")
    return sorted(found)
