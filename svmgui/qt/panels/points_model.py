"""The table of points. A cell's text is made only when it is on the screen."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from svmgui.document import edits
from svmgui.document.model import Document
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.typed import typed_number
from svmgui.scene.text.words import number, tidy
from svmgui.svm.arrays import Array

Index = QModelIndex | QPersistentModelIndex
NUMBER, FIRST, SECOND, CLASS, ALPHA, FUNCTIONAL, SLACK, ROLE = range(8)
_HEADINGS = (
    ("#", "The point's number"),
    ("x₁", "The horizontal coordinate; double-click to edit"),
    ("x₂", "The vertical coordinate; double-click to edit"),
    ("y", "The class; double-click and type 1 or -1"),
    ("α", "The multiplier: above 0 for a support vector"),
    ("y·f", "y·f(x): 1 on the margin, below 0 when misclassified"),
    ("ξ", "The slack: how far y·f(x) falls short of 1"),
    ("Role", "Where the point lies"),
)
_ROOT = QModelIndex()


class PointsModel(QAbstractTableModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.document = Document()
        self.order: Array = np.zeros(0, int)  # the point in each row
        self._columns: list[Array] = []
        self._sorting = (ALPHA, Qt.SortOrder.DescendingOrder)

    def follow(self, keep_order: bool = False) -> None:
        workspace, solution = self._workspace, self._workspace.solution
        fresh = workspace.fitter.current or (
            not workspace.fitter.busy and len(solution.document) == len(workspace.document)
        )
        document = self.document = solution.document if fresh else workspace.document
        before, count = len(self.order), len(document)
        self._columns = [np.arange(count), document.X[:, 0], document.X[:, 1], document.y]
        if fresh and solution.fit.solved and workspace.revealed:
            self._columns += [solution.alpha, document.y * solution.values, solution.slack, solution.roles]
        if keep_order and count == before:
            return
        column, direction = self._sorting
        keys = self._columns[column if column < len(self._columns) else NUMBER]
        descending = direction == Qt.SortOrder.DescendingOrder and column < len(self._columns)
        order = np.argsort(-keys if descending else keys, kind="stable")
        # Not a reset, which would close an open editor and lose the scroll position.
        if count > before:
            self.beginInsertRows(_ROOT, before, count - 1)
        elif count < before:
            self.beginRemoveRows(_ROOT, count, before - 1)
        self.order = order
        if count > before:
            self.endInsertRows()
        elif count < before:
            self.endRemoveRows()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order)
        self.follow()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_HEADINGS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and role in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.ToolTipRole,
        ):
            return _HEADINGS[section][role == Qt.ItemDataRole.ToolTipRole]
        return None

    def text(self, point: int, column: int) -> str:
        if column >= len(self._columns) or (column == ALPHA and self.document.held_out[point]):
            return ""
        value = self._columns[column][point].item()
        if column == NUMBER:
            return str(value + 1)
        if column == CLASS:
            return "● +1" if value > 0 else "▲ −1"
        if column == ROLE:
            return self._workspace.solution.role_names[value]
        value = tidy(value) if column > ALPHA else value
        if column >= ALPHA and (value == 0 or 0.001 <= abs(value) < 100):
            return f"{value:.3f}".replace("-", "−")  # so that the digits line up
        return number(value, 3)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        point = int(self.order[index.row()])
        if role == Qt.ItemDataRole.EditRole and index.column() in (FIRST, SECOND, CLASS):
            return repr(self._columns[index.column()][point].item()).removesuffix(".0")
        return self.text(point, index.column()) if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() in (FIRST, SECOND, CLASS) else flags

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        workspace, points = self._workspace, self.order[[index.row()]]
        document = workspace.document
        if points[0] >= len(document):
            return False
        try:
            if index.column() != CLASS:
                place = document.X[points[0]].copy()
                place[index.column() - FIRST] = typed_number(value)
                workspace.editor.apply("Edit point", edits.place(document, points, place), reveals=True)
            elif _sign(value.strip(), document) != document.y[points[0]]:
                workspace.editor.apply("Flip class", edits.flip(document, points))
        except ValueError as refusal:
            workspace.warned.emit(f"Point {points[0] + 1} was not changed: {refusal}.")
            return False
        return True


def _sign(text: str, document: Document) -> int:
    for sign, spellings in ((1, ("1", "+1", "+")), (-1, ("-1", "−1", "-", "−"))):
        if text in (*spellings, document.classes[sign < 0]):
            return sign
    raise ValueError("the class must be 1 or -1")
