"""The errors as counts and rates, and where they are."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QPushButton

from svmgui.document.evaluation import ScoredSet
from svmgui.lessons.locks import Lock
from svmgui.qt.panels.evaluation.controls import HoldOut, folds_box
from svmgui.qt.panels.evaluation.page import DraggablePage
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, column, described, row
from svmgui.scene.drawing.heat import cell_at, cell_outline
from svmgui.scene.drawing.shapes import Shape
from svmgui.scene.views.evaluation.assessment import Assessment
from svmgui.scene.views.evaluation.errors import threshold_at, threshold_near
from svmgui.scene.views.evaluation.labels import scored_title
from svmgui.scene.views.evaluation.report import ErrorReport, scored_set
from svmgui.scene.views.view import View
from svmgui.svm.analysis.validation import possible_folds
from svmgui.svm.arrays import Array

_LEAST_CURVE = 90  # pixels of height
_HOLD_OUT = "Hold out…"  # on the test tile, while there are no test points
_TIPS = {
    ScoredSet.TRAINING: "The points that the model was fitted to, which flatter it",
    ScoredSet.TEST: "The points that were kept out of the fit",
    ScoredSet.VALIDATED: "Each training point, as predicted by a model that was fitted without it",
}


class Tile(QPushButton):
    """One of the three errors. The figures show the one that is pressed."""

    def __init__(self, scored: ScoredSet) -> None:
        super().__init__(autoDefault=False)
        self.setCheckable(True)
        described(self, f"The {scored} error", _TIPS[scored])
        self.title, self.value, self.detail = FittingLabel(0.92), FittingLabel(1.3), FittingLabel(0.92)
        self.setLayout(layout := column(self.title, self.value, self.detail))
        layout.setContentsMargins(9, 4, 6, 4)
        layout.setSpacing(0)
        self.sizeHint = self.minimumSizeHint = layout.sizeHint  # type: ignore[method-assign]
        for label in (self.title, self.value, self.detail):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_error(self, title: str, value: str, detail: str) -> None:
        self.title.setText(title)
        self.value.setText(value)
        self.detail.setText(detail)
        self.setAccessibleName(value if value == _HOLD_OUT else f"{title} error: {value} {detail}".strip())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Flat, since it is a choice and no action."""
        palette, chosen = self.palette(), self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            style = Qt.PenStyle.DashLine if self.hasFocus() and not chosen else Qt.PenStyle.SolidLine
            painter.setPen(QPen(palette.highlight() if chosen else palette.mid(), 2 if chosen else 1, style))
            painter.setBrush(palette.base())
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)


class ErrorsPage(DraggablePage[ErrorReport]):
    """The three errors as tiles, above the figures of the one that is chosen."""

    def __init__(self, workspace: Workspace, view: View[ErrorReport]) -> None:
        super().__init__(workspace, view)
        self.matrix = self.plots[0]
        self.matrix.setMinimumHeight(1)  # so that stacking the figures never keeps the page tall
        self.plot.setMinimumHeight(_LEAST_CURVE)
        self.matrix.pressed.connect(self._select_cell)
        self.tiles = {scored: Tile(scored) for scored in ScoredSet}
        group = QButtonGroup(self)
        for scored, tile in self.tiles.items():
            group.addButton(tile)
            tile.clicked.connect(lambda _, scored=scored: self._choose(scored))
        tiles = row(*self.tiles.values())
        tiles.setSpacing(5)
        for at in range(len(self.tiles)):
            tiles.setStretch(at, 1)
        self.header.addLayout(tiles)
        self.folds, self.hold_out = folds_box(workspace), HoldOut(workspace)
        self.add_controls(self.folds, self.hold_out)
        self.show_controls()  # search looks for them before the first result comes

    @property
    def _assessment(self) -> Assessment | None:
        """The one that the figures show, unless they are veiled."""
        return self.fresh_result.chosen(self.evaluation) if self.fresh_result else None

    def show_controls(self) -> None:
        document, report = self.workspace.document, self.fresh_result
        folds = possible_folds(self.evaluation.folds, len(document.training_points))
        has_tests = bool(document.held_out.any())
        can_hold_out = len(document) > 2 and not self.workspace.editor.locked(Lock.POINTS)
        for scored, tile in self.tiles.items():
            value, detail = report.headline(scored) if report else ("–", "")
            if scored is ScoredSet.VALIDATED and self.runner.cancelled:
                value, detail = "–", ""
            elif scored is ScoredSet.TEST and can_hold_out and not has_tests:
                value = _HOLD_OUT
            tile.show_error(scored_title(scored, folds).capitalize(), value, detail)
            tile.setChecked(scored is scored_set(self.evaluation, document))
        self.tiles[ScoredSet.TEST].setEnabled(has_tests or can_hold_out)
        self.hold_out.setVisible(has_tests)
        self._share_room()

    def _choose(self, scored: ScoredSet) -> None:
        needs_tests = scored is ScoredSet.TEST and not self.workspace.document.held_out.any()
        if not needs_tests or self.hold_out.ask():
            self.workspace.editor.set_evaluation(scored=scored)
        self.show_controls()

    def _share_room(self) -> None:
        """The matrix takes more of it when there are more classes."""
        stacked = self.plot_layout.direction() is QBoxLayout.Direction.TopToBottom
        classes = len(self.workspace.document.class_names)
        self.plot_layout.setStretch(0, 2 + min(classes, 10 if stacked else 6))
        self.plot_layout.setStretch(1, 7 if stacked else 5)

    def show_selection(self) -> None:
        super().show_selection()
        shown, frames = self._assessment, list[Shape]()
        if shown and shown.solution.document.class_names and len(self.workspace.selection.points):
            selected = np.isin(shown.points, self.workspace.selection.points)
            cells = np.column_stack((shown.scores.target, shown.predictions(self.evaluation.threshold)))
            for true, predicted in set(map(tuple, cells[selected].tolist())):
                frames.append(cell_outline(true, predicted, self.workspace.theme.accent, width=3))
        self.matrix.show_marks(frames)

    def _select_cell(self, place: Array) -> None:
        shown, count = self._assessment, len(self.workspace.document.classes)
        if shown and self.workspace.fitter.current:
            cell = cell_at(place, (count, count))
            self.workspace.selection.select(shown.in_cell(cell, self.evaluation.threshold) if cell else [])

    def drag_to(self, place: Array) -> None:
        shown = self._assessment
        if shown and shown.roc:
            self.workspace.editor.set_evaluation(threshold=threshold_near(shown, place, self.plot.mapping))
        elif shown:
            self.select_at(place)

    def step(self, right: int, up: int) -> None:
        shown = self._assessment
        if shown and shown.roc:
            corner = np.abs(shown.roc.rates - shown.rates(self.evaluation.threshold)).sum(axis=1).argmin()
            self.workspace.editor.set_evaluation(threshold=threshold_at(shown, int(corner) + right + up))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room()
