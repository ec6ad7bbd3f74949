"""A wheel with the C library for each system and processor."""

import runpy
from pathlib import Path

from builder import project
from builder.workshop import CHECKOUT, Workshop

PROGRAMS: dict[str, str] = {}


def build(workshop: Workshop, folder: Path) -> list[Path]:
    compiler = runpy.run_path(str(CHECKOUT / "svmgui" / "svm" / "solver" / "native" / "build.py"))
    return [project.wheel(workshop, target, folder) for target in compiler["PLATFORM_TAGS"]]
