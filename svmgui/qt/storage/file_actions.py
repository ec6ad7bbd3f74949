"""The File menu: new, open, save and the recent files. Readers are imported when first needed."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.screen import NO_PAGE, Layer, Screen, screen_of
from svmgui.files.disk import FileProblem, Stamp, stamp_of
from svmgui.files.endings import DOCUMENT, LESSON
from svmgui.files.saved import Saved, dump_saved
from svmgui.lessons.locks import Lock
from svmgui.qt.lessons.teaching import Teaching
from svmgui.qt.state.session import Imported, Session
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.state.writing import write
from svmgui.qt.storage.importing import Importing
from svmgui.qt.storage.predicting import Predicting
from svmgui.qt.widgets import dialogs
from svmgui.scene.text.words import enumerated, shortened
from svmgui.scene.views.registry import PAGES
from svmgui.svm.arrays import Cancelled

if TYPE_CHECKING:
    from svmgui.files.tables.table import Table

_MAX_RECENT, _MAX_NAMED = 8, 3
_SECOND_FILE = re.compile(r"\.t(\.|$)|test|valid|\.val$", re.IGNORECASE)
_OPEN_FILTERS = ("All files (*)", DOCUMENT.filter, LESSON.filter)  # course files have every ending, or none


def recent_files() -> list[Path]:
    return [Path(name) for name in dialogs.preference("recent", [""]) if name][:_MAX_RECENT]


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    dialogs.preferences().setValue("recent", list(map(str, paths))[:_MAX_RECENT])


class FileActions:
    """What the File menu does in one window, with its questions about unsaved work."""

    def __init__(self, window: QWidget, workspace: Workspace, teaching: Teaching) -> None:
        self._window, self._workspace, self._teaching = window, workspace, teaching
        self.importing = Importing(window, workspace, self._adopt)
        self.predicting = Predicting(window, workspace, self.importing.open_test_set)
        self._waiting: dict[Path, Path] = {}  # a dropped file, by the one that must be open before it

    def may_discard(self) -> bool:
        """Asks about unsaved work, also if a lesson or another data set has taken its place."""
        self._workspace.editor.end_gesture()
        unsaved = self._workspace.editor.session.own_work.unsaved[::-1]
        return not unsaved or self._settle(*unsaved)

    def _settle(self, *unsaved: Session) -> bool:
        """One question, however many pieces of work there are."""
        names = [f'"{shortened(each.name, 60)}"' for each in unsaved[:_MAX_NAMED]]
        if len(unsaved) > _MAX_NAMED:
            names.append(f"{len(unsaved) - _MAX_NAMED} more")
        answers = ["Save all", "Discard all", "One by one"] if len(unsaved) > 1 else ["Save", "Discard"]
        answer = dialogs.ask(self._window, f"Save the changes to {enumerated(names)}?", [*answers, "Cancel"])
        if answer == "One by one":
            return all(map(self._settle, unsaved))
        return all(map(self._save, unsaved)) if answer == answers[0] else answer == answers[1]

    def replace(self, session: Session) -> bool:
        if allowed := self.may_discard():
            session.screen = self._with_open_page(session.screen)
            self._workspace.editor.open(session)
        return allowed

    def _with_open_page(self, screen: Screen) -> Screen:
        """New points leave the panel as it is."""
        now = self._workspace.screen
        return replace(screen, page=now.page, enlarged=now.enlarged)

    def new(self) -> None:
        document = edits.new(Document().X, settings=self._workspace.document.settings)
        if self._workspace.editor.session.in_lesson:
            self.show_data(document, "no points")
        else:
            self.replace(Session.of(document, "Untitled"))

    def show_data(self, document: Document | None, name: str, continues: bool = False) -> None:
        """Ready-made data, as an undo step; one that `continues`, under the same name, shares the last."""
        if document is None:
            return
        layers = self._workspace.screen.layers | {Layer.SOLUTION}
        screen = self._with_open_page(replace(screen_of(document), layers=layers))
        if self._workspace.editor.switch(Session.of(document, name, screen), continues) and document.credit:
            self._workspace.told.emit(document.credit)

    def choose_and_open(self) -> None:
        if path := dialogs.choose_file(self._window, "Open", _OPEN_FILTERS):
            self.open(path)

    def open_dropped(self, paths: list[Path]) -> None:
        """Of two files, the one that is not named as a test set, or else the larger, is opened first."""

        def rank(path: Path) -> tuple[bool, int]:
            return bool(_SECOND_FILE.search(path.name)), -path.stat().st_size if path.is_file() else 0

        if len(paths) > 1 and self._teaching.marker.takes(paths):
            return
        self.open(*(sorted(paths, key=rank) if len(paths) == 2 else paths[:1]))

    def open(self, path: Path, then: Path | None = None) -> None:
        """`then` is a second file, to open once the first is."""
        self._waiting = {path: then} if then else {}
        if LESSON.matches(path):
            self._teaching.start(str(path))
            return
        if self._teaching.marker.takes([path]):
            return
        try:
            stamp, content = self._read(path)
            if isinstance(content, Saved):
                if not self.may_discard():
                    return
                if stamp_of(path) != stamp:  # the answer was to save, and to this very file
                    stamp, content = self._read(path)
            if isinstance(content, Saved):
                document, screen = content.document, content.screen
                if screen.page not in PAGES:  # a later release may have saved one of its own
                    screen = replace(screen, page=NO_PAGE, enlarged=False)
                self._workspace.editor.open(Session(document, screen, path.name, document, path, stamp=stamp))
                self._opened(path)
            elif then or not self.predicting.takes(path, content):
                self.importing.open(Imported(path, content, None))
        except Cancelled:
            pass
        except FileProblem as problem:
            dialogs.complain(self._window, problem)

    def _read(self, path: Path) -> "tuple[Stamp | None, Saved | Table]":
        from svmgui.files.readers.reading import read_file
        from svmgui.files.tables.new_rows import layout_for

        text, layout = f"Reading {path.name}…", layout_for(self._workspace.document)
        return stamp_of(path), dialogs.with_progress(
            self._window, text, lambda check: read_file(path, check, layout)
        )

    def choose_columns(self) -> None:
        if imported := self._workspace.editor.session.imported:
            self.importing.open(imported)

    def _adopt(self, session: Session, path: Path) -> bool:
        if adopted := self.replace(session):
            self._opened(path)
        return adopted

    def _opened(self, path: Path) -> None:
        _remember(path)
        if second := self._waiting.pop(path, None):
            QTimer.singleShot(0, self._window, lambda: self.open(second))

    def save(self, choose: bool = False) -> bool:
        editor = self._workspace.editor
        editor.end_gesture()
        return editor.permit(Lock.SOLUTION) and self._save(editor.session, choose)

    def _save(self, session: Session, choose: bool = False) -> bool:
        name = session.path.name if session.path else Path(session.name).stem + DOCUMENT.ending
        ask = partial(dialogs.choose_file, self._window, f"Save {session.name} as", [DOCUMENT.filter], name)
        path = (
            ask()
            if choose or session.path is None
            else dialogs.agreed_path(self._window, session.path, session.stamp, ask)
        )
        document, screen = session.document, session.screen
        if not (path and write(self._window, self._workspace, path, lambda _: dump_saved(document, screen))):
            return False
        session.saved, session.saved_screen = document, screen
        session.path, session.stamp = path, stamp_of(path)
        session.name = session.name if session.in_lesson else path.name
        _remember(path)
        self._workspace.state_changed.emit()
        return True

    def write(self, path: Path, data: bytes) -> bool:
        """An export. Any of them could give a locked solution away, the bare points too."""
        permitted = self._workspace.editor.permit(Lock.SOLUTION)
        return permitted and write(self._window, self._workspace, path, lambda _: data)
