"""The ways into Qt. Each first checks that Qt can start, since Qt itself would abort."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.files.child_python import run_in_child
from svmgui.files.saved import dump_saved, parse_saved
from svmgui.lessons.lesson import Lesson
from svmgui.qt.startup.display import check_display, naming_missing_libraries
from svmgui.svm.arrays import Array

_OTHER_BINDINGS = {"PyQt5", "PyQt6", "PySide2"}
_BINDING = "PYQTGRAPH_QT_LIB"


def _load_pyqtgraph() -> None:
    """Left to itself it would take whichever binding of Qt it finds first."""
    before = os.environ.get(_BINDING)
    os.environ[_BINDING] = "PySide6"
    try:
        import pyqtgraph
    finally:
        if before is None:
            del os.environ[_BINDING]
        else:
            os.environ[_BINDING] = before
    if pyqtgraph.Qt.QT_LIB != "PySide6":
        raise ImportError(f"pyqtgraph already runs on {pyqtgraph.Qt.QT_LIB}")


def _check_qt() -> None:
    with naming_missing_libraries():
        import_module("PySide6.QtWidgets")
        _load_pyqtgraph()
    check_display()


def _load_lesson(name_or_file: str) -> Lesson:
    from svmgui.lessons.library import load_lesson
    from svmgui.scene.views.registry import PAGES

    return load_lesson(name_or_file, PAGES)


def run_window(file: Path | None, lesson_name: str | None, present: bool) -> int:
    lesson = None
    if lesson_name:
        lesson = _load_lesson(lesson_name)
    if file and not file.exists():
        raise OSError(f"{file}: there is no such file")
    _check_qt()
    from svmgui.qt.startup import app

    app.run(file, lesson, lesson_name, present)
    return 0


def explore_points(X: ArrayLike | None, y: ArrayLike | None, options: dict[str, Any]) -> tuple[Array, Array]:
    from svmgui.qt.startup.from_python import Explored

    explored = Explored.of(X, y, options)
    try:
        _check_qt()
    except OSError as error:
        if not (isinstance(error.__cause__, ImportError) and _OTHER_BINDINGS & sys.modules.keys()):
            raise
        return explored.arrays(_explore_apart(explored.document))
    from svmgui.qt.startup import app

    return explored.arrays(app.explore(explored.document))


def _explore_apart(document: Document) -> Document:
    """In a process of its own, since another binding has loaded a Qt that ours cannot share."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "work.json")).write_bytes(dump_saved(document, Screen()))
        if run_in_child(explore_file, str(path)).returncode:
            raise OSError("the window ended with an error; `svmgui` will offer back any unsaved work")
        return parse_saved(path.read_bytes()).document


def explore_file(name: str) -> None:
    _check_qt()
    from svmgui.qt.startup import app

    Path(name).write_bytes(dump_saved(app.explore(parse_saved(Path(name).read_bytes()).document), Screen()))


def start_without_display() -> None:
    with naming_missing_libraries():
        from PySide6.QtWidgets import QApplication
    if not QApplication.instance():
        # Elsewhere the native platform needs no display, and only it finds the system's fonts.
        QApplication(["svmgui", "-platform", "offscreen"] if sys.platform == "linux" else ["svmgui"])


def export_lesson(name_or_file: str, answers: bool, as_slides: bool, student: str) -> bytes:
    from svmgui.lessons.homework import lesson_for

    lesson = lesson_for(_load_lesson(name_or_file), student)
    start_without_display()
    from svmgui.qt.lessons.handout import handout
    from svmgui.qt.lessons.slides import slides

    return slides(lesson, answers) if as_slides else handout(lesson, answers, student=student)
