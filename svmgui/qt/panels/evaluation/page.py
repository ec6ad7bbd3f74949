"""What the pages of evaluation share: a figure to drag in, or to step through with the arrow keys."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from svmgui.document.evaluation import EvaluationSettings
from svmgui.qt.panels.page import Page
from svmgui.qt.plane.keyboard import ARROWS
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, row
from svmgui.scene.views.view import Result, Size, View
from svmgui.svm.arrays import Array


class DraggablePage(Page[Result]):
    """A page whose last plot sets a value, with the mouse or with the arrow keys."""

    def __init__(self, workspace: Workspace, view: View[Result]) -> None:
        super().__init__(workspace, view)
        self.body.setSpacing(2)
        self.plot.pressed.connect(self.drag_to)
        self.plot.installEventFilter(self)
        self.plot.viewport().installEventFilter(self)

    @property
    def evaluation(self) -> EvaluationSettings:
        return self.workspace.screen.evaluation

    def add_controls(self, *controls: QWidget) -> None:
        """Under the caption."""
        layout = row(*controls, STRETCH)
        layout.setSpacing(4)
        self.footer.addLayout(layout)

    def room_of(self, plot: FigureView) -> Size:
        return self.steady_room_of(plot) if plot is self.plot else plot.plot_size

    def drag_to(self, place: Array) -> None:
        """The mouse is pressed at this place in the figure, or has moved to it since."""

    def release(self) -> None:
        """The drag has ended."""

    def step(self, right: int, up: int) -> None:
        """An arrow key was pressed in the figure."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent) and watched is self.plot.viewport():
            if kind is QEvent.Type.MouseMove and event.buttons() & Qt.MouseButton.LeftButton:
                self.drag_to(self.plot.place_of(event.position()))
            elif kind is QEvent.Type.MouseButtonRelease:
                self.release()
        elif isinstance(event, QKeyEvent) and kind is QEvent.Type.KeyPress and event.key() in ARROWS:
            self.step(*ARROWS[event.key()])
            return True
        return False
