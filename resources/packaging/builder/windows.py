"""The downloads for Windows: an installer, and a zip of the same files that runs from anywhere.

svmgui.exe opens the window. bin/svmgui.exe is the command line, alone in its folder so that the user's
PATH gains no Python.
"""

import shutil
import zipfile
from pathlib import Path
from string import Template

from builder import icon, installer, licences, pins, prune, runtime
from builder.installer import SOURCES
from builder.runtime import Runtime
from builder.workshop import VERSION, Workshop, run, say

PROGRAMS = {"makensis": "the package nsis, on Debian and Ubuntu"}

_PYTHON = "python" + pins.PYTHON.replace(".", "")
_UNUSED = (
    *("bin", "lib", "Library", "libs", "Scripts", "Tools", "DLLs/*.ico", "Lib/msilib"),
    # Stand-ins for Windows before 10, and parts of the C++ runtime that nothing here links.
    *("api-ms-win-*.dll", "**/concrt140.dll", "**/vcamp140.dll", "**/vccorlib140.dll", "**/vcomp140.dll"),
)
_UNUSED_IN_PYSIDE = ("opengl32sw.dll", "pyside6qml.*", "plugins/platforms/qdirect2d.dll")


def build(workshop: Workshop, folder: Path) -> list[Path]:
    files = workshop.folder("windows") / f"svmgui-{VERSION}"
    python = runtime.lay_out(workshop, pins.WINDOWS, files / "python")
    licences.write(workshop, python, files)
    _make_self_contained(python)
    _prune(python)
    runtime.compile_byte_code(workshop, python)
    shutil.copyfile(SOURCES / "README.txt", files / "README.txt")
    shutil.copyfile(SOURCES / "edit_path.py", python.root / "edit_path.py")
    picture = _write_launchers(workshop, files)
    # Qt looks beside the launchers, and PySide6 beside sys.executable.
    runtime.say_where_qt_is(python, files, files / "bin", python.root)

    setup, archive = (folder / f"svmgui-{VERSION}-windows{ending}" for ending in ("-setup.exe", ".zip"))
    _write_zip(workshop, files, archive)
    installer.write(workshop, files, VERSION, picture, setup)
    return [setup, archive]


def _make_self_contained(python: Runtime) -> None:
    """Python then needs no activated conda environment, and ignores the registry and PYTHONPATH."""
    for library in (python.root / "Library" / "bin").glob("*.dll"):
        library.replace(python.root / library.name)
    (python.root / f"{_PYTHON}._pth").write_text("DLLs\nLib\nLib\\site-packages\n", encoding="utf-8")


def _prune(python: Runtime) -> None:
    prune.common(python)
    prune.qt(python, plugins=("platforms", "styles"))
    prune.remove(python.root, _UNUSED)
    prune.remove(python.site_packages / "PySide6", _UNUSED_IN_PYSIDE)


def _write_launchers(workshop: Workshop, files: Path) -> Path:
    """Returns the icon that they carry."""
    say("Compiling the launchers")
    scratch = workshop.folder("launchers")
    icon.write(workshop, picture := scratch / "svmgui.ico")
    shutil.copy(SOURCES / "launcher.manifest", scratch)
    script = Template((SOURCES / "launcher.rc.template").read_text(encoding="utf-8"))
    numbers = ",".join(installer.version_numbers(VERSION))
    (scratch / "launcher.rc").write_text(
        script.substitute(version=VERSION, numbers=numbers), encoding="utf-8"
    )
    (files / "bin").mkdir()
    # With no C runtime, zig does not look for windows.h by itself.
    zig = run(workshop.python, "-c", "import ziglang; print(ziglang.__path__[0])").strip()
    headers = Path(zig, "lib", "libc", "include", "any-windows-any")
    for place, python, subsystem in ((files, "python", "windows"), (files / "bin", "../python", "console")):
        run(
            *(workshop.python, "-m", "ziglang", "cc", "-target", pins.WINDOWS.zig, "-mcpu=x86_64"),
            *("-Os", "-s", "-Wall", "-Werror", "-nostdlib", "-fno-builtin", "-fno-stack-protector"),
            *(f'-DPYTHON_FOLDER=L"{python}"', f'-DPYTHON_LIBRARY=L"{_PYTHON}.dll"'),
            *(f"-DCONSOLE={int(subsystem == 'console')}", f"-Wl,--subsystem,{subsystem}", "-Wl,-e,start"),
            *("-isystem", headers, SOURCES / "launcher.c", "launcher.rc", "-lkernel32", "-o", "svmgui.exe"),
            cwd=scratch,
        )
        shutil.copy(scratch / "svmgui.exe", place)
    return picture


def _write_zip(workshop: Workshop, files: Path, archive: Path) -> None:
    say("Compressing the zip")
    level = 1 if workshop.quick else 6
    with zipfile.ZipFile(
        archive, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False
    ) as z:
        for path in sorted(files.rglob("*")):
            z.write(path, path.relative_to(files.parent))
