"""A second table for the open model: rows to predict, or a test set. Its parts are imported when needed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from svmgui.errors import UserError
from svmgui.files.disk import FileProblem, blaming, same_file
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.svm.arrays import Cancelled, Checkpoint

if TYPE_CHECKING:
    from svmgui.files.tables.table import Table
    from svmgui.qt.storage.predictions_dialog import PredictionsDialog

_TEST, _PREDICT, _TRAIN = "Test set", "Predict its rows", "New training data"


class Predicting:
    """Decides what an opened table is to the open model, and shows the predictions for new rows."""

    def __init__(self, window: QWidget, workspace: Workspace, add_test_set: Callable[[Path], None]) -> None:
        self._window, self._workspace, self._add_test_set = window, workspace, add_test_set
        self.dialog: PredictionsDialog | None = None

    def choose_and_predict(self) -> None:
        from svmgui.files.readers.reading import read_file
        from svmgui.files.tables.new_rows import as_table, layout_for, match_rows

        if not (path := dialogs.choose_file(self._window, "Predict new rows", ["All files (*)"])):
            return
        session = self._workspace.editor.session
        document, source = session.document, session.source

        def job(checkpoint: Checkpoint) -> "Table":
            with blaming(path):
                table = as_table(read_file(path, checkpoint, layout_for(document)))
                return match_rows(document, table, source).table

        try:
            self._show(path, dialogs.with_progress(self._window, f"Reading {path.name}…", job))
        except Cancelled:
            pass
        except FileProblem as problem:
            dialogs.complain(self._window, problem)

    def takes(self, path: Path, table: "Table") -> bool:
        """Whether an opened table was dealt with here. If not, it is new training data."""
        from svmgui.files.tables.new_rows import has_names, match_rows

        session = self._workspace.editor.session
        document, source, imported = session.document, session.source, session.imported
        if session.in_lesson or not len(document) or (imported and same_file(path, imported.path)):
            return False
        try:
            rows = dialogs.with_progress(
                self._window, "Looking at the columns…", lambda _: match_rows(document, table, source)
            )
        except UserError as mismatch:
            label = source[0].names[source[1].label] if source and source[1].label is not None else None
            alike = (
                source
                and has_names(table)
                and 2 * len({*table.names} & {*source[0].names}) >= len(table.names)
            )
            if not alike or label is None or label in table.names:
                return False
            text = f'{path.name} has no column "{label}", and its rows cannot be predicted: {mismatch}.'
            return dialogs.ask(self._window, text, [_TRAIN, "Cancel"]) != _TRAIN
        others = [at for at, column in enumerate(rows.table.columns) if column.counts and at not in rows.used]
        named = has_names(rows.table)
        # Drawn and ready-made points have such common columns that most files would match them by chance.
        by_chance = not (imported or session.path) and (others or rows.by_position)
        if by_chance or all(rows.reasons) or (rows.by_position and named):
            return False
        answers = [_PREDICT, _TRAIN] if rows.target is None else [_TEST, _PREDICT, _TRAIN]
        learns_labels = bool(document.class_names) or document.target_column is not None
        # A column of distinct values may name the rows, but it holds no classes.
        only_names = all(
            len(column.counts) == len(rows.table.lines) and (column.whole or not column.numeric)
            for column in (rows.table.columns[at] for at in others)
        )
        answer = _PREDICT
        if not (learns_labels and only_names and rows.target is None and not rows.by_position):
            text = f"{path.name} has the columns that the model of {session.name} reads."
            if rows.by_position:
                text = f"{path.name} has no column names, but the model of {session.name} could read it."
            if rows.by_position and source and has_names(source[0]):  # its own rows would have names too
                answers.insert(0, answers.pop())
            answer = dialogs.ask(self._window, f"{text} How should it be used?", [*answers, "Cancel"])
        if answer == _TEST:
            self._add_test_set(path)
        elif answer == _PREDICT:
            self._show(path, rows.table)
        return answer != _TRAIN

    def _show(self, path: Path, table: "Table") -> None:
        from svmgui.qt.storage.predictions_dialog import PredictionsDialog

        if self.dialog:
            self.dialog.reject()
        self.dialog = PredictionsDialog(self._window, self._workspace, path, table)
        self.dialog.finished.connect(self._forget)
        self.dialog.show()

    def _forget(self) -> None:
        self.dialog = None
