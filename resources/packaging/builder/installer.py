"""The installer for Windows, which NSIS makes of a folder."""

import re
from pathlib import Path

from builder.workshop import PACKAGING, Workshop, run, say

SOURCES = PACKAGING / "windows"


def version_numbers(version: str) -> list[str]:
    """The four numbers that Windows keeps of a program's version."""
    return [*re.findall(r"\d+", version), "0", "0", "0"][:4]


def write(workshop: Workshop, files: Path, version: str, icon: Path, output: Path) -> None:
    say("Compressing the installer")
    paths = sorted(files.rglob("*"), reverse=True)  # what is in a folder comes before the folder
    names = ("\\".join(path.relative_to(files).parts) + "\\" * path.is_dir() for path in paths)
    listing = workshop.folder("installer") / "installed.txt"
    listing.write_bytes("".join(f"{name}\r\n" for name in names).encode("utf-16-le"))
    definitions = {
        "VERSION": version,
        "NUMBERS": ".".join(version_numbers(version)),
        "FILES": files,
        "LIST": listing,
        "KILOBYTES": sum(path.stat().st_size for path in paths if path.is_file()) // 1024,
        "ICON": icon,
        "COMPRESSOR": "zlib" if workshop.quick else "lzma",
        "OUTPUT": output,
    }
    options = (f"-D{name}={value}" for name, value in definitions.items())
    run("makensis", "-V2", "-WX", *options, SOURCES / "installer.nsi", LC_ALL="C.UTF-8")
