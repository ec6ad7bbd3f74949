"""Removing from a runtime what svmgui never loads. Each system's module removes more of its own."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from builder.runtime import Runtime

# pyqtgraph imports the last three.
QT_MODULES = ("Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets", "Test")
_QT_PICTURE_FORMATS = ("gif", "jpeg", "svg", "tiff", "webp")

_ANYWHERE = ("__pycache__", "*.a", "*.lib", "*.pdb", "*.pyi", "*.pxd", "*.pyx")
_ROOT = ("conda-meta", "etc", "include", "man", "share")
_STANDARD_LIBRARY = (
    *("config-*", "curses", "dbm", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "sqlite3", "test"),
    *("tkinter", "turtle.py", "turtledemo", "venv"),
)
# Their libraries are not among the pins, or they serve only Python's own tests.
_EXTENSION_MODULES = (
    *("_crypt", "_ctypes_test", "_curses*", "_hashlib", "_msi", "_sqlite3", "_ssl", "_test*", "_tkinter"),
    *("_xx*", "nis", "readline", "xx*"),
)
_SITE_PACKAGES = (
    *("bin", "*.whl", "*.dist-info/direct_url.json", "*.dist-info/RECORD", "**/tests"),
    *("numpy/_core/include", "pyqtgraph/examples", "shiboken6/include", "shiboken6/lib"),
)


def remove(folder: Path, patterns: Iterable[str]) -> None:
    """Delete the files and folders that match any of the glob patterns."""
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            _delete(path)


def keep_only(folder: Path, patterns: Iterable[str]) -> None:
    """Delete whatever lies directly in `folder` and matches none of the glob patterns."""
    kept = {path for pattern in patterns for path in folder.glob(pattern)}
    for path in set(folder.iterdir()) - kept:
        _delete(path)


def common(runtime: Runtime) -> None:
    remove(runtime.root, (*_ROOT, *(f"**/{pattern}" for pattern in _ANYWHERE)))
    remove(runtime.standard_library, _STANDARD_LIBRARY)
    for folder in (runtime.root / "DLLs", runtime.standard_library / "lib-dynload"):
        remove(folder, (f"{module}.*" for module in _EXTENSION_MODULES))
    remove(runtime.site_packages, _SITE_PACKAGES)


def qt(runtime: Runtime, plugins: Iterable[str], libraries: Iterable[str] = ()) -> None:
    """Keep QT_MODULES, the picture formats, and a system's own folders of plug-ins and Qt libraries.

    `libraries` are named as the modules are, such as "DBus". Those that are not Qt's, such as ICU, stay.
    """
    pyside = runtime.site_packages / "PySide6"
    bindings = (f"Qt{module}.*" for module in QT_MODULES)
    keep_only(pyside, ("*.py", "*.dll", "libpyside6.*", "Qt", "plugins", "support", *bindings))
    home = pyside
    if (pyside / "Qt").is_dir():
        home = pyside / "Qt"
        keep_only(home, ("lib", "plugins"))
    wanted = {*QT_MODULES, *libraries}
    for library in (*home.glob("Qt6*"), *home.glob("lib/libQt6*")):
        if re.split(r"Qt6|\.", library.name)[1] not in wanted:
            library.unlink()
    keep_only(home / "plugins", ("iconengines", "imageformats", *plugins))
    keep_only(home / "plugins" / "imageformats", (f"*q{name}.*" for name in _QT_PICTURE_FORMATS))


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
