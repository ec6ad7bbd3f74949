"""The File menu: new, open, save and the recent files. Readers are imported when first needed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmgui.document.model import Document
from svmgui.document.view import view_of
from svmgui.files.disk import FileProblem, blaming, write_atomically
from svmgui.files.saved import Saved, dump_saved
from svmgui.qt.state.session import Imported, Session
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.svm.arrays import Cancelled

_MOST_RECENT = 8
_OPEN_FILTERS = ("All files (*)", "svmgui documents (*.json)")  # course files have every ending, or none


def recent_files() -> list[Path]:
    return [Path(name) for name in dialogs.preferences().value("recent", [], list)]  # type: ignore[attr-defined]


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    dialogs.preferences().setValue("recent", list(map(str, paths))[:_MOST_RECENT])


class Filing:
    def __init__(self, window: QWidget, workspace: Workspace, start_lesson: Callable[[str], None]) -> None:
        self._window, self._workspace, self._start_lesson = window, workspace, start_lesson

    def may_discard(self) -> bool:
        """Asks about unsaved work, also if it has been put aside for a lesson."""
        self._workspace.editor.end_gesture()
        session = self._workspace.editor.session.own_work
        return not session.modified or dialogs.may_discard(
            self._window, session.name, lambda: self._save(session)
        )

    def replace(self, session: Session) -> bool:
        if allowed := self.may_discard():
            self._workspace.editor.open(session)
        return allowed

    def new(self) -> None:
        self.show_data(Document(settings=self._workspace.document.settings), "Untitled")

    def show_data(self, document: Document | None, name: str) -> None:
        """Inside a lesson this is only an edit, so that the lesson goes on."""
        if document is None:
            return
        if self._workspace.editor.session.in_lesson:
            self._workspace.editor.apply(f"Load {name}", document)
            self._workspace.editor.set_view(bounds=view_of(document).bounds)
        elif not self.replace(Session.of(document, name)):
            return
        if document.credit:
            self._workspace.told.emit(document.credit)

    def choose_and_open(self) -> None:
        if path := dialogs.choose_file(self._window, "Open", _OPEN_FILTERS):
            self.open(path)

    def open(self, path: Path) -> None:
        from svmgui.files.readers.reading import read_file

        if path.suffix.lower() == ".toml":
            self._start_lesson(str(path))
            return
        try:
            content = dialogs.with_progress(
                self._window, f"Reading {path.name}…", lambda check: read_file(path, check)
            )
            if not isinstance(content, Saved):
                self._import(Imported(path, content, None))
            elif self.replace(Session(content.document, content.view, path.name, content.document, path)):
                _remember(path)
        except Cancelled:
            pass
        except FileProblem as problem:
            dialogs.complain(self._window, problem)

    def choose_columns(self) -> None:
        if imported := self._workspace.editor.session.imported:
            self._import(imported)

    def _import(self, source: Imported) -> None:
        from svmgui.qt.storage.import_dialog import choose_points

        with blaming(source.path):
            chosen = choose_points(self._window, source, self._workspace.theme)
        if chosen is None:
            return
        choice, points = chosen
        session = Session.of(points.document(), source.path.name)
        session.imported = Imported(source.path, source.table, choice)
        if self.replace(session):
            _remember(source.path)
            self._workspace.warned.emit(points.remarks)

    def save(self, choose: bool = False) -> bool:
        self._workspace.editor.end_gesture()
        return self._save(self._workspace.editor.session, choose)

    def _save(self, session: Session, choose: bool = False) -> bool:
        path = session.path
        if choose or path is None:
            name = path.name if path else f"{Path(session.name).stem}.json"
            path = dialogs.choose_file(self._window, "Save as", ["svmgui document (*.json)"], name)
        document, view = session.document, session.view
        if path is None:
            return False
        try:
            data = dialogs.with_progress(self._window, "Saving…", lambda _: dump_saved(document, view))
        except Cancelled:
            return False
        if not self.write(path, data):
            return False
        session.saved, session.path = document, path
        session.name = session.name if session.in_lesson else path.name
        _remember(path)
        self._workspace.state_changed.emit()
        return True

    def write(self, path: Path, data: bytes) -> bool:
        imported = self._workspace.editor.session.own_work.imported
        try:
            if imported and path.resolve() == imported.path.resolve():
                raise FileProblem(
                    f"{path} is the imported file, which is never overwritten. Choose another name."
                )
            write_atomically(path, data)
        except FileProblem as problem:
            dialogs.complain(self._window, problem)
            return False
        self._workspace.told.emit(f"Wrote {path}")
        return True
