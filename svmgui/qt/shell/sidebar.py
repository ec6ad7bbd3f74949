"""The model and its result, over a place for the panels, the plane or the ready-made data."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QWidget

from svmgui.lessons.lesson import Control
from svmgui.qt.shell.controls.model_controls import ModelControls
from svmgui.qt.shell.results import ResultBox
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column, holder
from svmgui.qt.widgets.scrolling import Snug

WIDTH = 410


class Sidebar(QWidget):
    """The column beside the plane."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.controls, self.results = ModelControls(workspace), ResultBox(workspace)
        self._rule = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Plain)
        self._rule.setForegroundRole(QPalette.ColorRole.Mid)
        boxes = column(self.controls, self._rule, self.results, margin=4)
        self.summary = Snug(holder(boxes))
        # A guest is on top, so that it stays under the mouse while the controls come and go.
        self.guest_place, self.place = column(), column()
        layout = column(self.guest_place, self.summary, self.place, margin=6)
        for place in (self.guest_place, self.place):
            layout.setStretchFactor(place, 1)
        self.setLayout(layout)
        self.setMinimumWidth(WIDTH)

    def arrange(self, with_summary: bool, with_results: bool, controls: frozenset[Control]) -> None:
        self.controls.allow(controls)
        self.controls.setVisible(not self.controls.is_empty)
        self.results.setVisible(with_results)
        self._rule.setVisible(with_results and not self.controls.is_empty)
        self.summary.setVisible(with_summary)
