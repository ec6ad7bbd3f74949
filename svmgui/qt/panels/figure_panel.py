"""A panel whose figure needs work that must not hold up the canvas."""

from typing import Any

from PySide6.QtGui import QHideEvent

from svmgui.qt.panels.base import Panel
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import plain_label
from svmgui.qt.widgets.worker import Job, Worker
from svmgui.scene.drawing.shapes import Figure


class FigurePanel(Panel):
    def __init__(self, workspace: Workspace, name: str, with_axes: bool = False) -> None:
        super().__init__(workspace)
        self.plot = FigureView(name, with_axes, with_legend=False)
        self.caption = plain_label(wrap=True)
        self.model: Any = None  # the worker's latest result
        self._question: object = None
        self.worker = Worker()
        self.worker.done.connect(self.receive)
        self.worker.failed.connect(self._explain)
        self.plot.resized.connect(self.redraw)
        self.plot.left.connect(workspace.pointing.point_at)

    def figure(self) -> Figure:
        """The model as a figure of the plot's size."""
        raise NotImplementedError

    def ask(self, question: object, job: Job) -> None:
        """Run the job, unless this same question is already answered or on its way."""
        if question == self._question:
            self.redraw()
        else:
            self._question = question
            self.worker.submit(job)
            self.follow_pointing()

    def forget(self) -> None:
        self.worker.cancel()
        self._question = None

    def receive(self, model: Any) -> None:
        self.model = model
        self.redraw()

    def redraw(self) -> None:
        if self.model is None:
            self.plot.show_figure(Figure((0, 1, 0, 1)), self.workspace.theme)
            return
        figure = self.figure()
        # Room for two lines, so that a changing caption seldom resizes the plot.
        self.caption.setMinimumHeight(2 * self.caption.fontMetrics().lineSpacing() + 2)
        self.caption.setText(figure.caption)
        self.plot.show_figure(figure, self.workspace.theme)
        self.follow_pointing()

    def _explain(self, error: Exception) -> None:
        self.plot.show_marks([])
        self.receive(None)
        self.caption.setText(f"Nothing to show: {error}.")

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.worker.idle:
            self.forget()
