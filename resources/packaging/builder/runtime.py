"""A real Python with svmgui and its dependencies, which runs from any folder."""

from __future__ import annotations

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from builder import pins, project
from builder.pins import Platform
from builder.workshop import BuildError, Workshop, install_conda, run, say


@dataclass(frozen=True)
class CondaPackage:
    """A package of conda-forge that is part of a runtime."""

    name: str
    version: str
    licence: str
    unpacked: Path  # in micromamba's cache, with its licence and recipe


@dataclass(frozen=True)
class Runtime:
    """The folder of a download's Python."""

    platform: Platform
    root: Path
    conda_packages: tuple[CondaPackage, ...]

    @property
    def standard_library(self) -> Path:
        return self.root / self.platform.standard_library

    @property
    def site_packages(self) -> Path:
        return self.standard_library / "site-packages"


def lay_out(workshop: Workshop, platform: Platform, root: Path) -> Runtime:
    """Put the pinned Python, the pinned wheels and svmgui in `root`, which must not exist yet."""
    wheel = project.wheel(workshop, platform.zig, workshop.folder(f"wheel-{platform.conda}"))
    say(f"Fetching Python and the libraries for {platform.conda}")
    # Copies, since a change to a hard link would reach micromamba's cache.
    install_conda(root, platform.conda_packages, "--platform", platform.conda, "--no-deps", "--always-copy")
    _remove_pip(root)
    runtime = Runtime(platform, root, tuple(map(_conda_package, sorted(root.glob("conda-meta/*.json")))))
    run(
        *(workshop.python, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:"),
        *("--target", runtime.site_packages, "--python-version", pins.PYTHON),
        *(f"--platform={tag}" for tag in platform.wheel_tags),
        *(wheel, *pins.WHEELS),
    )
    _refuse_unpinned(runtime)
    return runtime


def compile_byte_code(workshop: Workshop, runtime: Runtime) -> None:
    """Python cannot do this itself in a read-only folder. Archives lose files' times, so none is checked."""
    say("Compiling the byte-code")
    options = ("-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", runtime.root)
    run(workshop.python, "-m", "compileall", *options, runtime.standard_library)


def say_where_qt_is(runtime: Runtime, *program_folders: Path) -> None:
    """Without a qt.conf beside the program, PySide6 tells Qt the whole path, and Qt cuts that at a comma."""
    (plugins,) = (runtime.site_packages / "PySide6").glob("**/plugins")
    for folder in program_folders:
        prefix = os.path.relpath(plugins.parent, folder)
        (folder / "qt.conf").write_text(f"[Paths]\nPrefix = {prefix}\n", encoding="utf-8")


def _remove_pip(root: Path) -> None:
    """micromamba adds it to any Python, and puts it where Linux would, whatever the platform."""
    shutil.rmtree(root / "lib" / f"python{pins.PYTHON}" / "site-packages", ignore_errors=True)
    for file in (*root.glob("conda-meta/pip-*.json"), *root.glob("bin/pip*")):
        file.unlink()


def _conda_package(record: Path) -> CondaPackage:
    fields = json.loads(record.read_text(encoding="utf-8"))
    unpacked = Path(fields["extracted_package_dir"])
    return CondaPackage(fields["name"], fields["version"], fields["license"], unpacked)


def _refuse_unpinned(runtime: Runtime) -> None:
    pinned = {pin.split("==")[0].lower().replace("-", "_") for pin in pins.WHEELS}
    installed = {folder.name.split("-")[0].lower() for folder in runtime.site_packages.glob("*.dist-info")}
    if unpinned := installed - pinned - {"svmgui"}:
        raise BuildError(f"give a version in {pins.__file__} for: {', '.join(sorted(unpinned))}")
