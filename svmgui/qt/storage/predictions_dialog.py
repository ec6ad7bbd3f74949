"""The window that lists new rows with their predictions, and keeps them in step with the model."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QTableView, QVBoxLayout, QWidget

from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.files.disk import same_file
from svmgui.files.tables.new_rows import match_rows
from svmgui.files.tables.table import Column, Table
from svmgui.files.writers.predictions import Predictions, dump_predictions, predict_rows
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.state.writing import write
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import button, described, plain_label
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.views.plane.new_points import NewPoints
from svmgui.svm.arrays import Checkpoint

_Index = QModelIndex | QPersistentModelIndex
_INSET = QPoint(8, 56)  # leaves room for the title bar and the status line
_ROOT = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole


class _Rows(QAbstractTableModel):
    """The predictions, and then the file's own columns. A row is headed by its line in the file."""

    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent)
        self._table, self._columns = table, list(table.columns)

    def show(self, table: Table, predicted: list[Column]) -> None:
        columns = [*predicted, *table.columns]
        if (len(columns), len(table.lines)) != (len(self._columns), len(self._table.lines)):
            self.beginResetModel()
            self._table, self._columns = table, columns
            self.endResetModel()
        else:  # which keeps the place that the user has scrolled to
            self._table, self._columns = table, columns
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(columns) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(table.lines) - 1, len(columns) - 1))

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.lines)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return None
        column, row = self._columns[index.column()], index.row()
        text = column.verbatim(row)
        return f"{column.numbers[row]:.6g}" if column.texts is None and "." in text else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return None
        across = orientation is Qt.Orientation.Horizontal
        return self._columns[section].name if across else str(self._table.lines[section])


class PredictionsDialog(QDialog):
    """One file's rows with the predictions of the model as it is now. It never changes the document."""

    def __init__(self, parent: QWidget, workspace: Workspace, path: Path, table: Table) -> None:
        super().__init__(parent)
        self._workspace, self._path, self._table = workspace, path, table
        self.predictions: Predictions | None = None  # None while there are none of the present model
        self._asked: Solution | None = None
        self._sized = 0  # the number of columns when their widths were last set
        self.setWindowTitle(f"Predictions for {path.name}")
        self.resize(420, 280)
        # In the window's corner, since the middle of the plane shows these rows.
        self.move(parent.geometry().bottomRight() - QPoint(self.width(), self.height()) - _INSET)
        self.message = plain_label(wrap=True)
        self.rows = _Rows(self, table)
        self._view = described(QTableView(), "New rows and their predictions")
        self._view.setModel(self.rows)
        self._view.horizontalHeader().setResizeContentsPrecision(20)
        self.save_button = button("Save as CSV…", "Save these rows with their predictions", self._save)
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(self.save_button)
        buttons.addWidget(button("Close", "Close the predictions", self.reject))
        layout = QVBoxLayout(self)
        layout.addWidget(self.message)
        layout.addWidget(self._view)
        layout.addLayout(buttons)
        self._worker = Worker()
        self._worker.done.connect(self._receive)
        self._worker.failed.connect(self._refuse)
        editor = workspace.editor
        self._signals = (workspace.fitter.solved, editor.document_changed, editor.screen_changed)
        for signal in self._signals:
            signal.connect(self._follow)
        editor.opening.connect(self.reject)
        self.finished.connect(self._leave)
        self._follow()

    def _follow(self) -> None:
        workspace = self._workspace
        solution, source = workspace.solution, workspace.editor.session.source
        if not workspace.revealed or not workspace.fitter.current:
            self._asked = None
            self._withhold("Waiting for the model…" if workspace.revealed else "The solution is hidden.")
        elif solution is not self._asked:
            self._asked = solution
            self._withhold("Predicting…")
            projection = workspace.display.projection

            def job(checkpoint: Checkpoint) -> tuple[Predictions, NewPoints]:
                rows = match_rows(solution.document, self._table, source)
                found = predict_rows(solution, rows, checkpoint)
                points = NewPoints(solution, rows.X, rows.inputs, found.values, found.decisions)
                points.places_in(projection, checkpoint)  # so that the window need not wait for them
                return found, points

            self._worker.submit(job)

    def _withhold(self, why: str) -> None:
        self._worker.cancel()
        if shown := self.predictions:
            blank = [""] * len(shown.reasons)
            self.rows.show(
                shown.rows.table, [Column(each.name, each.numbers, blank) for each in shown.columns]
            )
        self.predictions = None
        self.message.setText(why)
        self.save_button.setEnabled(False)

    def _refuse(self, error: Exception) -> None:
        self._withhold(f"No predictions: {str(error).rstrip('.')}.")
        if not isinstance(error, UserError):
            raise error

    def _receive(self, result: tuple[Predictions, NewPoints]) -> None:
        predictions, points = result
        first = not self._sized
        self.predictions, rows = predictions, predictions.rows
        self.rows.show(rows.table, predictions.columns)
        if self._sized != len(predictions.columns):
            self._sized = len(predictions.columns)
            for column in range(self._sized):
                self._view.resizeColumnToContents(column)
        warning = f"⚠ {predictions.warning}\n" if predictions.warning else ""
        self.message.setText(warning + predictions.summary)
        self.save_button.setEnabled(True)
        self._workspace.display.set_extras(new_points=points)
        if first:
            self._workspace.display.reveal_new_points()

    def _save(self) -> None:
        name = f"{self._path.stem}-predicted.csv"
        path = dialogs.choose_file(self, "Save the predictions", ["CSV (*.csv)"], name)
        if path and same_file(path, self._path):
            dialogs.complain(self, f"{path} is the file of new rows, which is never overwritten")
        elif path and self.predictions:
            write(self, self._workspace, path, partial(dump_predictions, self.predictions))

    def _leave(self) -> None:
        for signal in self._signals:
            signal.disconnect(self._follow)
        self._workspace.editor.opening.disconnect(self.reject)
        self._worker.cancel()
        self._workspace.display.set_extras(new_points=None)
        self.deleteLater()
