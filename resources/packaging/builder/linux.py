"""The archive for Linux: a folder that runs from anywhere, and can put itself in the user's menu."""

import shutil
from pathlib import Path

from builder import icon, licences, pins, prune
from builder.runtime import Runtime, compile_byte_code, lay_out, say_where_qt_is
from builder.workshop import PACKAGING, VERSION, Workshop, run, say

PROGRAMS = {"tar": "Debian's package tar", "xz": "Debian's package xz-utils"}

_QT_PLUGINS = (
    *("platforminputcontexts", "platforms", "platformthemes"),
    *("wayland-decoration-client", "wayland-shell-integration"),
)
_QT_LIBRARIES = ("DBus", "WaylandClient", "XcbQpa")
# The only plug-ins that stay in these folders.
_QT_KEPT = {
    "platforminputcontexts": ("*compose*", "*ibus*"),
    "platforms": ("*offscreen*", "*wayland*", "*xcb*"),
    "wayland-shell-integration": ("*xdg-shell*",),
}


def build(workshop: Workshop, folder: Path) -> list[Path]:
    top = workshop.folder("linux") / f"svmgui-{VERSION}"
    shutil.copytree(PACKAGING / "linux", top)
    runtime = lay_out(workshop, pins.LINUX, top / "python")
    licences.write(workshop, runtime, top)
    _prune(runtime)
    _give_qt_its_libraries(runtime)
    say_where_qt_is(runtime, runtime.root / "bin")
    compile_byte_code(workshop, runtime)
    # The list of processes and Wayland's desktops know a program by the name of this file.
    (runtime.root / "bin" / f"python{pins.PYTHON}").rename(runtime.root / "bin" / "svmgui")
    for script in ("svmgui", "add-to-menu"):
        (top / script).chmod(0o755)
    shutil.copyfile(icon.SVG, top / "desktop" / "svmgui.svg")
    icon.write(workshop, top / "desktop" / "svmgui.png")
    return [_pack(top, folder / f"svmgui-{VERSION}-linux-x86_64.tar.xz", workshop.quick)]


def _prune(runtime: Runtime) -> None:
    prune.common(runtime)
    prune.keep_only(runtime.root, ("bin", "lib"))
    prune.keep_only(runtime.root / "bin", (f"python{pins.PYTHON}",))
    prune.keep_only(runtime.root / "lib", ("*.so.*", f"python{pins.PYTHON}"))
    prune.remove(runtime.root / "lib", ("libpython*", "libxcb-ewmh*"))
    prune.qt(runtime, _QT_PLUGINS, _QT_LIBRARIES)
    for kind, patterns in _QT_KEPT.items():
        prune.keep_only(runtime.site_packages / "PySide6" / "Qt" / "plugins" / kind, patterns)


def _give_qt_its_libraries(runtime: Runtime) -> None:
    """Qt looks beside itself first. LD_LIBRARY_PATH would also reach the programs that svmgui starts."""
    for library in list(runtime.root.glob("lib/libxcb-*")):
        library.rename(runtime.site_packages / "PySide6" / "Qt" / "lib" / library.name)


def _pack(top: Path, archive: Path, quick: bool) -> Path:
    say("Compressing the archive")
    compressor = f"xz --threads=0 -{0 if quick else 6}"
    # Whoever unpacks it, every user may read it and none but its owner may change it.
    anonymous = ("--owner=0", "--group=0", "--numeric-owner", "--mode=a+rX,go-w", "--sort=name")
    run("tar", "--create", "--file", archive, "-I", compressor, *anonymous, top.name, cwd=top.parent)
    return archive
