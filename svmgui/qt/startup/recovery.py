"""Offer back what a crash left."""

import shutil
import tomllib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from svmgui.errors import UserError
from svmgui.files.autosaved import POINT_FILES, read_work
from svmgui.files.disk import FileProblem, blaming, delete
from svmgui.lessons.lesson import Lesson
from svmgui.qt.state.session import Session
from svmgui.qt.storage import slots
from svmgui.qt.storage.autosave import recovery_folders
from svmgui.qt.storage.slots import LESSON, NAME, PLAYED
from svmgui.qt.widgets import dialogs
from svmgui.scene.text.words import counted, enumerated, shortened
from svmgui.scene.views.registry import PAGES

if TYPE_CHECKING:
    from svmgui.qt.shell.window import Window


class _Part(NamedTuple):
    title: str
    restore: Callable[["Window"], object]


def offer_recovery(window: "Window") -> None:
    """Work from a crash on another computer a moment ago is offered once its silence is long enough."""
    folders = recovery_folders()
    offered = _offer(window, folders)
    if waiting := [folder for folder in folders if folder not in offered and folder.exists()]:
        _offer_later(window, waiting, 1.1 * slots.SILENCE_SECONDS)


def _offer_later(window: "Window", folders: list[Path], seconds: float) -> None:
    def offer() -> None:
        if (
            QApplication.activeModalWidget()
            or QApplication.activePopupWidget()
            or QApplication.mouseButtons()
        ):
            _offer_later(window, folders, 1)
        elif window.isVisible():
            _offer(window, folders)

    QTimer.singleShot(round(1000 * seconds), window, offer)


def _offer(window: "Window", folders: list[Path]) -> list[Path]:
    """The first goes into this window if that is untouched; each other gets a window of its own.

    Returns the folders that were offered.
    """
    session, offered = window.workspace.editor.session, []
    holds_work = session.unsaved or window.teaching.unsaved().written
    vacant = not (holds_work or session.path or session.imported or session.in_lesson)
    for slot in slots.abandoned(folders):
        offered.append(slot.folder)
        parts, damaged = {}, {}
        for path in slot.files():
            try:
                with blaming(path):
                    parts[path] = _read(path)
            except UserError as problem:
                damaged[path] = problem
        answer = _ask(window, parts) if parts else "Later"
        if answer == "Recover":
            target = window if vacant else type(window)()
            vacant = False
            target.show()
            for part in parts.values():
                part.restore(target)
            if target.workspace.editor.session.own_work.covered:
                target.workspace.warned.emit(
                    "The work from before your last data set is back too: Undo shows it."
                )
        if answer == "Discard" or (answer == "Recover" and target.autosave.flush()):
            for path in parts:
                _discard(path)
        for path, fault in damaged.items():
            answer = dialogs.ask(
                window, f"Some autosaved work cannot be read. {fault}.", ["Keep it", "Delete it", "Later"]
            )
            if answer == "Delete it":
                _discard(path)
            elif answer == "Keep it":  # out of the way, so that it is not asked about at every start
                window.workspace.warned.emit(f"The damaged file is now {_set_aside(path)}")
    return offered


def _discard(path: Path) -> None:
    with suppress(FileProblem):  # it will be offered again
        delete(path)


def _set_aside(path: Path) -> Path:
    """Out of its slot, with any files of points that it may name."""
    slot = path.parent
    kept = path.replace(slot.parent.with_name(f"damaged-{slot.name[:8]}-{path.name}"))
    for points in slot.glob(POINT_FILES):
        shutil.copyfile(points, kept.with_name(points.name))
    return kept


def _ask(window: "Window", parts: dict[Path, _Part]) -> str:
    when = datetime.fromtimestamp(max(path.stat().st_mtime for path in parts))
    titles = enumerated([part.title for part in parts.values()])
    question = f"svmgui did not close properly on {when:%d %B at %H:%M}. Recover {titles}?"
    return dialogs.ask(window, question, ["Recover", "Discard", "Later"])


def _read(path: Path) -> _Part:
    if path.name == LESSON:
        lesson = _read_lesson(path)
        title = f'the lesson "{shortened(lesson.title, 60)}"'
        return _Part(title, lambda window: window.teaching.editor.show_lesson(lesson, saved=False))
    if path.name == PLAYED:
        source = path.read_text("utf-8", "replace")
        return _Part(
            f'your work in the lesson "{Path(source).name}"', lambda window: window.teaching.start(source)
        )
    saved = read_work(path)
    named = path.with_name(NAME.format(path.stem.removeprefix("work")))
    name = named.read_text("utf-8", "replace") if named.is_file() else ""
    session = Session(saved.document, saved.screen, shortened(name, 80) or "Recovered", saved=None)
    title = f'"{session.name}" ({counted(len(session.document), "point")})'
    return _Part(title, lambda window: window.workspace.editor.switch(session))


def _read_lesson(path: Path) -> Lesson:
    """Without the limits on a lesson's file: the editor may hold more, until its author has trimmed it."""
    from svmgui.lessons.toml_format import decode_lesson

    try:
        data = tomllib.loads(path.read_text("utf-8"))
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise UserError(f"it is not valid TOML: {error}") from error
    return decode_lesson(data, PAGES)
