"""Opening a table, and a test set. The readers and the dialog are imported when first needed."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QWidget

from svmgui.files.disk import FileProblem, blaming
from svmgui.qt.state.session import Imported, Session
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.scene.text.words import counted
from svmgui.svm.arrays import Cancelled, Checkpoint

if TYPE_CHECKING:
    from svmgui.files.tables.points import Points
    from svmgui.files.tables.proposal import Proposal


class Importing:
    """The actions that bring a table into the window: as a new document, or as test points."""

    def __init__(self, window: QWidget, workspace: Workspace, adopt: Callable[[Session, Path], bool]) -> None:
        """`adopt` puts the session in place of the open one, unless the user declines."""
        self._window = window
        self._workspace = workspace
        self._adopt = adopt
        self._dialog: QDialog | None = None

    def open(self, source: Imported) -> None:
        """A plain table needs no dialog, unless the user has come back to choose again."""
        from svmgui.files.tables.proposal import OPENING
        from svmgui.qt.storage.import_dialog import ImportDialog, outcome_of

        if self._dialog:
            self._dialog.reject()
        path, again = source.path, source.choice
        given = replace(again, reads=None, doubts=()) if again else OPENING
        try:
            first = dialogs.with_progress(
                self._window,
                "Looking at the columns…",
                lambda _: outcome_of(source.table, given, scaling_settled=bool(again)),
            )
        except Cancelled:
            return
        if first.proposal and first.proposal.is_plain and not again:
            self._take(path, first.proposal, first.proposal.points.remarks)
            return
        self._dialog = dialog = ImportDialog(self._window, path, first, given, self._workspace.theme)
        dialog.finished.connect(lambda accepted: self._closed(path, dialog.proposal if accepted else None))
        dialog.show()

    def _closed(self, path: Path, proposal: "Proposal | None") -> None:
        dialog, self._dialog = self._dialog, None
        if proposal:
            self._take(path, proposal, proposal.points.told([]))  # the dialog has shown the notes
        if dialog:
            dialog.deleteLater()

    def _take(self, path: Path, proposal: "Proposal", warning: str) -> None:
        session = Session.of(proposal.points.document, path.name)
        session.imported = Imported(path, proposal.table, proposal.choice)
        if self._adopt(session, path):
            self._workspace.told.emit(f"Opened {proposal.points.summary}.")
            self._workspace.warned.emit(warning)

    def open_test_set(self, given: Path | None = None) -> None:
        """A second file, in the open document's columns, classes and scaling, as one undo step."""
        from svmgui.files.readers.reading import read_file
        from svmgui.files.tables.matching import add_test_set
        from svmgui.files.tables.table import GUESSED

        if not (path := given or dialogs.choose_file(self._window, "Open a test set", ["All files (*)"])):
            return
        document, imported = self._workspace.document, self._workspace.editor.session.imported
        source = self._workspace.editor.session.source
        layout = replace(imported.table.layout, header=None, encoding=None) if imported else GUESSED

        def job(checkpoint: Checkpoint) -> "Points":
            with blaming(path):
                return add_test_set(document, read_file(path, checkpoint, layout), source)

        try:
            added = dialogs.with_progress(self._window, f"Reading {path.name}…", job)
        except Cancelled:
            return
        except FileProblem as problem:
            dialogs.complain(self._window, problem)
            return
        if self._workspace.editor.apply("Open a test set", added.document, reveals=True):
            self._workspace.told.emit(f"Added {counted(len(added.document) - len(document), 'test point')}.")
            self._workspace.warned.emit(added.remarks)
