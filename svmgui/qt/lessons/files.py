"""Lessons to and from disk, with any problem told in a message."""

from functools import partial

from PySide6.QtWidgets import QWidget

from svmgui.errors import UserError
from svmgui.lessons.lesson import Lesson
from svmgui.lessons.library import load_lesson
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.state.writing import write
from svmgui.qt.widgets import dialogs
from svmgui.scene.views.registry import PAGES
from svmgui.svm.arrays import Cancelled

FILTERS = ("svmgui lesson (*.toml)", "All files (*)")


def read_lesson(parent: QWidget, name_or_file: str) -> Lesson | None:
    """None if it cannot be read."""
    try:
        return dialogs.with_progress(
            parent, "Reading the lesson…", lambda _: load_lesson(name_or_file, PAGES)
        )
    except Cancelled:
        return None
    except UserError as problem:
        dialogs.complain(parent, problem)
        return None


def export_handout(parent: QWidget, workspace: Workspace, lesson: Lesson, offer_answers: bool) -> None:
    from svmgui.qt.lessons.handout import handout

    kinds = ["Without answers", "With answers", "Cancel"]
    kind = dialogs.ask(parent, "Which handout?", kinds) if offer_answers and lesson.marks else kinds[0]
    if kind != "Cancel":
        answers = kind == kinds[1]
        name = file_name(lesson.title, "answers" if answers else "") + ".pdf"
        path = dialogs.choose_file(parent, "Export a handout", ["PDF (*.pdf)"], name)
        write(parent, workspace, path, partial(handout, lesson, answers))


def file_name(*words: str) -> str:
    """Without an ending, and safe on any disk."""
    return (
        "-".join("".join(c if c.isalnum() else " " for c in " ".join(words)).lower().split())[:60] or "lesson"
    )
