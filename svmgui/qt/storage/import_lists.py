"""The import dialog's table and its list of features. Both show a table of any size at once."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor

from svmgui.files.tables.choice import Choice
from svmgui.files.tables.table import Table
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.words import shortened

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_SHOWN_ROWS, _SHOWN_COLUMNS = 200, 100


class CellsModel(QAbstractTableModel):
    """The first rows, by line number, with the features and the label tinted."""

    def __init__(self, table: Table, theme: Theme) -> None:
        super().__init__()
        self._table, self._theme = table, theme
        self._tints: dict[int | None, QColor] = {}

    def mark(self, choice: Choice) -> None:
        feature, label = (
            QColor(self._theme.wash(color, 0.15)) for color in (self._theme.positive, self._theme.accent)
        )
        self._tints = {**dict.fromkeys(choice.features, feature), choice.label: label}
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return min(len(self._table.lines), _SHOWN_ROWS)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return min(len(self._table.columns), _SHOWN_COLUMNS)

    def _place(self, section: int) -> int:
        """Of a wide table, the last columns are shown too, since the label is often there."""
        return (
            section
            if section < _SHOWN_COLUMNS - 5
            else section + len(self._table.columns) - self.columnCount()
        )

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        at = self._place(index.column())
        if role == _ROLE.DisplayRole:
            return shortened(self._table.columns[at].text(index.row()), 60)
        return self._tints.get(at) if role == _ROLE.BackgroundRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role != _ROLE.DisplayRole:
            return None
        across = orientation is Qt.Orientation.Horizontal
        return (
            shortened(self._table.names[self._place(section)]) if across else str(self._table.lines[section])
        )


class FeaturesModel(QAbstractListModel):
    """Each column, with a check mark if it is a feature."""

    edited = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._names = table.names
        self.checked: set[int] = set()
        self._taken: set[int | None] = set()

    def mark(self, choice: Choice) -> None:
        self.checked = set(choice.features)
        self._taken = {choice.learned_column, choice.weights}
        self.dataChanged.emit(self.index(0), self.index(self.rowCount() - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        free = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable
        return Qt.ItemFlag.NoItemFlags if index.row() in self._taken else free

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role == _ROLE.CheckStateRole:
            return Qt.CheckState.Checked if index.row() in self.checked else Qt.CheckState.Unchecked
        return shortened(self._names[index.row()], 40) if role == _ROLE.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        self.checked ^= {index.row()}
        self.dataChanged.emit(index, index)
        self.edited.emit()
        return True
