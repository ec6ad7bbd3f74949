"""The errors as counts and rates, and where they are."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QPushButton

from svmgui.document.solution import Solution
from svmgui.qt.panels.evaluation.controls import HoldOut, folds_box
from svmgui.qt.panels.evaluation.page import TunePage
from svmgui.qt.panels.figure_panel import BLANK
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, column, described, row
from svmgui.scene.drawing.heat import cell_at, cell_outline
from svmgui.scene.drawing.shapes import Figure, Shape
from svmgui.scene.text.results import notice_of, sentence
from svmgui.scene.text.words import counted
from svmgui.scene.views.evaluation.assessment import Assessment
from svmgui.scene.views.evaluation.errors import (
    confusion_figure,
    residuals_figure,
    roc_figure,
    threshold_at,
    threshold_near,
)
from svmgui.scene.views.evaluation.labels import failure, scored_title
from svmgui.scene.views.evaluation.overlays import Threshold
from svmgui.scene.views.evaluation.settings import ScoredSet
from svmgui.svm.analysis.sampling import Folds
from svmgui.svm.analysis.validation import Validation, possible_folds, validating
from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.methods.model import Task

_TIPS = {
    ScoredSet.TRAINING: "The points that the model was fitted to, which flatter it",
    ScoredSet.TEST: "The points that were kept out of the fit",
    ScoredSet.VALIDATED: "Each training point, as predicted by a model that was fitted without it",
}
_MAX_LIVE = 400  # points: with more, cross-validation waits for the end of a drag


class Report(NamedTuple):
    solution: Solution
    validation: Validation | None
    done: float


def _reporting(solution: Solution, folds: Folds | None, checkpoint: Checkpoint) -> Iterator[Report]:
    yield Report(solution, None, 0.0 if folds else 1.0)
    if folds and solution.predictor:
        for step in validating(solution.predictor, *solution.document.problem[1:], folds, checkpoint):
            yield (
                Report(solution, step, 1.0)
                if isinstance(step, Validation)
                else Report(solution, None, 0.99 * step)
            )


class Tile(QPushButton):
    """One of the three errors. The figures show the one that is pressed."""

    def __init__(self, scored: ScoredSet) -> None:
        super().__init__(autoDefault=False)
        self.setCheckable(True)
        described(self, f"The {scored} error", _TIPS[scored])
        self.title, self.value = FittingLabel(0.92), FittingLabel(1.08)
        self.setLayout(layout := column(self.title, self.value))
        layout.setContentsMargins(7, 2, 5, 2)
        layout.setSpacing(0)
        self.sizeHint = self.minimumSizeHint = layout.sizeHint  # type: ignore[method-assign]
        for label in (self.title, self.value):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Flat, since it is a choice and no action."""
        palette, chosen = self.palette(), self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            style = Qt.PenStyle.DashLine if self.hasFocus() and not chosen else Qt.PenStyle.SolidLine
            painter.setPen(QPen(palette.highlight() if chosen else palette.mid(), 2 if chosen else 1, style))
            painter.setBrush(palette.base())
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)


class ErrorsPage(TunePage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The ROC curve, whose threshold can be dragged; or the residuals")
        self.matrix = FigureView("The confusion matrix; click a cell to select its points", False, False)
        self.matrix.setMinimumSize(self.plot.minimumWidth(), 1)  # so that stacking never keeps the page tall
        self.matrix.pressed.connect(self._select_cell)
        self.matrix.resized.connect(self.redraw)
        self.tiles, group = {scored: Tile(scored) for scored in ScoredSet}, QButtonGroup(self)
        for scored, tile in self.tiles.items():
            group.addButton(tile)
            tile.clicked.connect(lambda _, scored=scored: workspace.judging.set(scored=scored))
        self.folds, self.hold_out = folds_box(workspace), HoldOut(workspace)
        self._shown: Assessment | None = None
        tiles, figures = row(*self.tiles.values()), row(self.matrix, self.plot)
        tiles.setSpacing(3)
        figures.setSpacing(0)
        self._figures = figures
        self.arrange([self.hold_out, self.folds], tiles, figures)

    def study(self) -> None:
        workspace, solution = self.workspace, self.workspace.solution
        if workspace.fitter.busy:
            self.say("Solving…")
        elif not solution.solved:
            self.say(notice.text if (notice := notice_of(solution)) else "")
        else:
            waits = workspace.editor.gesture and len(solution.document) > _MAX_LIVE
            folds = None if waits else self.evaluation.folds
            question = (solution.predictor, folds)
            self.ask(question, lambda checkpoint: _reporting(solution, folds, checkpoint))
            if self.stale:  # the other two errors need not wait
                self.stale = False
                self.receive(Report(solution, None, 0.0))

    def redraw(self) -> None:
        report, evaluation, workspace = self.model, self.evaluation, self.workspace
        folds = possible_folds(evaluation.folds, len(workspace.document.training_points))
        chosen, self._shown = evaluation.scored_in(workspace.document), None
        for scored, tile in self.tiles.items():
            solution = report and report.solution.focused(workspace.screen.focus)
            assessment = report and Assessment.of(solution, scored, report.validation)
            self._shown = assessment if scored is chosen else self._shown
            tile.title.setText(scored_title(scored, folds).capitalize())
            tile.value.setText(self._value(scored, assessment) if report and not self.stale else "–")
            tile.setChecked(scored is chosen)
        self.tiles[ScoredSet.TEST].setEnabled(bool(workspace.document.held_out.any()))
        shown, theme = self._shown, workspace.theme
        self._lay_out()
        self.matrix.setVisible(workspace.document.task is Task.CLASSES)
        tabled = shown and shown.verdict.task is Task.CLASSES and not self.stale
        self.matrix.show_figure(
            confusion_figure(shown, evaluation.threshold, self.matrix.plot_size, theme)
            if shown and tabled
            else BLANK,
            theme,
        )
        moved = evaluation.threshold and shown and shown.roc and self.isVisible()
        workspace.display.set_overlay(self, Threshold(evaluation.threshold) if moved else None)
        self.matrix.show_marks([])
        super().redraw()

    def _lay_out(self) -> None:
        """One figure above the other, unless the page is wide."""
        tall = self.height() > 0.88 * self.width()
        self._figures.setDirection(
            QBoxLayout.Direction.TopToBottom if tall else QBoxLayout.Direction.LeftToRight
        )
        self._figures.setStretch(0, 2 + min(len(self.workspace.document.classes), 10 if tall else 6))
        self._figures.setStretch(1, 7 if tall else 5)

    def _value(self, scored: ScoredSet, assessment: Assessment | None) -> str:
        validation = self.model.validation if scored is ScoredSet.VALIDATED else None
        if validation is not None and (cause := failure(validation.status)):
            return cause
        return (
            assessment.summary
            if assessment
            else "no test points"
            if scored is ScoredSet.TEST
            else "–"
            if self.worker.idle
            else "…"
        )

    def figure(self) -> Figure:
        shown, size, theme = self._shown, self.room, self.workspace.theme
        validation = self.model.validation
        if shown is None:
            return Figure(
                BLANK.bounds, caption="" if validation is None else sentence(validation.explanation)
            )
        if shown.verdict.task is not Task.CLASSES:
            return residuals_figure(shown, size, theme)
        if not shown.roc:
            return Figure(BLANK.bounds, caption="A ROC curve needs points of both classes.")
        figure, notes = roc_figure(shown, self.evaluation.threshold, size, theme), []
        if undecided := shown.verdict.undecided:
            notes.append(f"At {counted(undecided, 'point')} f = 0, which counts as wrong.")
        if validation is not None and validation.bound is not None:
            bound = (
                f"{counted(validation.bound, 'support vector')} ({validation.bound / len(validation):.1%})"
            )
            notes.append(f"Leave-one-out errors ≤ {bound}.")
        return Figure(figure.bounds, figure.shapes, figure.axes, caption=" ".join([figure.caption, *notes]))

    def follow_selection(self) -> None:
        shown, selection, theme = self._shown, self.workspace.selection, self.workspace.theme
        super().follow_selection()
        frames = list[Shape]()
        if shown and shown.verdict.task is Task.CLASSES:
            selected = np.isin(shown.points, selection.points)
            cells = np.column_stack((shown.verdict.target, shown.predictions(self.evaluation.threshold)))[
                selected
            ]
            frames = [
                cell_outline(row, column, theme.accent, width=3) for row, column in np.unique(cells, axis=0)
            ]
        self.matrix.show_marks(frames)

    def _select_cell(self, place: Array) -> None:
        cell = cell_at(place, (len(self.workspace.document.classes),) * 2)
        if self._shown and self.workspace.fitter.current:
            self.workspace.selection.select(
                self._shown.in_cell(cell, self.evaluation.threshold) if cell else []
            )

    def drag_to(self, place: Array) -> None:
        if self._shown and self._shown.roc:
            self.workspace.judging.set(threshold=threshold_near(self._shown, place, self.plot.mapping))
        elif self._shown:
            self.select_at(place)

    def step(self, right: int, up: int) -> None:
        if self._shown and (roc := self._shown.roc):
            corner = np.abs(roc.rates - self._shown.rates(self.evaluation.threshold)).sum(axis=1).argmin()
            self.workspace.judging.set(threshold=threshold_at(self._shown, int(corner) + right + up))

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.workspace.display.set_overlay(self, None)
