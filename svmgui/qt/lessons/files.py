"""Lessons to and from disk, with any problem told in a message."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmgui.errors import UserError
from svmgui.files.disk import blaming, read_bytes
from svmgui.files.endings import LESSON
from svmgui.lessons.homework import lesson_for
from svmgui.lessons.identity import student_key
from svmgui.lessons.lesson import Lesson
from svmgui.lessons.library import load_lesson
from svmgui.lessons.pictures import MAX_SOURCE_BYTES, picture_from_image
from svmgui.lessons.progress import MAX_RESPONSE
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.state.writing import write
from svmgui.qt.widgets import dialogs
from svmgui.scene.views.registry import PAGES
from svmgui.svm.arrays import Cancelled, Checkpoint

FILTERS = (LESSON.filter, "All files (*)")
_PICTURE_FILTERS = ("Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.webp *.tif *.tiff)", "All files (*)")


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


def picture_from_file(path: Path) -> bytes:
    """As `Step.picture` holds it."""
    with blaming(path):
        return picture_from_image(read_bytes(path, MAX_SOURCE_BYTES))


def choose_picture(parent: QWidget) -> bytes | None:
    """Ask for an image file, and make it a step's picture. None if there is none, or it cannot be read."""
    if not (path := dialogs.choose_file(parent, "Choose a picture", _PICTURE_FILTERS)):
        return None
    try:
        return dialogs.with_progress(parent, "Reading the picture…", lambda _: picture_from_file(path))
    except Cancelled:
        return None
    except UserError as problem:
        dialogs.complain(parent, problem)
        return None


def own_lesson(parent: QWidget, lesson: Lesson) -> tuple[Lesson, str] | None:
    """The lesson as this student gets it, and the name if it asks for one. None if it cannot be played."""
    field = dialogs.text_field(dialogs.preference("student", ""))
    field.setMaxLength(MAX_RESPONSE)
    field.setToolTip("Your points come from your name. Write it the same way each time")

    def sign() -> None:
        if not student_key(field.text()):
            raise UserError("This lesson needs your name")
        dialogs.preferences().setValue("student", field.text().strip())

    form = partial(dialogs.Form, parent, "Each student gets other points", {"Your full name": field}, sign)
    if lesson.varies and not dialogs.run(form()):
        return None
    name = field.text().strip() if lesson.varies else ""
    try:
        return dialogs.with_progress(parent, "Preparing the lesson…", partial(lesson_for, lesson, name)), name
    except Cancelled:
        return None
    except UserError as problem:
        dialogs.complain(parent, problem)
        return None


def export_handout(
    parent: QWidget, workspace: Workspace, lesson: Lesson, offer_answers: bool, student: str = ""
) -> None:
    """Answers are offered for a lesson as it is written; any other is already its student's own."""
    from svmgui.qt.lessons.handout import handout

    def dump(answers: bool, checkpoint: Checkpoint) -> bytes:
        printed = lesson_for(lesson, student, checkpoint) if offer_answers else lesson
        return handout(printed, answers, checkpoint, student)

    has_answers = lesson.marks or any(step.prediction for step in lesson.steps)
    kinds = ["Without answers", "With answers", "Cancel"]
    kind = dialogs.ask(parent, "Which handout?", kinds) if offer_answers and has_answers else kinds[0]
    if kind != "Cancel":
        answers = kind == kinds[1]
        name = file_name(lesson.title, "answers" if answers else "") + ".pdf"
        path = dialogs.choose_file(parent, "Export a handout", ["PDF (*.pdf)"], name)
        write(parent, workspace, path, partial(dump, answers))


def export_slides(parent: QWidget, workspace: Workspace, lesson: Lesson) -> None:
    from svmgui.qt.lessons.slides import slides

    name = file_name(lesson.title, "slides") + ".pdf"
    path = dialogs.choose_file(parent, "Export slides", ["PDF (*.pdf)"], name)
    write(parent, workspace, path, partial(slides, lesson, False))


def file_name(*words: str) -> str:
    """Without an ending, and safe on any disk."""
    return (
        "-".join("".join(c if c.isalnum() else " " for c in " ".join(words)).lower().split())[:60] or "lesson"
    )
