"""Every point's numbers, sortable and editable."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from svmgui.document import edits
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.points_model import ALPHA, CLASS, FIRST, NUMBER, ROLE, Index, PointsModel
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, button, column, row

_MOST_MIRRORED = 200  # a larger selection is painted, but not handed to Qt row by row
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Cells(QStyledItemDelegate):
    """Paints a cell with one question to the model, where Qt's own delegate asks seven."""

    def __init__(self, table: "PointsTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, model, workspace = self._table, self._table.points, self._table.workspace
        theme, at, point = workspace.theme, index.column(), int(model.order[index.row()])
        box = option.rect
        position = workspace.pointing.selection.searchsorted(point)
        selected = (
            position < len(workspace.pointing.selection) and workspace.pointing.selection[position] == point
        )
        if selected or point in workspace.pointing.hover:
            painter.fillRect(box, QColor(theme.wash(theme.accent, 0.22 if selected else 0.1)))
        if selected and table.hasFocus() and index == table.currentIndex():
            painter.setPen(QColor(theme.accent))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        color = theme.of_class(model.document.y[point]) if at in (NUMBER, CLASS) else theme.ink
        painter.setPen(QColor(color))
        text, room = model.text(point, at), box.adjusted(6 if at == ROLE else 1, 0, -2, 0)
        font = table.font()
        if (needed := table.fontMetrics().horizontalAdvance(text)) > room.width():
            font.setPixelSize(max(table.fontInfo().pixelSize() * room.width() // needed, 6))
        painter.setFont(font)
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter if at == ROLE else _RIGHT, text)


class PointsTable(QTableView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setMouseTracking(True)
        self.workspace, self.points = workspace, PointsModel(workspace)
        self._mirroring = False
        self.setAccessibleName("Points")
        self.setModel(self.points)
        self.setItemDelegate(_Cells(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(20)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setSortingEnabled(True)
        self.sortByColumn(ALPHA, Qt.SortOrder.DescendingOrder)
        self.selectionModel().selectionChanged.connect(self._share_selection)

    def fit_columns(self) -> None:
        font, large = self.font(), self.workspace.theme.scale > 1
        font.setPixelSize(round(self.parentWidget().fontInfo().pixelSize() * (0.84 if large else 0.92)))  # type: ignore[union-attr]
        self.setColumnHidden(CLASS, large)  # the number's colour tells it, and the others need the room
        if font != self.font():
            self.setFont(font)
        metrics, header = self.fontMetrics(), self.horizontalHeader()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 7)
        widest = {
            NUMBER: "0" * max(len(str(len(self.points.order))), 2),
            CLASS: "▲ −1",
            ROLE: "on the margin",
        }
        for at, text in widest.items():
            if header.sectionSize(at) != (width := metrics.horizontalAdvance(text) + 9):
                header.setSectionResizeMode(at, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(at, width)

    def _selected_points(self) -> np.ndarray:
        spans = [
            self.points.order[span.top() : span.bottom() + 1]
            for span in self.selectionModel().selection().toList()
        ]
        return np.unique(np.concatenate([self.points.order[:0], *spans]))

    def _share_selection(self) -> None:
        if not self._mirroring and self.hasFocus():
            self.workspace.pointing.select(self._selected_points())

    def follow(self) -> None:
        self._mirroring = True
        editing = self.state() == QTableView.State.EditingState
        self.points.follow(keep_order=editing or self.workspace.editor.gesture is not None)
        self._mirroring = False
        self.fit_columns()

    def mirror_selection(self) -> None:
        selection = self.workspace.pointing.selection
        if not np.array_equal(selection, self._selected_points()) and len(selection) <= _MOST_MIRRORED:
            rows, spans = np.isin(self.points.order, selection).nonzero()[0].tolist(), QItemSelection()
            for at in rows:
                spans.select(self.points.index(at, NUMBER), self.points.index(at, ROLE))
            self._mirroring = True
            self.selectionModel().select(spans, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._mirroring = False
            if len(rows) == 1:
                current = self.points.index(rows[0], max(self.currentIndex().column(), FIRST))
                self.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.NoUpdate)
                self.scrollTo(current)
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        at = self.rowAt(round(event.position().y()))
        self.workspace.pointing.point_at(int(self.points.order[at]) if at >= 0 else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.pointing.point_at()

    def event(self, event: QEvent) -> bool:
        # Typing a number starts to edit the cell, although 1, 2 and - are also shortcuts.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if event.text() and event.text() in "0123456789+-." and not control:
                event.accept()
                return True
        return super().event(event)


class PointsPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table = PointsTable(workspace)
        self.add = button(
            "Add a row", "Add a point, then type its numbers; Tab moves to the next", self._add_row
        )
        self.setLayout(column(self.table, row(self.add, STRETCH), margin=4))
        self.table.horizontalHeader().sortIndicatorChanged.connect(self.schedule)
        self.table.itemDelegate().closeEditor.connect(self.schedule)

    def refresh(self) -> None:
        self.table.follow()
        self.follow_pointing()

    def follow_pointing(self) -> None:
        self.table.mirror_selection()

    def _add_row(self) -> None:
        workspace, table = self.workspace, self.table
        middle = workspace.display.viewport.snapped(workspace.display.viewport.middle)
        try:
            workspace.editor.apply(
                "Add point", edits.add_signed(workspace.document, middle, workspace.hand.sign)
            )
        except ValueError as refusal:
            workspace.warned.emit(f"{refusal}.")
            return
        table.sortByColumn(NUMBER, Qt.SortOrder.AscendingOrder)  # so that the row stays put
        table.follow()
        index = table.points.index(len(workspace.document) - 1, FIRST)
        table.setFocus()
        table.setCurrentIndex(index)
        table.edit(index)
