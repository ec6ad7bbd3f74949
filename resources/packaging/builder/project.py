"""svmgui's own wheel, and the archive of its source."""

import shutil
from pathlib import Path

from builder.workshop import CHECKOUT, Workshop, run, say


def wheel(workshop: Workshop, target: str, folder: Path) -> Path:
    """Write the wheel for one of zig's targets in svmgui/svm/solver/native/build.py."""
    return _hatch(workshop, "wheel", folder, f"Building the wheel for {target}", SVMGUI_TARGET=target)


def source(workshop: Workshop, folder: Path) -> Path:
    """Write the source archive, from which every download can be built again."""
    return _hatch(workshop, "sdist", folder, "Packing the source")


def _hatch(workshop: Workshop, kind: str, folder: Path, step: str, **variables: str) -> Path:
    python, scratch = workshop.python, workshop.folder("hatch")
    say(step)
    run(python, "-B", "-m", "hatchling", "build", "-t", kind, "-d", scratch, cwd=CHECKOUT, **variables)
    (made,) = scratch.iterdir()
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.move(made, folder / made.name))
