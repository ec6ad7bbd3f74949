"""The licences of all that a download holds, svmgui's source, and the notice that leads to them."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from email import message_from_string
from pathlib import Path
from string import Template

from builder import project
from builder.runtime import Runtime
from builder.workshop import CHECKOUT, PACKAGING, VERSION, BuildError, Workshop

# A folder for each package whose own files lack some of its licences, named as the package is.
_SUPPLEMENTS = PACKAGING / "licences"
_LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
# Qt is used under the LGPL, and the runtime's licence is there as plain text too.
_LEFT_OUT = re.compile(r"Qt-Commercial|\.DOCX$|\.RTF$")


@dataclass(frozen=True)
class Part:
    """A package in a download, and its licence files by the paths that they get there."""

    name: str
    version: str
    licence: str
    source: str
    files: dict[Path, Path]


def write(workshop: Workshop, runtime: Runtime, folder: Path) -> None:
    """Put LICENSE.txt, NOTICE.txt, licences/ and source/ in a download's top folder."""
    parts = sorted((*_conda_parts(runtime), *_wheel_parts(runtime)), key=lambda part: part.name)
    for part in parts:
        files = {**part.files, **_files_in(_SUPPLEMENTS / part.name)}
        if not files:
            raise BuildError(f"{part.name} comes with no licence; put it in {_SUPPLEMENTS / part.name}")
        for name, file in files.items():
            copy = folder / "licences" / part.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    shutil.copyfile(CHECKOUT / "resources" / "LICENSE.txt", folder / "LICENSE.txt")
    notice = Template((PACKAGING / "NOTICE.template").read_text(encoding="utf-8")).substitute(
        version=VERSION,
        source=project.source(workshop, folder / "source").name,
        parts="\n".join(f"{p.name} {p.version}\n    {p.licence}\n    {p.source}" for p in parts),
    )
    (folder / "NOTICE.txt").write_text(notice, encoding="utf-8")


def _files_in(folder: Path) -> dict[Path, Path]:
    files = (file for file in folder.rglob("*") if file.is_file() and not _LEFT_OUT.search(file.name))
    return {file.relative_to(folder): file for file in files}


def _conda_parts(runtime: Runtime) -> Iterator[Part]:
    for package in runtime.conda_packages:
        files = _files_in(package.unpacked / "info" / "licenses")
        yield Part(package.name, package.version, package.licence, "From conda-forge", files)


def _wheel_parts(runtime: Runtime) -> Iterator[Part]:
    for folder in runtime.site_packages.glob("*.dist-info"):
        fields = message_from_string((folder / "METADATA").read_text(encoding="utf-8"))
        name = fields["Name"].lower().replace("_", "-")
        if name == "svmgui":
            continue
        files = {path: file for path, file in _files_in(folder).items() if _LICENCE_FILE.match(path.parts[0])}
        files = {Path(*path.parts[1:] or path.parts): file for path, file in files.items()}
        licence = fields["License-Expression"] or fields["License"] or ""
        if not licence or "\n" in licence:  # a whole text in place of a name
            licence = f"See licences/{name}"
        yield Part(name, fields["Version"], licence, "From the Python Package Index", files)
