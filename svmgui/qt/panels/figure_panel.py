"""A panel whose figure needs work that must not hold up the canvas."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent

from svmgui.qt.panels.base import Panel
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import plain_label
from svmgui.qt.widgets.worker import PATIENCE, Job, Worker
from svmgui.scene.drawing.marks import selection_marks
from svmgui.scene.drawing.shapes import Figure, Fill, Label
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.drawing.viewport import corners_of
from svmgui.svm.arrays import Array, Checkpoint

BLANK = Figure((0, 1, 0, 1))
_MIN_PLOT = (110, 110)  # pixels; a smaller figure shows nothing, so the page scrolls instead
_BLINK = 0.03  # seconds that an answer may take before the old figure is veiled


class FigurePanel(Panel):
    """A figure that answers an earlier question is veiled until the new answer comes."""

    def __init__(
        self, workspace: Workspace, name: str, with_axes: bool = False, with_legend: bool = False
    ) -> None:
        super().__init__(workspace)
        self.plot = FigureView(name, with_axes, with_legend)
        self.plot.setMinimumSize(*_MIN_PLOT)
        self.caption = plain_label(wrap=True)
        self.model: Any = None  # the worker's latest result
        self.stale = False
        self._question: object = None
        self._overdue = QTimer(self, singleShot=True, interval=int(PATIENCE * 1000))
        self._overdue.timeout.connect(self._mark_stale)
        self.worker = Worker()
        self.worker.done.connect(self._answer)
        self.worker.failed.connect(self._explain)
        self.plot.resized.connect(self.redraw)
        self.plot.hovered.connect(lambda place: workspace.selection.point_at(*self.points_at(place)))
        self.plot.left.connect(workspace.selection.point_at)
        workspace.editor.opening.connect(self._clear)

    def figure(self) -> Figure:
        """The model as a figure of the plot's size."""
        raise NotImplementedError

    def points_at(self, place: Array) -> list[int]:
        """Those that this place in the figure stands for."""
        places = self.plot.figure.places
        point = None if places is None else self.plot.mapping.nearest(places, place)
        return [] if point is None else [point]

    def select_at(self, place: Array) -> None:
        self.workspace.selection.select(self.points_at(place)[:1])

    def follow_selection(self) -> None:
        selection, places, theme = self.workspace.selection, self.plot.figure.places, self.workspace.theme
        self.plot.show_marks(
            []
            if places is None
            else [*selection_marks(places, 4.5, selection.points, selection.hover, theme)]
        )

    def ask(self, question: object, job: Job) -> None:
        """Run the job, unless this same question is already answered or on its way."""
        if question == self._question:
            self.redraw()
            return

        def tagged(checkpoint: Checkpoint) -> Any:
            result = job(checkpoint)
            return (
                ((question, step) for step in result) if isinstance(result, Iterator) else (question, result)
            )

        self._question = question
        self.worker.submit(tagged)
        if not self._overdue.isActive():
            self._overdue.start()
        # In a drag, a figure that is a few frames behind is better than one that flickers.
        if not self.workspace.editor.gesture:
            self.worker.wait(_BLINK)
            if self._overdue.isActive():  # an answer stops it, also one that comes as the wait runs out
                self._mark_stale()
        self.follow_selection()

    def forget(self) -> None:
        self.worker.cancel()
        self._overdue.stop()
        self._question = None

    def say(self, text: str) -> None:
        """Show these words and no figure."""
        self.forget()
        self.plot.show_marks([])
        self.receive(None)
        self._write(text)

    def receive(self, model: Any) -> None:
        self.model = model
        self.redraw()

    def redraw(self) -> None:
        theme = self.workspace.theme
        if self.model is None:
            self.plot.show_figure(BLANK, theme)
            return
        figure = self.figure()
        if self.stale:
            corners = corners_of(figure.bounds)
            note = Label(corners.mean(axis=0), "Updating…", theme.ink, background=theme.paper)
            veil = Fill([corners], translucent(theme.paper, 0.8))
            figure = replace(figure, shapes=[*figure.shapes, veil, note], caption="Working…")
        self._write(figure.caption)
        self.plot.show_figure(figure, theme)
        self.follow_selection()

    def _write(self, caption: str) -> None:
        """With room for all of it, and for two lines, so that a changing caption seldom resizes the plot."""
        metrics = self.caption.fontMetrics()
        needed = metrics.boundingRect(
            0, 0, self.caption.width(), 0, Qt.TextFlag.TextWordWrap, caption
        ).height()
        self.caption.setMinimumHeight(max(needed, 2 * metrics.lineSpacing()) + 2)
        self.caption.setText(caption)

    def _answer(self, answer: tuple[object, Any]) -> None:
        question, model = answer
        if question is self._question:
            self.stale = False
            self._overdue.stop()
        elif not self.stale:
            self._overdue.start()
        self.receive(model)

    def _mark_stale(self) -> None:
        self.stale = True
        self.caption.setText("Working…")
        self.redraw()

    def _clear(self) -> None:
        self.say("Working…")

    def _explain(self, error: Exception) -> None:
        self._overdue.stop()
        self.plot.show_marks([])
        self.receive(None)
        self._write(f"Nothing to show: {error}.")

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.worker.idle:
            self.forget()
