"""The table of points. A cell's text is made only when it is on the screen."""

import html
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from svmgui.document.document import Document
from svmgui.document.screen import Layer
from svmgui.errors import UserError
from svmgui.qt.panels.points.columns import Column, columns_of
from svmgui.qt.state.workspace import Workspace
from svmgui.svm.arrays import Array

Index = QModelIndex | QPersistentModelIndex
NUMBER = 0
_ROOT = QModelIndex()


class PointsModel(QAbstractTableModel):
    """Qt's model of the table: a row for each point, in the chosen order."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.document = Document()
        self.order: Array = np.zeros(0, int)  # the point in each row
        self.columns: list[Column] = []
        self.with_weights = False
        self.sorting: tuple[int, Qt.SortOrder] | None = None  # None: the support vectors first

    def follow(self, keep_order: bool = False) -> None:
        workspace, solution = self._workspace, self._workspace.solution
        fresh = workspace.fitter.current or (
            not workspace.fitter.busy and len(solution.document) == len(workspace.document)
        )
        document = self.document = solution.document if fresh else workspace.document
        shown = solution if fresh and solution.fit.solved and workspace.revealed else None
        columns = columns_of(document, shown, Layer.FRACTIONS in workspace.screen.layers, self.with_weights)
        if [column.tip for column in columns] != [column.tip for column in self.columns]:
            self.beginResetModel()
            self.columns, self.sorting = columns, None
            self.order = self._sorted()
            self.endResetModel()
            return
        self.columns, before, count = columns, len(self.order), len(document)
        if keep_order and count == before:
            return
        # Not a reset, which would close an open editor and lose the scroll position.
        if count > before:
            self.beginInsertRows(_ROOT, before, count - 1)
        elif count < before:
            self.beginRemoveRows(_ROOT, count, before - 1)
        self.order = self._sorted()
        if count > before:
            self.endInsertRows()
        elif count < before:
            self.endRemoveRows()

    @property
    def sorted_by(self) -> tuple[int, Qt.SortOrder]:
        multipliers = next(at for at, column in enumerate(self.columns) if column.sorts_first)
        return self.sorting or (multipliers, Qt.SortOrder.DescendingOrder)

    def _sorted(self) -> Array:
        at, direction = self.sorted_by
        values = self.columns[at].values
        if values.dtype == object:  # texts, or fractions
            keys = (
                np.unique(values, return_inverse=True)[1] if self.columns[at].wordy else values.astype(float)
            )
        else:
            keys = values
        keys = keys if self.sorting else np.abs(keys)
        return np.argsort(-keys if direction == Qt.SortOrder.DescendingOrder else keys, kind="stable")

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if self.columns and (column, order) != self.sorted_by:
            self.sorting = (column, order)
            self.follow()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.columns):
            if role == Qt.ItemDataRole.DisplayRole:
                return self.columns[section].heading
            if role == Qt.ItemDataRole.ToolTipRole:
                return f"<p>{html.escape(self.columns[section].tip)}</p>"
        return None

    def text(self, point: int, at: int) -> str:
        return self.columns[at].write(self.columns[at].values.item(point))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        point, column = int(self.order[index.row()]), self.columns[index.column()]
        if role == Qt.ItemDataRole.EditRole and column.edit:
            return column.typed(column.values.item(point))
        return self.text(point, index.column()) if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if self.columns[index.column()].edit else flags

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        workspace, points, edit = (
            self._workspace,
            self.order[[index.row()]],
            self.columns[index.column()].edit,
        )
        if points[0] >= len(workspace.document) or not edit or value == self.data(index, role):
            return False
        try:
            return workspace.editor.apply("Edit point", edit(workspace.document, points, value), reveals=True)
        except UserError as refusal:
            workspace.warned.emit(f"Point {points[0] + 1} was not changed: {refusal}.")
            return False
