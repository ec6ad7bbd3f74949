"""What the Tune tab's pages share: work that can be watched and cancelled, and a figure to drag in."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLayout, QProgressBar, QWidget

from svmgui.qt.panels.figure_panel import FigurePanel
from svmgui.qt.panels.writing import hidden_text
from svmgui.qt.plane.keyboard import ARROWS
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, button, column, described, row
from svmgui.qt.widgets.worker import Job
from svmgui.scene.text.results import notice_of
from svmgui.scene.views.evaluation.settings import EvaluationSettings
from svmgui.svm.arrays import Array

_AXIS, _LEGEND = 40, 26  # pixels of height


class TunePage(FigurePanel):
    """Its model has `done`, the share of the work that it holds."""

    def __init__(
        self, workspace: Workspace, name: str, with_axes: bool = True, with_legend: bool = False
    ) -> None:
        super().__init__(workspace, name, with_axes, with_legend)
        self.progress = described(QProgressBar(textVisible=False), "Progress")
        self.cancel = button("Cancel", "Stop this work, or start it again", self._stop_or_restart)
        self._margins = _AXIS + _LEGEND * with_legend
        self._cancelled: object = None  # the question that is not to be asked again unbidden
        self.progress.setFixedHeight(4)
        (policy := self.progress.sizePolicy()).setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        for widget in (self.progress, self.cancel):
            widget.hide()
        self.plot.pressed.connect(self.drag_to)
        self.plot.installEventFilter(self)
        self.plot.viewport().installEventFilter(self)
        workspace.judging.changed.connect(self.schedule)

    def arrange(self, controls: list[QWidget], *parts: QWidget | QLayout) -> None:
        """The last part takes the spare room. The controls come under its caption."""
        footer = row(*controls, STRETCH, self.cancel)
        footer.setSpacing(4)
        layout = column(*parts or (self.plot,), self.progress, self.caption, footer)
        layout.setStretch(max(len(parts) - 1, 0), 1)
        layout.setSpacing(2)
        self.setLayout(layout)

    @property
    def evaluation(self) -> EvaluationSettings:
        return self.workspace.judging.evaluation

    @property
    def room(self) -> tuple[float, float]:
        """About the plot's size, whatever its axes take: titles chosen by the true size would flicker."""
        margins = self._margins * self.workspace.theme.scale**0.8
        return self.plot.plot_size[0], max(self.plot.height() - margins, 1)

    def study(self) -> None:
        """Ask for the figure."""
        raise NotImplementedError

    def drag_to(self, place: Array) -> None:
        """The mouse is pressed at this place in the figure, or has moved to it since."""

    def release(self) -> None:
        """The drag has ended."""

    def step(self, right: int, up: int) -> None:
        """An arrow key was pressed in the figure."""

    def refresh(self) -> None:
        solution = self.workspace.solution
        if not self.workspace.revealed:
            self.say(hidden_text(self.workspace))
        elif self.workspace.fitter.current and not solution.keys and (notice := notice_of(solution)):
            self.say(notice.text)
        else:
            self.study()

    def ask(self, question: object, job: Job) -> None:
        if question != self._cancelled:
            self._cancelled = None
            super().ask(question, job)
        self.redraw()

    def say(self, text: str) -> None:
        self._cancelled = None
        super().say(text)

    def redraw(self) -> None:
        super().redraw()
        done = 0 if self.stale or self.model is None else self.model.done
        working = done < 1 and self._question is not None and not self.worker.idle
        self.progress.setValue(int(100 * done))
        self.progress.setVisible(working)
        self.cancel.setText("Cancel" if self._cancelled is None else "Restart")
        self.cancel.setVisible(working or self._cancelled is not None)

    def _stop_or_restart(self) -> None:
        self._cancelled = self._question if self._cancelled is None else None
        self.forget()
        if self.stale:
            self.receive(None)
            self.caption.setText("Cancelled.")
        self.refresh()

    def eventFilter(self, watched: QObject, event: Any) -> bool:
        kind: QEvent.Type = event.type()
        if isinstance(event, QMouseEvent) and watched is self.plot.viewport():
            if kind is QEvent.Type.MouseMove and event.buttons() & Qt.MouseButton.LeftButton:
                self.drag_to(self.plot.place_of(event.position()))
            elif kind is QEvent.Type.MouseButtonRelease:
                self.release()
        elif isinstance(event, QKeyEvent) and kind is QEvent.Type.KeyPress and event.key() in ARROWS:
            self.step(*ARROWS[event.key()])
            return True
        return False
