"""The ways into Qt. Each first checks that Qt can start, since Qt itself would abort."""

import ctypes
import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmgui.document import edits
from svmgui.document.model import DEFAULT_CLASSES, Document
from svmgui.document.settings import Settings
from svmgui.document.solution import Solution
from svmgui.document.view import View
from svmgui.svm.arguments import check_lengths, checked_C, checked_points
from svmgui.svm.arrays import Array
from svmgui.svm.methods.labels import signs_of


@contextmanager
def _naming_missing_libraries() -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError) as error:
        raise OSError(
            f"Qt cannot load a library: {error}. The README lists the packages to install."
        ) from error


def _check_display() -> None:
    with _naming_missing_libraries():
        from PySide6.QtCore import QLibraryInfo
        from PySide6.QtWidgets import QApplication
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if QApplication.instance() or sys.platform != "linux" or platform != "xcb":
        return
    if not (display := os.environ.get("DISPLAY")):
        raise OSError("there is no display: DISPLAY is not set. `svmgui fit` and `svmgui export` need none.")
    with _naming_missing_libraries():
        ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
        xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        raise OSError(f"cannot connect to the display {display}")
    # Left open: a server that loses its only client resets, and would refuse Qt meanwhile.


def run_window(file: Path | None, lesson_name: str | None, present: bool) -> int:
    lesson = None
    if lesson_name:
        from svmgui.lessons.library import load_lesson

        lesson = load_lesson(lesson_name)
    if file and not file.exists():
        raise OSError(f"{file}: there is no such file")
    _check_display()
    from svmgui.qt.startup import app

    app.run(file, lesson, present)
    return 0


def explore_points(X: ArrayLike | None, y: ArrayLike | None, options: dict[str, Any]) -> tuple[Array, Array]:
    points = checked_points([] if X is None else X, columns=2)
    signs, labels = signs_of([] if y is None else y)
    check_lengths(points, signs)
    if labels[0] == labels[1]:
        signs, labels = np.full(len(signs), 1 if labels[0] > 0 else -1), np.array([-1, 1])
    if checked_C(options.get("C", 1)) == math.inf:
        options = options | {"C": 1.0, "hard": True}
    settings = Settings(**options)
    settings = replace(settings, C=float(settings.C), degree=int(settings.degree))
    names = DEFAULT_CLASSES if labels.tolist() == [-1, 1] else (str(labels[1]), str(labels[0]))
    document = edits.add_signed(Document(settings=settings, classes=names), points, signs)
    _check_display()
    from svmgui.qt.startup import app

    edited = app.explore(document)
    return edited.X.copy(), labels[(edited.y > 0).astype(int)]


def export_figure(
    name: str, solution: Solution, view: View, theme_name: str, ending: str, scale: float
) -> bytes:
    from svmgui.scene.drawing.theme import THEMES
    from svmgui.scene.views.kind import Scene
    from svmgui.scene.views.table import VIEWS

    with _naming_missing_libraries():
        from PySide6.QtWidgets import QApplication

        from svmgui.qt.render.export import figure_bytes
    if not QApplication.instance():
        # Elsewhere the native platform needs no display, and only it finds the system's fonts.
        QApplication(["svmgui", "-platform", "offscreen"] if sys.platform == "linux" else ["svmgui"])
    theme = THEMES[theme_name]
    return figure_bytes(VIEWS[name].prepare(Scene(solution, view, theme)), theme, ending, scale)
