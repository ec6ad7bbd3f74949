"""The command line. Each kind of download is a module with `PROGRAMS` and `build`."""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from builder.workshop import BuildError, Workshop, require

KINDS = ("wheels", "windows", "linux")


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="build", description="Make svmgui's downloads, on Linux.")
    parser.add_argument("kind", choices=KINDS, help="what to make")
    parser.add_argument("folder", type=Path, help="where to put it")
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial")
    parser.add_argument("--work", type=Path, metavar="DIR", help="keep tools and unpacked files here")
    return parser


def main() -> int:
    options = parser().parse_args()
    kind = import_module(f"builder.{options.kind}")
    try:
        require(kind.PROGRAMS)
        options.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            work = options.work or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="svmgui-")))
            made = kind.build(Workshop(work.resolve(), options.quick), options.folder.resolve())
    except (BuildError, OSError) as error:
        print(f"build: {error}", file=sys.stderr)
        return 2
    for file in made:
        print(f"{file.stat().st_size / 1e6:6.1f} MB  {file}")
    return 0
