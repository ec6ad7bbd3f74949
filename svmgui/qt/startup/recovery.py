"""Offer back what a crash left."""

from datetime import datetime
from typing import TYPE_CHECKING

from svmgui.files.disk import blaming
from svmgui.files.saved import parse_saved
from svmgui.qt.state.session import Session
from svmgui.qt.storage.autosave import LESSON, NAME, WORK, Slot, abandoned_slots
from svmgui.qt.widgets import dialogs
from svmgui.scene.text.words import counted

if TYPE_CHECKING:
    from svmgui.lessons.lesson import Lesson
    from svmgui.qt.shell.window import Window


def offer_recovery(window: "Window") -> None:
    """The first goes into this window if that is untouched; each other gets a window of its own."""
    vacant = window.workspace.editor.session.path is None and window.workspace.editor.session.imported is None
    for slot in abandoned_slots():
        try:
            session, lesson = _contents(slot)
        except ValueError as problem:
            if (
                dialogs.ask(window, f"Autosaved work cannot be read. {problem}.", ["Delete it", "Keep it"])
                == "Delete it"
            ):
                slot.remove()
            continue
        parts = [f"{session.name}, with {counted(len(session.document), 'point')}"] if session else []
        parts += [f'the lesson "{lesson.title}"'] if lesson else []
        when = datetime.fromtimestamp(max(path.stat().st_mtime for path in slot.folder.glob("*.*")))
        question = f"svmgui did not close properly on {when:%d %B at %H:%M}. Recover {' and '.join(parts)}?"
        answer = dialogs.ask(window, question, ["Recover", "Discard", "Later"])
        if answer == "Recover":
            target, vacant = window if vacant else type(window)(), False
            target.show()
            if session:
                target.workspace.editor.open(session)
            if lesson:
                target.teaching.editor.show_lesson(lesson, saved=False)
            if target.autosave.flush():
                slot.remove()
        elif answer == "Discard":
            slot.remove()


def _contents(slot: Slot) -> tuple[Session | None, "Lesson | None"]:
    from svmgui.lessons.library import load_lesson

    session, work, lesson = None, slot.folder / WORK, slot.folder / LESSON
    if work.exists():
        with blaming(work):
            saved = parse_saved(work.read_bytes())
            session = Session(saved.document, saved.view, (slot.folder / NAME).read_text("utf-8"), saved=None)
    return session, load_lesson(str(lesson)) if lesson.exists() else None
