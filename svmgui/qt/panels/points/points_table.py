"""The table's view: it paints the cells, shares the selection, and lets rows be typed one after another."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QTableView,
    QWidget,
)

from svmgui.qt.panels.points.points_model import NUMBER, PointsModel
from svmgui.qt.state.workspace import Workspace

_MAX_MIRRORED = 200  # a larger selection is painted, but not handed to Qt row by row


class PointsTable(QTableView):
    """The widget that shows and edits the table of points."""

    ran_out = Signal()  # Tab was pressed in the last cell
    left_cell = Signal(bool)  # whether anything was entered, or Tab moved on

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setMouseTracking(True)
        self.workspace, self.points = workspace, PointsModel(workspace)
        self._mirroring = False
        self.setAccessibleName("Points")
        self.setModel(self.points)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(20)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setSortingEnabled(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.selectionModel().selectionChanged.connect(self._share_selection)
        workspace.editor.opened.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self.points.sorting = None
        self.scrollToTop()
        self.horizontalScrollBar().setValue(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """All in one pass: Qt would call Python several times for each cell, in every frame of a drag."""
        first, height = self.rowAt(0), self.verticalHeader().defaultSectionSize()
        if first < 0:
            return
        points = self.points.order[first : first + self.viewport().height() // height + 2].tolist()
        tops = range(self.rowViewportPosition(first), self.viewport().height(), height)
        lines, theme, selection = (
            list(zip(points, tops, strict=False)),
            self.workspace.theme,
            self.workspace.selection,
        )
        with QPainter(self.viewport()) as painter:
            for (point, top), selected in zip(
                lines, np.isin(points, selection.points).tolist(), strict=False
            ):
                if selected or point in selection.hover:
                    color = QColor(theme.wash(theme.accent, 0.22 if selected else 0.1))
                    painter.fillRect(0, top, self.viewport().width(), height, color)
            if self.hasFocus() and len(selection.points):
                painter.setPen(QColor(theme.accent))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))
            for at in range(self.columnAt(0), len(self.points.columns)):
                if self.columnViewportPosition(at) < self.viewport().width():
                    self._paint_column(painter, at, lines, height)

    def _paint_column(self, painter: QPainter, at: int, lines: list[tuple[int, int]], height: int) -> None:
        model, theme, metrics = self.points, self.workspace.theme, self.fontMetrics()
        column, document, indent = model.columns[at], model.document, 6 if model.columns[at].wordy else 3
        left, room = self.columnViewportPosition(at) + indent, self.columnWidth(at) - indent - 2
        baseline = (height + metrics.ascent() - metrics.descent()) // 2
        painter.setPen(QColor(theme.ink))
        for point, top in lines:
            if column.tinted and document.class_names:
                painter.setPen(QColor(theme.of_label(int(document.labels[point]))))
            text = model.text(point, at)
            if column.wordy and not column.widest:
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
            if (needed := metrics.horizontalAdvance(text)) <= room:
                painter.drawText(left if column.wordy else left + room - needed, top + baseline, text)
                continue
            smaller = self.font()
            smaller.setPixelSize(max(self.fontInfo().pixelSize() * room // needed, 6))
            painter.setFont(smaller)
            spare = 0 if column.wordy else room - painter.fontMetrics().horizontalAdvance(text)
            painter.drawText(left + spare, top + baseline, text)
            painter.setFont(self.font())

    def fit_columns(self) -> None:
        font, large = self.font(), self.workspace.theme.scale > 1
        font.setPixelSize(round(self.parentWidget().fontInfo().pixelSize() * (0.84 if large else 0.92)))  # type: ignore[union-attr]
        if font != self.font():
            self.setFont(font)
        metrics, columns = self.fontMetrics(), self.points.columns
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 7)
        fixed = [metrics.horizontalAdvance(column.widest) + 10 if column.widest else 0 for column in columns]
        shares = [0 if column.widest else column.share for column in columns]
        unit = (self.viewport().width() - sum(fixed)) / max(sum(shares), 1)
        # A table that scrolls anyway need not squeeze its numbers.
        if unit < metrics.horizontalAdvance("0.00"):
            unit = metrics.horizontalAdvance("−0.000") + 6
            # Whole columns fill the view, so that no number is cut at its edge.
            ends = np.cumsum([width or unit * share for width, share in zip(fixed, shares, strict=True)])
            whole = ends <= self.viewport().width()
            unit += (self.viewport().width() - ends[whole].max(initial=0)) / max(np.dot(shares, whole), 1)
        for at, (width, share) in enumerate(zip(fixed, shares, strict=True)):
            self.horizontalHeader().resizeSection(at, width or int(unit * share))

    def _selected_points(self) -> np.ndarray:
        spans = [
            self.points.order[span.top() : span.bottom() + 1]
            for span in self.selectionModel().selection().toList()
        ]
        return np.sort(np.concatenate([self.points.order[:0], *spans]))

    def _share_selection(self) -> None:
        if not self._mirroring and self.hasFocus():
            self.workspace.selection.select(self._selected_points())

    def follow(self) -> None:
        self._mirroring = True
        editing = self.state() == QTableView.State.EditingState
        self.points.follow(keep_order=editing or self.workspace.editor.gesture is not None)
        self._mirroring = False
        self.horizontalHeader().setSortIndicator(*self.points.sorted_by)
        self.fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    @property
    def entered_columns(self) -> list[int]:
        return [at for at, column in enumerate(self.points.columns) if column.entered]

    def type_into(self, index: QModelIndex) -> None:
        self.setFocus()
        self.setCurrentIndex(index)
        self.edit(index)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Tab goes through a row's own numbers, then to the next row, and past the last to a new one."""
        hints = QAbstractItemDelegate.EndEditHint
        step = {hints.EditNextItem: 1, hints.EditPreviousItem: -1}.get(hint)
        index, stops = self.currentIndex(), self.entered_columns
        typed = isinstance(editor, QLineEdit) and editor.isModified() and hint != hints.RevertModelCache
        super().closeEditor(editor, hints.NoHint if step else hint)
        self.left_cell.emit(typed or step == 1)
        if not (step and stops):
            return
        at = stops.index(index.column()) + step if index.column() in stops else 0
        line, place = divmod(index.row() * len(stops) + at, len(stops))
        if line == self.points.rowCount():
            self.ran_out.emit()
        elif line >= 0:
            self.type_into(self.points.index(line, stops[place]))

    def mirror_selection(self) -> None:
        selection = self.workspace.selection.points
        if not np.array_equal(selection, self._selected_points()) and len(selection) <= _MAX_MIRRORED:
            rows, spans = np.isin(self.points.order, selection).nonzero()[0].tolist(), QItemSelection()
            for at in rows:
                spans.select(
                    self.points.index(at, NUMBER), self.points.index(at, len(self.points.columns) - 1)
                )
            self._mirroring = True
            self.selectionModel().select(spans, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._mirroring = False
            if len(rows) == 1:
                current = self.points.index(rows[0], max(self.currentIndex().column(), NUMBER + 1))
                self.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.NoUpdate)
                self.scrollTo(current)
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        at = self.rowAt(round(event.position().y()))
        self.workspace.selection.point_at(int(self.points.order[at]) if at >= 0 else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.selection.point_at()

    def event(self, event: QEvent) -> bool:
        # Typing a number starts to edit the cell, although 1, 2 and - are also shortcuts.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if event.text() and event.text() in "0123456789+-." and not control:
                event.accept()
                return True
        return super().event(event)
